// The bar under a replay that is being watched.

import type { Context } from "../../shared/context";
import { add, adopt, find, styleSheet, treeOf } from "../../shared/dom";
import type { Request } from "../../shared/engine";
import { translate } from "../../shared/words";
import styles from "./bar.css";
import markup from "./bar.html";
import { attachKeys } from "./keys";
import { attachPosition } from "./position";
import { attachPresence } from "./presence";
import { attachReview } from "./review";

const sheet = styleSheet(styles);

/** The lists of speeds and of players. Returns the function that brings them up to date. */
function attachLists({ game }: Context, bar: HTMLElement): () => void {
  const speed = find(bar, "[name=speed]") as HTMLSelectElement;
  const follow = find(bar, "[name=follow]") as HTMLSelectElement;
  const shown = { speed: -1, players: -1, followed: -1 as number | undefined };
  speed.onchange = () => game.setReplaySpeed(Number(speed.value));
  follow.onchange = () => game.followPlayer(follow.value ? Number(follow.value) : undefined);
  return () => {
    if (shown.speed !== game.replaySpeed()) speed.value = String((shown.speed = game.replaySpeed()));
    if (shown.followed !== game.followedPlayer())
      follow.value = String((shown.followed = game.followedPlayer()) ?? "");
    const players = game.heldKeys(1) === undefined ? 1 : 2;
    if (shown.players !== players) follow.hidden = (shown.players = players) < 2;
  };
}

/** Returns the function that brings them up to date. */
function attachButtons({ game, onEvent }: Context, bar: HTMLElement): () => void {
  const race = find(bar, ".race");
  race.onclick = () => game.race();
  find(bar, ".back").onclick = () => game.stepReplay(false);
  find(bar, ".forward").onclick = () => game.stepReplay(true);
  find(bar, ".take-over").onclick = () => game.takeOver();
  // These ask for the same panels as the menu's items.
  for (const button of bar.querySelectorAll<HTMLElement>("[data-request]")) {
    const request = button.dataset.request as Request;
    button.onclick = () => onEvent.forEach((hook) => hook({ type: "request", request }));
  }
  return () => {
    if (race.hidden === game.canRace()) race.hidden = !race.hidden;
  };
}

export function attachReplayBar(context: Context): void {
  const { root, game } = context;
  adopt(root, sheet);
  const bar = add(root, "div", "replay-bar");
  bar.setAttribute("role", "group");
  bar.setAttribute("aria-label", "Replay");
  bar.innerHTML = markup;
  translate(bar);
  const showPosition = attachPosition(context, bar);
  const showLists = attachLists(context, bar);
  const showKeys = attachKeys(context, bar);
  const showButtons = attachButtons(context, bar);
  const startReview = attachReview(context, bar);
  attachPresence(context, bar);
  let reviewed: number | undefined;

  function show(): void {
    if (reviewed !== game.replayNumber()) {
      reviewed = game.replayNumber();
      startReview();
    }
    if (context.phase !== "watching") return;
    showPosition();
    showLists();
    showKeys();
    showButtons();
  }

  bar.onclick = bar.oninput = bar.onchange = () => context.wake();
  context.afterFrame.push(show);
  // The bar is about to vanish, and would take the focus with it.
  context.onPhase.push(() => bar.contains(treeOf(root).activeElement) && root.focus({ preventScroll: true }));
  show();
}
