// Downloads the code for gamepads once there is one, or the player asks for their panel.

import type { Context } from "../../shared/context";
import { devices } from "./devices";
import type { Pads } from "./pads";

const RETRY_MS = 5000;

export function attachGamepads(context: Context): void {
  const { root, options, signal } = context;
  let loading: Promise<Pads | undefined> | undefined;
  /** An embed that the player has left must not answer a pad that is meant for something else. */
  let isLeft = false;

  const load = () =>
    (loading ??= options.engine.withDeferred(import("./pads")).then(
      ({ Pads }) => (signal.aborted ? undefined : new Pads(context, () => isLeft)),
      () => {
        context.notify("The code for gamepads could not be downloaded. Check the connection.");
        setTimeout(review, RETRY_MS);
        return (loading = undefined);
      },
    ));

  function review(): void {
    if (!signal.aborted && devices().some((device) => device?.connected)) void load();
  }

  window.addEventListener("gamepadconnected", review, { signal });
  root.addEventListener("focusin", () => (isLeft = false), { signal });
  root.addEventListener("focusout", () => (isLeft = options.embedded), { signal });
  context.onEvent.push((event) => {
    if (event.type === "request" && event.request === "gamepads")
      void load().then((pads) => pads?.showPanel());
  });
  review();
}
