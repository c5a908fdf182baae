// The maker's levels, and the ways to start another.

import { useEffect, useState } from "preact/hooks";
import { openFiles } from "../../data";
import { sentence } from "../../shared/dom";
import { loadEngine } from "../../shared/engine";
import { blank, example } from "../model/example";
import type { Art } from "../work/art";
import type { Editor } from "../work/editor";
import { openFile } from "../work/files";
import type { Level } from "../work/library";
import { Choice, Dialog } from "./controls";
import { Notice } from "./notice";

function LevelRow({ editor, level }: { editor: Editor; level: Level }) {
  const [isAsking, setAsking] = useState(false);
  const { name, game, time } = level;
  const isOpen = editor.session.value?.level.value.id === level.id;
  const duplicate = async () => editor.create(await editor.artFor(game), level, game);
  async function remove(): Promise<void> {
    await editor.library.remove(level);
    if (!isOpen) return;
    await editor.library.open();
    await editor.start();
  }
  const action = (label: string, work: () => unknown) => (
    <button
      key={label}
      aria-label={`${label}: ${name}`}
      onClick={({ detail }) => detail < 2 && void editor.attempt(work)}
    >
      {label}
    </button>
  );
  return (
    <li aria-current={isOpen}>
      <p>
        <span class="name">{name}</span>
        <span class="hint">
          {isAsking ? "This cannot be undone." : `${game.name}, ${new Date(time).toLocaleString()}`}
        </span>
      </p>
      {isAsking
        ? [action("Delete for good", remove), action("Keep", () => setAsking(false))]
        : [
            action("Open", () => editor.open(level)),
            action("Duplicate", duplicate),
            action("Delete", () => setAsking(true)),
          ]}
    </li>
  );
}

function NewLevel({ editor }: { editor: Editor }) {
  const [builtIn, setBuiltIn] = useState(editor.session.value?.art.game.builtIn ?? false);
  const [art, setArt] = useState<Art>();
  const [chosen, setChosen] = useState("");
  useEffect(() => {
    let isWanted = true;
    setArt(undefined);
    void editor.attempt(() => editor.artFor({ builtIn }).then((loaded) => isWanted && setArt(loaded)));
    return () => (isWanted = false);
  }, [builtIn]);
  const maps = art?.catalogue.maps ?? [];
  const map = maps.find(({ name }) => name === chosen) ?? maps[0];
  const start = (label: string, contents: (art: Art) => Parameters<Editor["create"]>[1] | undefined) => {
    const create = (ready: Art, made = contents(ready)) => made && editor.create(ready, made);
    return (
      <button
        disabled={!art}
        onClick={({ detail }) => art && detail < 2 && void editor.attempt(() => create(art))}
      >
        {label}
      </button>
    );
  };
  async function chooseFiles(): Promise<void> {
    editor.dialog.value = undefined;
    const { changed } = await openFiles(await loadEngine(), document.body, { scope: editor.settings.scope });
    if (changed) editor.forgetArt();
    editor.dialog.value = "levels";
  }
  const games: [string, string][] = [
    ["", art && !art.game.builtIn ? art.game.name : "Gloom, or your own game"],
    ["builtin", "The built-in game"],
  ];
  return (
    <fieldset class="fields">
      <legend>Start a level</legend>
      <div class="row">
        <Choice
          label="For"
          value={builtIn ? "builtin" : ""}
          options={games}
          onChange={(value) => setBuiltIn(value !== "")}
        />
        <button onClick={() => void editor.attempt(chooseFiles)}>Your own files</button>
      </div>
      <div class="row">
        {start("An empty level", ({ catalogue }) => ({ name: "Level", draft: blank(catalogue) }))}
        {start("The example", ({ catalogue }) => ({ name: "Example", draft: example(catalogue) }))}
      </div>
      <div class="row">
        <Choice
          label="One of the game's maps"
          value={map?.name ?? "…"}
          options={maps.map(({ name }): [string, string] => [name, name])}
          onChange={setChosen}
        />
        {start(
          "Open the map",
          ({ workshop }) =>
            map && { ...map, isArena: map.name.startsWith("com"), draft: workshop.openMap(map.name) },
        )}
      </div>
      <label>
        A map's file, a level's text or an editor's file
        <input
          type="file"
          multiple
          onChange={({ currentTarget }) => {
            void openAll(editor, [...(currentTarget.files ?? [])]);
            currentTarget.value = "";
          }}
        />
      </label>
    </fieldset>
  );
}

/** Each becomes a level, and each that cannot is named. */
export async function openAll(editor: Editor, files: File[]): Promise<void> {
  const failures: string[] = [];
  for (const file of files) {
    await openFile(editor, file).catch((error: unknown) =>
      failures.push(`Could not open ${file.name}. ${sentence(error)}`),
    );
  }
  if (failures.length > 0) editor.say(failures.join(" "));
}

export function LevelsDialog({ editor, onClose }: { editor: Editor; onClose: () => void }) {
  const { levels, newer } = editor.library;
  return (
    <Dialog title="Levels" onClose={onClose}>
      <Notice editor={editor} />
      <ul class="levels">
        {levels.value.map((level) => (
          <LevelRow key={level.id} editor={editor} level={level} />
        ))}
      </ul>
      {newer.value > 0 && (
        <p class="warning">Some of your work was saved by a newer version of the editor. Reload to update.</p>
      )}
      <NewLevel editor={editor} />
    </Dialog>
  );
}
