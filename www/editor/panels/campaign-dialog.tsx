// Levels in order, each after its story.

import { useMemo, useState } from "preact/hooks";
import type { Art } from "../work/art";
import type { Editor } from "../work/editor";
import { campaignZip, downloadCampaign } from "../work/files";
import { type Campaign, type Story, VERSION } from "../work/library";
import { Choice, Dialog, Picture } from "./controls";
import { Notice } from "./notice";

const PICTURE_WIDTH = 320;
const LARGEST_PICTURE_MEBIBYTES = 32;
const MOST_CHAPTERS = 99;
const OWN = " own";
const NEW: Campaign = { version: VERSION, name: "My campaign", chapters: [], ending: { text: "" } };

/** Cropped to fill the screen. */
async function pixelsOf(file: File, height: number): Promise<Uint8Array> {
  if (file.size > LARGEST_PICTURE_MEBIBYTES << 20)
    throw new Error(`It is larger than ${LARGEST_PICTURE_MEBIBYTES} MiB.`);
  const image = await createImageBitmap(file);
  const pen = new OffscreenCanvas(PICTURE_WIDTH, height).getContext(
    "2d",
  ) as OffscreenCanvasRenderingContext2D;
  const zoom = Math.max(PICTURE_WIDTH / image.width, height / image.height);
  pen.fillRect(0, 0, PICTURE_WIDTH, height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(
    image,
    (PICTURE_WIDTH - image.width * zoom) / 2,
    (height - image.height * zoom) / 2,
    image.width * zoom,
    image.height * zoom,
  );
  return new Uint8Array(pen.getImageData(0, 0, PICTURE_WIDTH, height).data.buffer);
}

interface StoryProps {
  editor: Editor;
  art: Art;
  story: Story;
  /** It is given the story as it is by then, which a slow picture may not have seen. */
  onChange: (change: (story: Story) => Story) => void;
}

function StoryFields({ editor, art, story: { text, picture, pixels }, onChange }: StoryProps) {
  const own = useMemo(() => pixels && new ImageData(new Uint8ClampedArray(pixels), PICTURE_WIDTH), [pixels]);
  const options = [
    ["", "As before"],
    ...(pixels ? [[OWN, "Your own"]] : []),
    ...art.catalogue.pictures.map((name) => [name, name]),
  ] as [string, string][];
  async function take(file: File): Promise<void> {
    const taken = await pixelsOf(file, art.catalogue.pictureHeight);
    onChange((story) => ({ text: story.text, pixels: taken }));
  }
  return (
    <div class="story">
      {(own ?? picture) && <Picture of={own ?? art.picture(picture ?? "")} />}
      <div class="fields">
        <label>
          Story
          <textarea
            rows={2}
            maxLength={1000}
            value={text}
            onInput={({ currentTarget: { value } }) => onChange((story) => ({ ...story, text: value }))}
          />
        </label>
        <div class="row">
          <Choice
            label="Picture"
            value={pixels ? OWN : (picture ?? "")}
            options={options}
            onChange={(name) => onChange((story) => ({ text: story.text, picture: name || undefined }))}
          />
          <label>
            Or your own
            <input
              type="file"
              accept="image/*"
              onChange={({ currentTarget }) => {
                const [file] = currentTarget.files ?? [];
                if (file) void editor.attempt(() => take(file), `Could not use ${file.name}.`);
                currentTarget.value = "";
              }}
            />
          </label>
        </div>
      </div>
    </div>
  );
}

export function CampaignDialog({ editor, art, onClose }: { editor: Editor; art: Art; onClose: () => void }) {
  const { library } = editor;
  const current = () => library.campaigns.value.get(art.game.name) ?? NEW;
  const change = (part: (campaign: Campaign) => Partial<Campaign>) =>
    library.saveCampaign(art.game, { ...current(), ...part(current()) });
  const [{ name, chapters, ending }, levels] = [
    current(),
    library.levels.value.filter(({ game }) => game.name === art.game.name),
  ];
  const [chosen, setChosen] = useState(levels[0]?.id ?? "");
  const nameOf = (id: string) => levels.find((level) => level.id === id)?.name ?? "a deleted level";

  function swap(at: number, other: number): void {
    change(() => ({
      chapters: chapters.map(
        (chapter, place) => chapters[place === at ? other : place === other ? at : place] ?? chapter,
      ),
    }));
  }
  const tell = (at: number) => (retell: (story: Story) => Story) =>
    change((now) => ({
      chapters: now.chapters.map((chapter, place) =>
        place === at ? { ...chapter, story: retell(chapter.story) } : chapter,
      ),
    }));
  return (
    <Dialog title={`A campaign for ${art.game.name}`} onClose={onClose}>
      <div class="fields">
        <label>
          Name
          <input
            maxLength={40}
            value={name}
            onInput={({ currentTarget: { value } }) => change(() => ({ name: value }))}
          />
        </label>
        <p class="hint">The game's font has letters, digits and ! . : ' and shows 52 of them on a screen.</p>
        {chapters.map(({ level, story }, at) => (
          <fieldset key={at} class="effect">
            <legend>
              {at + 1}. Before {nameOf(level)}
            </legend>
            <StoryFields editor={editor} art={art} story={story} onChange={tell(at)} />
            <div class="row">
              <button disabled={at === 0} onClick={() => swap(at, at - 1)}>
                Earlier
              </button>
              <button disabled={at === chapters.length - 1} onClick={() => swap(at, at + 1)}>
                Later
              </button>
              <button
                onClick={({ detail }) =>
                  detail < 2 && change(() => ({ chapters: chapters.filter((_, place) => place !== at) }))
                }
              >
                Take out
              </button>
            </div>
          </fieldset>
        ))}
        <div class="row">
          <Choice
            label="Level"
            value={chosen}
            options={levels.map((level): [string, string] => [level.id, level.name])}
            onChange={setChosen}
          />
          <button
            disabled={!chosen || chapters.length >= MOST_CHAPTERS}
            onClick={({ detail }) =>
              detail < 2 &&
              change(() => ({ chapters: [...chapters, { level: chosen, story: { text: "" } }] }))
            }
          >
            Add the level
          </button>
        </div>
        <fieldset class="effect">
          <legend>The ending</legend>
          <StoryFields
            editor={editor}
            art={art}
            story={ending}
            onChange={(retell) => change((now) => ({ ending: retell(now.ending) }))}
          />
        </fieldset>
        <Notice editor={editor} />
        <div class="row">
          <button
            class="primary"
            onClick={() =>
              void editor.attempt(
                () => downloadCampaign(campaignZip(art, current(), levels), name),
                "The campaign cannot be packed.",
              )
            }
          >
            Download the zip
          </button>
          <span class="hint">Drop it on the game, or unpack it over a copy of the game on an Amiga.</span>
        </div>
      </div>
    </Dialog>
  );
}
