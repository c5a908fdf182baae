// Levels as files and links, in and out.

import { packLevelLink, readLevelLink, type SharedLevel } from "../../data/shared-level";
import { download } from "../../shared/download";
import { pageAddress } from "../../shared/page-address";
import { type Draft, Refusal, shapeOf } from "../model/draft";
import type { Art } from "./art";
import type { Editor } from "./editor";
import { type Campaign, type Level, type Story, VERSION } from "./library";
import type { Session } from "./session";

/** Several times what a map can hold, so that an overfull level can still be opened and trimmed. */
const MOST_PARTS = 32_768;

/** A name that an Amiga takes for a file. */
const fileName = (name: string) =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "_")
    .replace(/^_|_$/g, "")
    .slice(0, 24) || "level";

const blobOf = (bytes: Uint8Array) => new Blob([bytes.slice()], { type: "application/octet-stream" });

/** It throws, with the first error, unless the game would load the level. */
export function asShared(session: Session, draft = session.draft.value): SharedLevel {
  const { name, tile, game } = session.level.value;
  return { name, tile, game, map: session.art.module.toFile(draft) };
}

export function downloadMap(session: Session): void {
  const { name, map } = asShared(session);
  download(fileName(name), blobOf(map));
}

/** The level as it is, finished or not, for the editor alone. */
export function downloadDraft(level: Level): void {
  download(`${fileName(level.name)}.level.json`, JSON.stringify(level));
}

/** The address of the game that this editor was opened from. */
export function gamePage({ settings: { data, files } }: Editor): URL {
  const own = pageAddress({ embedded: false, source: data, files });
  return new URL(`index.html${own.search}`, own);
}

export async function linkTo(session: Session, editor: Editor): Promise<string> {
  const { art, draft } = session;
  const error = session.reviewNow().problems.find(({ severity }) => severity === "error");
  const shared = error ? undefined : asShared(session);
  if (draft.value.isOriginal || (shared && art.workshop.openFile(shared.map).isOriginal))
    throw new Refusal(
      "This level comes from the game's own, which may not be passed on in a link. Download it as a file.",
    );
  if (!shared) throw new Refusal(`Mend this first: ${error?.message ?? ""}`);
  const link = await packLevelLink(gamePage(editor), shared);
  if (!link) throw new Refusal("This level is too large for a link. Download it as a file.");
  return link;
}

export function campaignZip(art: Art, { chapters, ending }: Campaign, levels: Level[]): Blob {
  const plain = ({ text, picture, pixels }: Story) => ({ text, picture, pixels: pixels && [...pixels] });
  const found = chapters.map(({ level, story }, at) => {
    const stored = levels.find(({ id }) => id === level);
    if (!stored) throw new Refusal(`Level ${at + 1} has been deleted. Take it out.`);
    return { name: stored.name, draft: stored.draft, tile: stored.tile, story: plain(story) };
  });
  return blobOf(art.workshop.pack({ chapters: found, ending: plain(ending) }));
}

export const downloadCampaign = (zip: Blob, name: string) => download(`${fileName(name)}.zip`, zip);

/** Any game to hand that has a draft's textures, and failing that the first. */
async function artWith(editor: Editor, draft: Draft, first: Art): Promise<Art> {
  const textures = draft.lines.flatMap((line) => line.textures);
  const fits = (art: Art) => textures.some((texture) => art.texture(texture));
  if (fits(first)) return first;
  const other = await editor.artFor({ builtIn: !first.game.builtIn });
  return fits(other) ? other : first;
}

function partsOf({ lines, things, effects, animations }: Draft): number {
  const lists = [
    things,
    animations,
    ...lines.map(({ textures }) => textures),
    ...effects.flatMap(({ walls, change }) => [walls, shapeOf(change)]),
  ];
  return lists.reduce((sum, { length }) => sum + 2 + length, 0);
}

async function openDraft(editor: Editor, text: string): Promise<void> {
  const { version, name, tile, isArena, draft, game } = JSON.parse(text) as Record<string, unknown>;
  if (Number(version) > VERSION)
    throw new Error("It comes from a newer version of the editor; update to open it.");
  if (version !== VERSION || !draft || !game) throw new Error("It is not a level.");
  const named = game as Record<string, unknown>;
  const madeFor = { name: String(named.name), digest: String(named.digest), builtIn: named.builtIn === true };
  const checked = editor.module.checkedDraft(draft as Draft);
  if (partsOf(checked) > MOST_PARTS) throw new Error("It is far larger than any map.");
  const contents = { name: String(name), tile: String(tile), isArena: isArena === true, draft: checked };
  await editor.create(await editor.artFor(madeFor), contents, madeFor);
}

/** Opens a map, packed or plain, a level's text, or what `downloadDraft` made. */
export async function openFile(editor: Editor, file: File): Promise<void> {
  const largest = editor.module.largestFile();
  if (file.size > largest) throw new Error(`It is larger than the limit of ${largest >> 20} MiB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = editor.module.textOf(bytes).trimStart();
  if (text.startsWith("{")) return openDraft(editor, text);
  const inHand = editor.session.value?.art ?? (await editor.artFor());
  const art = await artWith(editor, inHand.workshop.openFile(bytes), inHand);
  await editor.create(art, {
    name: file.name.replace(/\.(txt|map)$/i, ""),
    draft: art.workshop.openFile(bytes),
  });
}

/** Makes someone's shared level one's own. */
export async function openLink(editor: Editor, address: string): Promise<void> {
  const { name, tile, game, map } = await readLevelLink(address);
  const art = await editor.artFor(game);
  await editor.create(art, { name, tile, draft: art.workshop.openFile(map) }, game);
}
