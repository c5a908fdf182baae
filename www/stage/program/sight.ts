// The engine's account of a frame, in the form that www/api.ts promises.

import type { GloomSight } from "../../api";
import type { Sight } from "../../shared/engine";

export function sightOf({ depths, labels, ...lists }: Sight): GloomSight {
  return { ...lists, depths: new Uint16Array(depths.buffer), labels: new Uint16Array(labels.buffer) };
}
