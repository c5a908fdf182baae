// Finds the English texts in the sources. Whatever is put into one appears as `{}`.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { root } from "../../scripts/esbuild.mjs";
import { SENTENCE_BREAK, SPOKEN } from "./modules.mjs";

/** Where each section's texts come from. Of the engine's, the page shows the errors and what describes a run. */
const SOURCES = {
  game: /^src\/(ui|game|edition)\/|^src\/world\/difficulty/,
  page: /^(index\.html|www\/|crates\/(web|files|link)\/src\/|src\/(data|formats|replay|runs|view|game)\/|src\/world\/(load|difficulty))/,
};

/** What stays English, as docs/languages.md says, and what no player sees. */
const UNTRANSLATED = [
  /^www\/(editor|words|service-worker)\/|^www\/page\/(check|messages)|^www\/stage\/(diagnostics\/report|program)/,
  /\/(tests|testing)(\/|\.rs$)|^crates\/web\/src\/(options|bench|rebirth|panic)|^src\/replay\/write|^crates\/link\/src\/(?!code)/,
];

function isForDevelopers(node) {
  for (let outer = node.parent; outer; outer = outer.parent) {
    const callee = ts.isCallExpression(outer) || ts.isNewExpression(outer) ? outer.expression.getText() : "";
    if (/^(console\.|TypeError$)/.test(callee) || ts.isTypeNode(outer)) return true;
  }
  return false;
}

function literalOf(node) {
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isTemplateExpression(node))
    return [node.head, ...node.templateSpans.map(({ literal }) => literal)]
      .map(({ text }) => text)
      .join("{}");
  if (!ts.isBinaryExpression(node) || node.operatorToken.kind !== ts.SyntaxKind.PlusToken) return undefined;
  const halves = [node.left, node.right].map(literalOf);
  return halves.includes(undefined) ? undefined : halves.join("");
}

function inTypeScript(source) {
  const texts = [];
  (function visit(node) {
    const text = literalOf(node);
    if (text !== undefined && !isForDevelopers(node)) texts.push(text);
    if (text === undefined || !ts.isBinaryExpression(node)) ts.forEachChild(node, visit);
  })(ts.createSourceFile("", source, ts.ScriptTarget.Latest, true));
  return texts;
}

function inMarkup(source) {
  const markup = source.replace(/<(head|noscript|code)\b.*?<\/\1>|<!--.*?-->/gs, "<>");
  const labels = markup.matchAll(new RegExp(`\\s(?:${SPOKEN.join("|")})="(.*?)"`, "g"));
  return [...markup.split(/<[^>]*>/), ...[...labels].map(([, label]) => label)].map((text) =>
    text.replace(/\s+/g, " ").trim(),
  );
}

function inRust(source) {
  const code = source.split(/#\[cfg\(.*test.*\]\nmod \w+ \{/)[0];
  const tokens =
    /\/\/.*|r#"[^]*?"#|'(?:\\u\{\w+\}|\\?.)'|(expect\(|, reason = |_type = |type = |(?:panic|unreachable|assert)!\([^"]*)?\s*"((?:[^"\\]|\\[^])*)"/g;
  return [...code.matchAll(tokens)]
    .filter(([, forDevelopers, text]) => text !== undefined && !forDevelopers)
    .map(([, , text]) =>
      text
        .replace(/\\\n\s*/g, "")
        .replaceAll("\\n", "\n")
        .replaceAll('\\"', '"'),
    );
}

const READERS = { ts: inTypeScript, html: inMarkup, rs: inRust };

/** Each text with its file, and all of the files' code. The page's texts are taken sentence by sentence. */
export function readSources(section) {
  const listed = ["www", "src", "crates"].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((name) => `${folder}/${name}`),
  );
  const isSource = (path) => SOURCES[section].test(path) && !UNTRANSLATED.some((paths) => paths.test(path));
  const [texts, code] = [new Map(), []];
  for (const path of ["index.html", ...listed].filter(isSource)) {
    const read = READERS[path.split(".").pop()];
    if (!read) continue;
    const source = readFileSync(join(root, path), "utf8");
    code.push(source);
    for (const text of read(source))
      for (const part of section === "page" ? text.split(SENTENCE_BREAK) : [text]) texts.set(part, path);
  }
  return { texts, code: code.join("\n") };
}

/** What a text in the sources has in common with its key: the two may differ in what is put in, and at their ends. */
export const shapeOf = (text) =>
  text.replace(/\{[^{}]*\}/g, "{}").replace(/^(\{\}|[\s.,:;])+|(\{\}|[\s.,:;])+$/g, "");

const CODE = /^[.#[:(@]|[=<>_]\S|\S\[|^\S*[a-z][A-Z]\S*$/;
const THREE_WORDS = /\b[a-z]+ [a-z]+ [a-z]+\b/;
const WORDS = /^ ?[A-Z][A-Za-z']+\b|\b[A-Za-z]+[,:]? ([A-Za-z]+\b|\{)|\} [A-Za-z]{2,}/;

/** Whether it reads as words for people, and not as a name in the code. One word in small letters cannot be told. */
export function isProse(text) {
  const plain = text.replace(/\{[^{}]*\}/g, "{}");
  return THREE_WORDS.test(plain) || (WORDS.test(plain) && !CODE.test(plain));
}
