// Choosing a texture or an object by its picture.

import { useState } from "preact/hooks";
import type { Texture } from "../model/draft";
import type { Art } from "../work/art";
import { Dialog, Picture } from "./controls";

interface PickerProps<Value> {
  art: Art;
  value: Value;
  onChange: (value: Value) => void;
}

/** A button with a texture's picture, which opens all the others. */
export function TexturePicker({ art, label, value, onChange }: PickerProps<Texture> & { label: string }) {
  const [isOpen, setOpen] = useState(false);
  function choose(texture: Texture): void {
    setOpen(false);
    onChange(texture);
  }
  return (
    <>
      <button
        class="swatch"
        aria-label={`${label}: ${value}`}
        title={`${label}: ${value}`}
        onClick={() => setOpen(true)}
      >
        <Picture of={art.texture(value)} />
      </button>
      {isOpen && (
        <Dialog title="Choose a texture" onClose={() => setOpen(false)}>
          <p class="hint">A level can use textures from eight files.</p>
          {art.catalogue.textureFiles.map((file) => (
            <fieldset key={file} class="swatches">
              <legend>{file}</legend>
              {art.texturesIn(file).map((picture, number) => {
                const texture = `${file} ${number}`;
                return (
                  <button
                    key={texture}
                    class="swatch"
                    aria-label={texture}
                    title={texture}
                    aria-pressed={texture === value}
                    autofocus={texture === value}
                    onClick={() => choose(texture)}
                  >
                    <Picture of={picture} />
                  </button>
                );
              })}
            </fieldset>
          ))}
        </Dialog>
      )}
    </>
  );
}

/** Starts, monsters from the weakest, weapons and other pick-ups. `weapon` and `infra` are second names for two of these. */
const OFFERED = `player1 player2 marine ghoul baldy lizard phantom troll demon terra deathhead dragon
  weapon1 weapon2 weapon3 weapon4 weapon5 health bouncy invisibility thermo hyper`.split(/\s+/);

const NAMES: Record<string, string> = {
  player1: "Player 1's start",
  player2: "Player 2's start",
  thermo: "Thermo glasses",
  infra: "Thermo glasses",
  bouncy: "Bouncy bullets",
  weapon: "Weapon 2",
  teleport: "Where a teleport leads",
  cabinet: "Where a player stands at Defender",
};

export const thingName = (kind: string) =>
  NAMES[kind] ?? kind.replace(/^./, (first) => first.toUpperCase()).replace(/\d$/, " $&");

export function ObjectPicker({ art, value, onChange }: PickerProps<string>) {
  const kinds = OFFERED.filter((kind) => art.sprites.has(kind));
  return (
    <fieldset class="swatches objects">
      <legend>{thingName(value)}</legend>
      {kinds.map((kind) => (
        <button
          key={kind}
          data-number={/\d$/.exec(kind)?.[0]}
          class="swatch"
          aria-label={thingName(kind)}
          title={thingName(kind)}
          aria-pressed={kind === value}
          onClick={() => onChange(kind)}
        >
          <Picture of={art.sprites.get(kind)} />
        </button>
      ))}
    </fieldset>
  );
}
