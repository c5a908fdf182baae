// The run or the level that a game is to start with: one in a link, or a file that was dropped or opened with the app.

import { sentence } from "../shared/dom";
import { isLevelLink, isRunLink } from "../shared/run-link";
import type { Stage } from "../stage";
import { readWhole } from "../stage/saves/files";
import { dataOf, dataOfFile, type NamedData } from "./recordings";
import type { Settings } from "./settings";

const lacking = (purpose: string) => (cause: unknown) => {
  throw new Error(
    `Could not download the script for ${purpose}. Check the connection, and reload the page.`,
    { cause },
  );
};

export const loadLinkReader = () => import("./linked-run").catch(lacking("links"));
export const loadLevelReader = () => import("./linked-level").catch(lacking("links"));
export const loadSiteParts = () => import("./site").catch(lacking("this site"));

const textOfLink = async (address: string) => (await (await loadLinkReader()).readRunLink(address)).text;

/** The data that it was made with, if it says. It rejects if a link cannot be read. */
export async function wantedData({
  replay = "",
  level = "",
  recordings = [],
}: Settings): Promise<NamedData | undefined> {
  if (isRunLink(replay)) return dataOf(await textOfLink(replay));
  if (isLevelLink(level)) return (await (await loadLevelReader()).readLevelLink(level)).game;
  return recordings[0] && dataOfFile(recordings[0]);
}

/** Whether it is worth stopping a running game for. If not, the player is told why. */
export async function mayReplace(stage: Stage, { replay = "", recordings = [] }: Settings): Promise<boolean> {
  const [file] = recordings;
  try {
    stage.checkReplacement(await (file ? readWhole(file) : textOfLink(replay)));
    return true;
  } catch (error) {
    stage.notify(`${file ? `Could not open ${file.name}.` : "Could not open the link."} ${sentence(error)}`);
    return false;
  }
}
