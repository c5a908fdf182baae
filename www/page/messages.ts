// The element's interface as messages, for the page that holds index.html in an iframe.

import type { GloomControls, GloomEventMap, GloomMessage, GloomPlayer } from "../api";
import { messageOf } from "../element/player-element";

const VERSION = 1;

/** What may be called, with the types of its arguments. */
const CALLS: Record<keyof GloomControls, string[]> = {
  start: [],
  pause: [],
  resume: [],
  stop: [],
  isRunning: [],
  isPaused: [],
  state: [],
  scene: [],
  key: ["string", "boolean"],
  screenshot: [],
  save: [],
  load: ["string"],
};

const EVENTS: (keyof GloomEventMap)[] = ["progress", "ready", "levelstart", "levelend", "gameover", "error"];

/** Any origin will do: the parent cannot become another page without destroying this one. */
const post = (message: GloomMessage) => window.parent.postMessage(message, "*");

const isCall = (name: unknown): name is keyof GloomControls =>
  typeof name === "string" && Object.hasOwn(CALLS, name);

const isOurs = (data: unknown): data is Record<string, unknown> => data instanceof Object && "gloom" in data;

function perform(player: GloomPlayer, { gloom, call, args = [] }: Record<string, unknown>): unknown {
  if (gloom !== VERSION) throw new Error(`This player understands only messages with "gloom": ${VERSION}.`);
  if (!isCall(call)) throw new Error(`"call" must be one of ${Object.keys(CALLS).join(", ")}.`);
  const types = CALLS[call].join(", ");
  if (!Array.isArray(args) || args.map((value) => typeof value).join(", ") !== types) {
    throw new Error(`The "args" of ${call} must be [${types}].`);
  }
  return (player[call] as (...values: unknown[]) => unknown)(...(args as unknown[]));
}

async function answer(player: GloomPlayer, request: Record<string, unknown>): Promise<void> {
  const { id } = request;
  try {
    post({ gloom: VERSION, id, result: await perform(player, request) });
  } catch (error) {
    post({ gloom: VERSION, id, error: messageOf(error) });
  }
}

export function serveParent(player: GloomPlayer): void {
  window.addEventListener("message", ({ source, data }: MessageEvent<unknown>) => {
    if (source === window.parent && isOurs(data)) void answer(player, data);
  });
  for (const event of EVENTS) {
    player.addEventListener(event, ({ detail }) => post({ gloom: VERSION, event, detail }));
  }
  post({ gloom: VERSION, event: "listening", detail: null });
}
