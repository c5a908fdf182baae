// `lang` and `words`: the page and the menus in other words than the English ones.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CORS, fallbackPage, notFound, show } from "./embed.support.mjs";
import { audit } from "./harness/axe.mjs";
import { browserTest, DIST, root, Site, until, waitForState } from "./harness/index.mjs";
import { alertText, button, frameOf, hostElsewhere, inLevel } from "./harness/player.mjs";
import { choose, setPad } from "./play.support.mjs";

const shipped = (lang) => JSON.parse(readFileSync(join(DIST, `words/${lang}.json`), "utf8"));
const serve = (site, path, table) => site.file(path, JSON.stringify(table), "application/json");
const langOf = (page) => page.locator(".player").getAttribute("lang");
const CLASSIC = { view: "deluxe", sound: "off" };

function warningsOf(page) {
  const warnings = [];
  page.on("console", (message) => message.type() === "warning" && warnings.push(message.text()));
  return (pattern) => until(() => warnings.find((warning) => pattern.test(warning)));
}

async function pauseMenu(page, frame = page) {
  await waitForState(frame, inLevel);
  await frame.locator(".stage").focus();
  await page.keyboard.press("Escape");
  return (await waitForState(frame, ({ menu }) => menu.length > 0)).menu;
}

browserTest(
  "lang=de-AT is German from the poster to the menus, and says who translated it",
  async (fixtures) => {
    const { page, open } = fixtures;
    await open({ lang: "de-AT", level: "map1_1", autoplay: "off", ...CLASSIC });
    await button(page, "Spielen").waitFor();
    await page.locator(".cover").getByText("Maschinell übersetzt").waitFor();
    assert.match(await page.locator("footer p").textContent(), /Portierung\. · Maschinell übersetzt$/);
    assert.deepEqual([await page.locator("html").getAttribute("lang"), await langOf(page)], ["de", "de"]);
    assert.equal(await page.title(), "Das eingebaute Spiel (nicht Gloom)");
    await audit(page);

    await button(page, "Spielen").click();
    assert.equal((await pauseMenu(page))[0], "WEITER");
    await page
      .locator(".stage-narrator")
      .getByText(/weiter, 1 von \d+/)
      .waitFor({ state: "attached" });
    await choose(page, "SPIELSTÄNDE");
    await button(page, "Speichern").click();
    await page.getByText(/^„Level 1 bei \d+:\d\d“ gespeichert\.$/).waitFor();
    await audit(page);
  },
);

browserTest("each element has its own language, which is English unless it asks", async (fixtures) => {
  const { page, site } = fixtures;
  const player = (attributes) => `<gloom-player data="builtin" ${attributes}></gloom-player>`;
  await show(fixtures, `<div lang="de">${player("")}</div>`);
  await button(page, "Play").waitFor();
  assert.deepEqual(
    site.requests.filter((path) => path.includes("words")),
    [],
  );

  await show(fixtures, ["", 'lang="de"', 'lang="fr"'].map(player).join(""));
  for (const name of ["Play", "Spielen", "Jouer"]) await button(page, name).waitFor();
  await page.evaluate(() => document.querySelector("[lang=de]").removeAttribute("lang"));
  await until(
    () => button(page, "Play").count(),
    (count) => count === 2,
  );
  assert.equal(await page.getByText("Maschinell übersetzt").count(), 0);
});

browserTest(
  "an unknown language, and a table that does not arrive, leave the game English",
  async (fixtures) => {
    const { page, site, open } = fixtures;
    const warned = warningsOf(page);
    site.route("/assets/words-fr", notFound);
    for (const [lang, warning] of [
      ["tlh", /no words for lang="tlh"/],
      ["fr", /stays English/],
    ]) {
      await open({ lang, level: "map1_1", ...CLASSIC });
      assert.equal((await pauseMenu(page))[0], "CONTINUE");
      assert.equal(await langOf(page), "en");
      await warned(warning);
    }
  },
);

browserTest(
  "the manual's table rewords English, as text, and the rest stays",
  async ({ page, site, open }) => {
    const table = JSON.parse(
      /```json words(.*?)```/s.exec(readFileSync(join(root, "docs/languages.md"), "utf8"))[1],
    );
    table.page["Use your own files"] = "<img src=/markup>";
    table.page.Paly = "Go";
    serve(site, "/museum.json", table);
    const warned = warningsOf(page);
    await open({ words: "museum.json", level: "map1_1", autoplay: "off", ...CLASSIC });
    await button(page, "<img src=/markup>").waitFor();
    await warned(/"Paly": the page has no such text/);
    await button(page, "Try the exhibit").click();
    const menu = await pauseMenu(page);
    assert.deepEqual([menu[0], menu.at(-1), await langOf(page)], ["CONTINUE", "LEAVE THE EXHIBIT", "en"]);
  },
);

browserTest(
  "a site's table lies over the shipped one, which serves alone if that is unusable",
  async (fixtures) => {
    const { page, site, open } = fixtures;
    const warned = warningsOf(page);
    const table = { version: 1, lang: "de-CH", note: "", page: { Play: "Los" } };
    site.file("/ch.json", Buffer.from(`\ufeff${JSON.stringify(table)}`, "utf16le"));
    await open({ words: "/ch.json", autoplay: "off" });
    for (const name of ["Los", "Eigene Dateien verwenden"]) await button(page, name).waitFor();
    assert.deepEqual([await langOf(page), await page.getByText("Maschinell").count()], ["de-CH", 0]);

    site.route("/gone.json", notFound);
    site.route("/page.json", fallbackPage);
    serve(site, "/huge.json", { ...table, note: "a".repeat(2e6) });
    serve(site, "/later.json", { ...table, version: 2 });
    site.file("/es.json", readFileSync(join(root, "tests/fixtures/version-1.words.json")));
    for (const [words, reason] of [
      ["/gone.json", /gone.json.*404/],
      ["/page.json", /page.json.*JSON/],
      ["/huge.json", /over 1 MB/],
      ["/later.json", /version 2/],
      ["/es.json", /"lang" is "es"/],
      [`data:application/json,${JSON.stringify(table)}`, /not an http or https address/],
    ]) {
      await open({ lang: "de", words, autoplay: "off" });
      await button(page, "Spielen").waitFor();
      await warned(reason);
    }
  },
);

browserTest(
  "an error from the engine is translated where it shows, and is English for scripts",
  async (fixtures) => {
    const { page } = fixtures;
    await show(fixtures, '<gloom-player data="builtin" lang="fr" level="nowhere"></gloom-player>');
    const message = await page.evaluate(() => window.player.start().catch(({ message }) => message));
    assert.equal(message, "maps/nowhere is missing from the game data");
    assert.equal(await alertText(page), "maps/nowhere manque dans les données du jeu");
  },
);

browserTest(
  "the game's own tab keeps hide, lang and words, and a stranger's words reach no saves",
  async (fixtures) => {
    const { t, page, context } = fixtures;
    const museum = await Site.start();
    t.after(() => museum.stop());
    museum.headers = CORS;
    serve(museum, "/words.json", { version: 1, lang: "de", game: { "ONE PLAYER GAME": "LOSLEGEN" } });
    const settings = { data: "builtin", hide: "link files", lang: "de", words: museum.url("/words.json") };
    const query = new URLSearchParams({ ...settings, level: "map1_1" });
    await page.goto(
      await hostElsewhere(
        fixtures,
        (origin) => `<iframe title=Gloom width=600 height=440 src="${origin}/gloom/?${query}"></iframe>`,
      ),
    );
    const frame = await frameOf(page);
    await pauseMenu(page, frame);
    await choose(Object.assign(frame, { keyboard: page.keyboard }), "SPIELSTÄNDE");
    const [tab] = await Promise.all([
      context.waitForEvent("page"),
      button(frame, "In eigenem Tab öffnen").click(),
    ]);
    await tab.waitForURL(/index\.html/);
    assert.deepEqual(Object.fromEntries(new URL(tab.url()).searchParams), settings);

    await waitForState(tab, ({ screen }) => screen === "title");
    await tab.keyboard.press("Enter");
    await choose(tab, "ORIGINAL");
    const { menu } = await waitForState(tab, ({ menu }) => menu.includes("LOSLEGEN"));
    assert.deepEqual(
      menu.filter((item) => /ONLINE|DATEIEN/.test(item)),
      [],
    );
    const databases = await tab.evaluate(async () => (await indexedDB.databases()).map(({ name }) => name));
    assert.deepEqual(
      databases.filter((name) => name.startsWith("gloom-saves")),
      [`gloom-saves:words:${museum.origin}`],
    );
  },
);

/** The text with a Cyrillic letter for each Latin one, so that any English which is left stands out. */
const disguise = (text) =>
  text.replace(/\{[^}]*\}|[a-z]/gi, (found) =>
    found.length > 1 ? found : String.fromCharCode(found.charCodeAt(0) + 0x410 - 0x41),
  );

/** The Latin words in the page's texts and labels, hidden ones too. */
function latinWords(page) {
  return page.evaluate(() => {
    const texts = [document.title];
    (function visit(node) {
      if (node instanceof Text) texts.push(node.data);
      if (["NOSCRIPT", "CODE", "H1"].includes(node.nodeName)) return;
      for (const { name, value } of node.attributes ?? [])
        if (/^(aria-(label|valuetext)|title|placeholder|alt|data-(help|drop-words|impossible))$/.test(name))
          texts.push(value);
      for (const child of (node.shadowRoot ?? node.content ?? node).childNodes ?? []) visit(child);
    })(document.body);
    return texts.join(" ").match(/[a-z]{2,}/gi) ?? [];
  });
}

browserTest(
  "no screen or dialog has a word that a table cannot replace",
  { context: { hasTouch: true } },
  async (fixtures) => {
    const { page, site, open } = fixtures;
    const table = { ...shipped("en"), lang: "ru" };
    for (const section of [table.page, table.game])
      for (const english of Object.keys(section)) section[english] = disguise(english);
    serve(site, "/ru.json", table);
    const found = new Set();
    const look = async () => (await latinWords(page)).forEach((word) => found.add(word));
    const pick = async (...labels) => {
      for (const label of labels) await choose(page, disguise(label));
    };
    const press = (name) => button(page, disguise(name)).click();
    async function inDialog(title, use) {
      const dialog = page.getByRole("dialog", { name: disguise(title), exact: true });
      await dialog.waitFor();
      await look();
      await use?.(dialog);
      await look();
      await press("Close");
      await page.locator(".stage:focus").waitFor();
    }

    await open({ words: "/ru.json", level: "map1_1", autoplay: "off", ...CLASSIC });
    await button(page, disguise("Play")).waitFor();
    await look();
    await press("Play");
    await waitForState(page, inLevel);
    await page.keyboard.press("KeyW");
    await look();
    await pauseMenu(page);
    await pick("COPY LINK");
    await inDialog("Link to this run");
    await pick("OPTIONS", "DIAGNOSTICS");
    await inDialog("Diagnostics");
    await pick("REBIRTH", "HD TEXTURE PACK");
    await inDialog("HD textures", async (dialog) => {
      await dialog
        .locator("[name=files]")
        .setInputFiles({ name: "1.7", mimeType: "image/png", buffer: Buffer.from("1") });
      await dialog.locator("details p").waitFor();
    });
    await pick("BACK", "CONTROLS");
    await setPad(page, { id: "7", mapping: "" });
    await pick("GAMEPADS");
    await inDialog("Gamepads", (dialog) => dialog.locator("[name=fire]").waitFor());
    await pick("BACK", "BACK", "SAVES AND REPLAYS");
    await page
      .locator("dialog [name=file]")
      .setInputFiles({ name: "1.7", mimeType: "text/plain", buffer: Buffer.from("1") });
    await alertText(page);
    await look();
    await press("Save");
    await page.locator(".named li").waitFor();
    await look();
    await press("Watch this run");
    await page.locator(".verdict[data-passes]").waitFor({ state: "attached" });
    await look();
    await pick("MAKE A VIDEO");
    await inDialog("Make a video", (dialog) => dialog.locator(".outcome p:not(:empty)").waitFor());
    await pick("MAIN MENU", "REMOTE LINK");
    await inDialog("Remote link");
    await pick("YOUR OWN FILES");
    await inDialog("Your own files", async (dialog) => {
      await dialog
        .locator("[name=files]")
        .setInputFiles({ name: "1.7", mimeType: "text/plain", buffer: Buffer.from("1") });
      await alertText(page);
    });
    // These are names: of the game, of a map and of formats.
    assert.deepEqual(
      [...found].filter((word) => !["Gloom", "map", "MP", "WebM"].includes(word)),
      [],
    );
  },
);
