// Opens the run that a link holds. It is downloaded only for such a link.

import type { Context } from "../shared/context";
import { sentence } from "../shared/dom";
import { unpackLink } from "../shared/fragment";
import { forgetRunLink, LackingData } from "../shared/run-link";
import { LARGEST_MEBIBYTES } from "../stage/saves/files";
import { dataOf } from "./recordings";

const LAST_TICK = 2 ** 32 - 1;

export async function readRunLink(address: string) {
  const { contents, number } = await unpackLink(address, LARGEST_MEBIBYTES);
  return { text: await contents.text(), number };
}

function watch({ game, options }: Context, text: string): void {
  let name: string;
  try {
    // The sender chose it.
    name = game.describeForeign(text)[1].slice(0, 60);
  } catch (cause) {
    throw new Error(`This link cannot be opened. ${sentence(cause)}`, { cause });
  }
  try {
    game.watchLink(text);
  } catch (cause) {
    const { digest = game.dataDigest() } = dataOf(text) ?? {};
    const needed = name === options.data.title() ? `another version of ${name} (${digest})` : name;
    const lack =
      digest === game.dataDigest()
        ? `This run needs other game data. ${sentence(cause)}`
        : `This run needs other game data: ${needed}.`;
    throw new LackingData(`${lack} Add its files, and it will play.`, {
      cause,
    });
  }
}

/** Watches a link's run from the moment that it names. `signal` gives up the way there, which may be long. */
export async function watchRunLink(context: Context, address: string, signal: AbortSignal): Promise<void> {
  const { game } = context;
  const { text, number } = await readRunLink(address);
  watch(context, text);
  while (!game.seekReplayTowards(Math.min(number, LAST_TICK))) {
    await new Promise((resolve) => setTimeout(resolve));
    signal.throwIfAborted();
  }
  let watched: number | undefined = game.replayNumber();
  context.afterFrame.push(() => {
    if (watched === undefined || watched === game.replayNumber()) return;
    watched = undefined;
    forgetRunLink(address);
  });
}
