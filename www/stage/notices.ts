// Lines of text over the picture: passing notices, and hints on what to press.

import type { Context, Device } from "../shared/context";
import type { Action, Phase } from "../shared/engine";
import { add } from "../shared/dom";
import { say } from "../shared/words";

/** Time to notice a line, and then to read each letter. */
const NOTICE_MS = 2500;
const LETTER_MS = 50;
const MOST_NOTICES = 3;
const CONTROLS_MS = 9000;

/** Returns the function that shows a notice. */
export function attachNotices({ root, signal }: Pick<Context, "root" | "signal">): (message: string) => void {
  const list = add(root, "div", "stage-notices");
  list.setAttribute("role", "status");
  return (english) => {
    if (signal.aborted) return;
    const message = say(root, english);
    for (const old of [...list.children]) if (old.textContent === message) old.remove();
    if (list.children.length === MOST_NOTICES) list.firstChild?.remove();
    const notice = add(list, "p", "");
    notice.textContent = message;
    setTimeout(() => notice.remove(), NOTICE_MS + LETTER_MS * message.length);
  };
}

/** A level's menus leave the top of the picture free for notices, and the others its foot. */
export function placeNotices({ root, game, afterFrame }: Context): void {
  let screen = -1;
  afterFrame.push(() => {
    if (screen === game.screenNumber()) return;
    screen = game.screenNumber();
    root.toggleAttribute("data-in-level", game.state().level !== null);
  });
}

/** What to press, and what that does. */
type Hint = [keys: string, effect: string];

/** What to press on a screen that waits. */
const PROMPTS: Partial<Record<Phase, Record<Device, string>>> = {
  title: { keys: "Press a key or click to start", touch: "Tap to start", pad: "Press a button to start" },
  picture: { keys: "Press Enter or click to go on", touch: "Tap to go on", pad: "Press fire to go on" },
};

// prettier-ignore
const TOUCH_HINTS: Hint[] = [["Left thumb", "move"], ["Right thumb", "drag to turn"]];
// prettier-ignore
const PAD_BUTTONS: [string, Action][] = [["A or RT", "fire"], ["X", "rewind"], ["B", "map"], ["Start", "menu"]];

function padHints({ padControl }: Context): Hint[] {
  const buttons = PAD_BUTTONS.map(([usual, action]): Hint => [padControl?.(action) ?? usual, action]);
  const sticks: Hint[] = padControl?.("fire") ? [] : [["Sticks", "move and turn"]];
  return [...sticks, ...buttons.filter(([control]) => control)];
}

const ARROWS: Record<string, string> = { UP: "↑", DOWN: "↓", LEFT: "←", RIGHT: "→" };
const SIGNS: Record<string, string> = { EQUAL: "=", MINUS: "−" };

const isStrict = (game: Context["game"]) => game.state().timer !== null;

/** The keys for an action, of which there are at most two. */
function eitherKey({ game, root }: Context, seat: number, action: Action): string {
  return game
    .keyLabels(seat, action)
    .split(" ")
    .map((key) => say(root, key))
    .join(` ${say(root, "or")} `);
}

function keyHints(context: Context, players: number): Hint[][] {
  const { game, root, options } = context;
  const rows = Array.from({ length: players }, (_, seat): Hint[] => {
    const first = (action: Action) => game.keyLabels(seat, action).split(" ")[0] ?? "";
    const keys = (...actions: Action[]) =>
      actions.map((action) => ARROWS[first(action)] ?? say(root, first(action))).join(" ");
    const device = players > 1 ? game.option(seat === 0 ? "player-one" : "player-two") : "keys-and-mouse";
    const fire: Hint = [eitherKey(context, seat, "fire"), "fire"];
    const map: Hint[] = first("map") ? [[first("map"), "map"]] : [];
    if (device.startsWith("gamepad")) return [[`Gamepad ${device.slice(-1)}`, ""]];
    if (device !== "keys-and-mouse") {
      const walk = keys("forward", "turn-left", "back", "turn-right");
      return [[walk, "move"], [keys("step-left", "step-right"), "side-step"], fire, ...map];
    }
    const walk = keys("forward", "step-left", "back", "step-right");
    return [[walk, "move"], [`Mouse or ${keys("turn-left", "turn-right")}`, "turn"], fire, ...map];
  });
  if (players > 1) return rows.map((row, seat) => [["", `Player ${seat + 1}:`], ...row]);
  const rewind: Hint = [
    game.keyLabels(0, "rewind").split(" ")[0] ?? "",
    isStrict(game) ? "restart" : "rewind",
  ];
  return [
    [...rows.flat(), game.isLinked() ? ["T", "chat"] : rewind, ["Esc", options.isTrial ? "editor" : "menu"]],
  ];
}

/** How to zoom the map. A finger has buttons that say so. */
function zoomHints({ game, padControl }: Context, device: Device): Hint[][] {
  const keys = (["zoom-in", "zoom-out"] as const).map(
    (action) => game.keyLabels(0, action).split(" ")[0] ?? "",
  );
  const pad = padControl?.("zoom-in") ?? "Press a stick";
  const press = { keys: keys.map((key) => SIGNS[key] ?? key).join(" "), pad, touch: "" }[device];
  return press.trim() ? [[[press, "zoom"]]] : [];
}

/** What a player who has died can press. `seat` is theirs if fire will start their next life. */
function deathHints(context: Context, device: Device, seat: number | undefined): Hint[] {
  const { game, padControl } = context;
  const fire = {
    keys: eitherKey(context, seat ?? 0, "fire") || "A",
    touch: "Red button",
    pad: padControl?.("fire") ?? "A",
  }[device];
  const rewind = { keys: eitherKey(context, 0, "rewind"), touch: "◀◀", pad: padControl?.("rewind") ?? "X" }[
    device
  ];
  const hints: Hint[] = seat === undefined ? [] : [[fire, "go on"]];
  return rewind && !game.isLinked()
    ? [...hints, [rewind, isStrict(game) ? "restart the run" : "hold to rewind"]]
    : hints;
}

export function attachHints(context: Context): void {
  const { root, game } = context;
  const box = add(root, "div", "stage-hint");
  /** The devices and numbers of players whose controls have been shown. */
  const shown = new Set<string>();
  const { Situation } = context.options.engine;
  let timer: number | undefined;
  let situation = Situation.None;

  function show(rows: Hint[][]): void {
    clearTimeout(timer);
    box.replaceChildren();
    for (const row of rows) {
      const line = add(box, "p", "");
      for (const [keys, effect] of row) {
        const hint = add(line, "span", "");
        if (keys) add(hint, "kbd", "").textContent = say(root, keys);
        hint.append(` ${say(root, effect)} `);
      }
    }
  }

  /** The controls, the first time that they are played with. */
  function newControls(device: Device): Hint[][] {
    const isLinked = game.isLinked();
    const players = isLinked ? 1 : game.state().players.length;
    const kind = players > 1 && device === "pad" ? "keys" : device;
    const occasion = [kind, players, isLinked].join();
    if (shown.has(occasion)) return [];
    shown.add(occasion);
    return kind === "keys" ? keyHints(context, players) : [kind === "pad" ? padHints(context) : TOUCH_HINTS];
  }

  /** Whatever was showing belongs to what went before, so it is always replaced. */
  function review(device: Device): void {
    const prompt = PROMPTS[context.phase]?.[device];
    const seat = [Situation.FirstWaitsForFire, Situation.SecondWaitsForFire].indexOf(situation);
    root.toggleAttribute("data-game-over", situation === Situation.GameOver);
    if (seat >= 0 || situation === Situation.GameOver) {
      show([deathHints(context, device, seat >= 0 ? seat : undefined)]);
    } else if (context.phase === "steering" && situation === Situation.None) {
      show(newControls(device));
      timer = setTimeout(() => show([]), CONTROLS_MS);
    } else {
      show(prompt ? [[["", prompt]]] : []);
    }
  }

  /** What the hint is for. */
  let [phase, device] = ["", root.dataset.device as Device];
  context.onDevice.push((used) => {
    if (used !== device) phase = "";
    device = used;
  });
  let [hasMap, hasHadMap] = [false, false];
  context.afterFrame.push(() => {
    if (hasMap === game.isMapOpen()) return;
    root.toggleAttribute("data-map", (hasMap = !hasMap));
    if (hasHadMap || situation !== Situation.None) return;
    hasHadMap = true;
    show(zoomHints(context, device));
    timer = setTimeout(() => show([]), CONTROLS_MS);
  });
  context.afterFrame.push(() => {
    if (phase === context.phase && situation === game.situation()) return;
    [phase, situation] = [context.phase, game.situation()];
    review(device);
  });
}
