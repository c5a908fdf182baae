// A game's files, and the pictures that the editor shows of them.

import { loadData } from "../../element/launch";
import { readSettings, type Settings } from "../../element/settings";
import { digestOf } from "../../data/selections";
import { loadEngine } from "../../shared/engine";
import { type Instance, instantiate } from "../../shared/wasm";
import type * as Bindings from "#wasm/gloom-editor";
import type { Bitmap, Catalogue, Texture, Workshop } from "../model/draft";
import { pageScope } from "../../element/page-scope";

/** The game that a level is for. This is a stored format. */
export interface Game {
  name: string;
  /** That of its saves, by which it is found among the player's games. */
  digest: string;
  builtIn: boolean;
}

export type EditorModule = Instance<typeof Bindings>;

function canvasOf(bitmap: Bitmap): HTMLCanvasElement {
  const image = new ImageData(new Uint8ClampedArray(bitmap.pixels), bitmap.width);
  bitmap.free();
  const canvas = Object.assign(document.createElement("canvas"), {
    width: image.width,
    height: image.height,
  });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

export class Art {
  readonly workshop: Workshop;
  readonly catalogue: Catalogue;
  /** The objects that the game has, by name. */
  readonly sprites = new Map<string, HTMLCanvasElement>();
  readonly #textures = new Map<string, HTMLCanvasElement[]>();
  readonly #pictures = new Map<string, HTMLCanvasElement | undefined>();

  constructor(
    readonly module: EditorModule,
    readonly game: Game,
    readonly files: Map<string, Uint8Array>,
  ) {
    this.workshop = new module.Workshop();
    for (const [name, bytes] of files) this.workshop.insert(name, bytes);
    this.catalogue = this.workshop.catalogue();
    for (const [kind, name] of module.objectNames().entries()) {
      const sprite = this.workshop.sprite(kind);
      if (sprite?.width) this.sprites.set(name, canvasOf(sprite));
    }
  }

  /** The pictures in a file of wall textures, or that of a floor. */
  texturesIn(file: string): HTMLCanvasElement[] {
    const pictures = this.#textures.get(file) ?? this.workshop.textures(file).map(canvasOf);
    this.#textures.set(file, pictures);
    return pictures;
  }

  texture(texture: Texture): HTMLCanvasElement | undefined {
    const space = texture.lastIndexOf(" ");
    return this.texturesIn(texture.slice(0, space))[Number(texture.slice(space))];
  }

  picture(name: string): HTMLCanvasElement | undefined {
    if (!this.#pictures.has(name)) {
      const bitmap = this.workshop.picture(name);
      this.#pictures.set(name, bitmap && canvasOf(bitmap));
    }
    return this.#pictures.get(name);
  }
}

/** What the game's page would be set up with, given this page's URL parameters. */
export async function readSiteSettings(): Promise<Settings> {
  // A site names its own copy of the data there.
  const html = await fetch("index.html").then(
    (response) => response.text(),
    () => "",
  );
  const site = new DOMParser().parseFromString(html, "text/html").querySelector("gloom-player");
  const [player, parameters] = [document.createElement("div"), new URLSearchParams(location.search)];
  for (const name of ["data", "files"]) {
    player.setAttribute(name, parameters.getAll(name).join(" ") || (site?.getAttribute(name) ?? ""));
  }
  const siteData = site?.getAttribute("data") ?? undefined;
  const settings = readSettings(player, { scope: pageScope(siteData), embedded: false });
  return { ...settings, data: settings.data ?? siteData };
}

export const loadEditorModule = () => instantiate("gloom-editor.wasm", import("#instance/gloom-editor"));

/** The game in hand, or with `wanted` whichever of the player's games that is. */
export async function loadArt(
  module: EditorModule,
  settings: Settings,
  wanted?: Partial<Game>,
): Promise<Art> {
  const engine = await loadEngine();
  const builtIn = wanted?.builtIn ?? settings.builtIn;
  const { signal } = new AbortController();
  const { data } = await engine.withDeferred(
    loadData(engine, { ...settings, builtIn }, signal, () => undefined, wanted?.digest),
  );
  const files = new Map<string, Uint8Array>();
  for (const name of data.fileNames().split("\n")) {
    const bytes = data.file(name);
    if (bytes) files.set(name, bytes);
  }
  return new Art(module, { name: data.title(), digest: digestOf(engine, data) ?? "", builtIn }, files);
}
