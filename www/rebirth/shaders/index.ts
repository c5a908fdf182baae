// The shaders' text, for `Shaders` in crates/web/src/rebirth.rs.

import discFragment from "./disc.frag";
import frame from "./frame.glsl";
import kinds from "./kinds.glsl";
import light from "./light.glsl";
import screenFragment from "./screen.frag";
import screenVertex from "./screen.vert";
import skirtFragment from "./skirt.frag";
import skirtVertex from "./skirt.vert";
import spriteFragment from "./sprite.frag";
import spriteVertex from "./sprite.vert";
import wallFragment from "./wall.frag";
import wallVertex from "./wall.vert";

const FAMILIES = {
  wall: { vertex: wallVertex, fragment: light + wallFragment },
  skirt: { vertex: skirtVertex, fragment: skirtFragment },
  disc: { vertex: kinds + spriteVertex, fragment: kinds + discFragment },
  sprite: { vertex: kinds + spriteVertex, fragment: kinds + light + spriteFragment },
  screen: { vertex: screenVertex, fragment: screenFragment },
};

export function source(family: keyof typeof FAMILIES, isFragment: boolean, defines: string): string {
  const { vertex, fragment } = FAMILIES[family];
  return `#version 300 es\n${defines}${frame}${isFragment ? fragment : vertex}`;
}
