// What few games need, and so is downloaded when it is first asked for: the panels and the replay bar.

import type { Context } from "../shared/context";
import { sentence } from "../shared/dom";
import type { Saves } from "./saves";

export function attachPanels(context: Context, saves: Saves): void {
  const { signal } = context;
  let [isOpen, hasBar] = [false, false];

  /** The game may have stopped by the time that a module arrives. */
  async function whenLoaded<Module>(
    loading: Promise<Module>,
    use: (module: Module) => unknown,
  ): Promise<void> {
    try {
      const module = await loading.catch((cause: unknown) => {
        throw new Error(
          "Part of the game could not be downloaded. Check the connection, and reload the page.",
          { cause },
        );
      });
      if (!signal.aborted) await use(module);
    } catch (error) {
      context.notify(sentence(error));
    }
    context.wake();
  }

  context.onEvent.push((event) => {
    if (event.type !== "request" || event.request !== "saves" || isOpen) return;
    isOpen = true;
    void whenLoaded(import("./saves/dialog"), ({ SavesDialog }) =>
      new SavesDialog(context, saves).show(),
    ).then(() => (isOpen = false));
  });

  context.onEvent.push((event) => {
    if (event.type !== "request" || event.request !== "copylink" || isOpen) return;
    isOpen = true;
    void whenLoaded(import("./share/dialog"), ({ shareRun }) => shareRun(context)).then(
      () => (isOpen = false),
    );
  });

  context.onPhase.push((phase) => {
    if (phase !== "watching" || hasBar) return;
    hasBar = true;
    void whenLoaded(import("./replay-bar"), ({ attachReplayBar }) => attachReplayBar(context));
  });
}
