// What the link tells the player.

import type { SessionEvent, Wait } from "#wasm/gloom-link";
import { isPublic } from "./candidates";

/** Why the game is standing still. */
export const WAITS: Record<Wait | "dropped", string> = {
  arriving: "Waiting for your friend to come to this level…",
  paused: "Your friend has paused the game.",
  hidden: "Paused: your friend's window is hidden.",
  silent: "Paused: nothing is coming from your friend. Waiting…",
  dropped: "Paused: nothing is coming from your friend. Trying to reconnect…",
  retrying: "Your friend wants to try this level again.",
  left: "Your friend has left this game.",
  busy: "Your friend has started a game. Close this dialog to join it.",
};

export const WAITING = "Waiting for your friend…";
export const CONNECTING = "Connecting…";
export const LINKED = "Linked.";
export const RECONNECTING = "The connection has dropped. Trying to reconnect…";
export const NEW_INVITATION =
  "This is a new link, since the last one may have gone stale. You can still paste a reply to that one.";
export const NEW_REPLY =
  "This is a new code, since the last one may have gone stale. Send it if you are not linked soon.";
export const NO_SERVER = "The signalling server cannot be used, so a reply code must be sent back.";
export const HOST_ABSENT =
  "Your friend's page has not answered yet. Keep this one open, or send them the code.";
export const lookingThrough = (server: string) => `Looking for your friend through ${server}…`;
export const KEPT = "The game is kept in Saves and replays.";
export const LOST = "The link has ended: your friend has left, or the connection was lost.";
export const FAULT = "The link has ended because of a fault in it.";
export const REPAIRED = "The two games had drifted apart, and have been brought back together.";
export const STILL_TRYING = "Still trying. Your friend's page must be open, and showing the reply code.";
export const ONLY_NEARBY =
  "No public address was found for you, so this may work only with a friend on the same network.";
export const EXPIRED =
  "No connection was made in half an hour. If the host did paste your reply, your two networks " +
  "cannot reach each other directly. Ask for a new invitation.";

/** Why a game or the whole link has ended. Nothing, if this player chose it. */
export function explain(event: SessionEvent): string {
  switch (event.type) {
    case "otherversion":
      return (
        `Your friend has version ${event.theirs} of the game, and you have ${event.ours}. ` +
        "Both reload the page, and try again."
      );
    case "otherdata":
      return (
        `Your friend is playing ${dataName(event.theirs)}, and you are playing ${dataName(event.ours)}. ` +
        "You both need the same game, with the same maps."
      );
    case "stopped":
      return {
        quit: event.theirs ? "Your friend has quit the game." : "",
        unplayable: event.theirs
          ? "Your friend does not have the map that was chosen."
          : "You do not have the map that was chosen.",
        othermap: "You and your friend have different versions of this map.",
        diverged: "The two games kept drifting apart, and could not be brought back together.",
      }[event.why];
    default:
      return "The link has ended, because the other side sent something that the game cannot use.";
  }
}

const dataName = (data: string) => data.replace(/^(\S*) (.*)/, "$2 [$1]");

function whyUnreachable(ours: string[], theirs: string[]): string {
  if (isPublic(ours) && isPublic(theirs)) {
    return (
      "If not, one of you is on a network that allows no direct connection, as mobile, school " +
      "and office networks often do. Try another network, or a site that has a TURN relay."
    );
  }
  const cause = isPublic(ours)
    ? "If not, it is because no public address was found for them."
    : "If not, it is because no public address was found for you.";
  const advice =
    "A firewall or VPN is in the way, or this site uses no STUN server. Try being on the same network.";
  return `${cause} ${advice}`;
}

/** Why no connection was made, as far as the two sides' addresses tell. */
export function explainFailure(ours: string[], theirs: string[]): string {
  const start = "Your friend could not be reached. They may have closed the page.";
  return `${start} ${whyUnreachable(ours, theirs)}`;
}
