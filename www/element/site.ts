// What `files` and `hide` need. It is downloaded only for a site that uses them.

import { chooseFirstLevel } from "../data/hosted/first-level";
import type { Context } from "../shared/context";
import { hideFromGame } from "./hide";
import type { Settings } from "./settings";

export { loadHosted } from "../data/hosted";

export async function customise(context: Context, { recordings }: Settings): Promise<void> {
  const { files, hide } = context.options;
  if (hide) await hideFromGame(context, hide);
  if (files) chooseFirstLevel(context, recordings !== undefined);
}
