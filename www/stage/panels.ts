// What few games need, and so is downloaded when it is first asked for: the panels and the replay bar.

import type { Context, Run } from "../shared/context";
import { sentence } from "../shared/dom";
import type { Request } from "../shared/engine";
import type { Speaker } from "./audio/speaker";
import { keepFrameTimes } from "./frame-times";
import type { Saves } from "./saves";

/** The dialog draws with Rebirth too, so the stage cannot import it. */
export type LoadVideoDialog = () => Promise<{
  showVideoDialog: (context: Context, run?: Run) => Promise<void>;
}>;

export function attachPanels(
  context: Context,
  saves: Saves,
  loadVideoDialog: LoadVideoDialog,
  speaker: () => Speaker | undefined,
): void {
  const { options, signal } = context;
  const frameTimes = keepFrameTimes(context);
  let [isOpen, hasBar] = [false, false];

  /** The game may have stopped by the time that a module arrives. */
  async function whenLoaded<Module>(
    loading: Promise<Module>,
    use: (module: Module) => unknown,
  ): Promise<void> {
    try {
      const module = await options.engine.withDeferred(loading).catch((cause: unknown) => {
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

  const makeVideo = (run?: Run) =>
    whenLoaded(loadVideoDialog(), ({ showVideoDialog }) => showVideoDialog(context, run));

  /** Each resolves when it has closed. */
  const panels: Partial<Record<Request, () => Promise<void>>> = {
    saves: () =>
      whenLoaded(import("./saves/dialog"), async ({ SavesDialog }) => {
        const forVideo = await new SavesDialog(context, saves).show();
        if (forVideo) await makeVideo(forVideo);
      }),
    copylink: () => whenLoaded(import("./share/dialog"), ({ shareRun }) => shareRun(context)),
    diagnostics: () =>
      whenLoaded(import("./diagnostics/dialog"), ({ showDiagnostics }) =>
        showDiagnostics(context, { frameTimes, speaker: speaker(), saves }),
      ),
    editor: () => whenLoaded(import("./open-editor"), ({ openEditor }) => openEditor(context)),
    video: makeVideo,
  };

  context.onEvent.push((event) => {
    const show = event.type === "request" && !isOpen && panels[event.request];
    if (!show) return;
    isOpen = true;
    void show().then(() => (isOpen = false));
  });

  context.onPhase.push((phase) => {
    if (phase !== "watching" || hasBar) return;
    hasBar = true;
    void whenLoaded(import("./replay-bar"), ({ attachReplayBar }) => attachReplayBar(context));
  });
}
