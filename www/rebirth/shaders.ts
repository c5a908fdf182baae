// The shaders' text, for `Shaders` in crates/web/src/rebirth.rs.

import discFragment from "../../src/render/rebirth/shaders/disc.frag";
import frame from "../../src/render/rebirth/shaders/frame.glsl";
import kinds from "../../src/render/rebirth/shaders/kinds.glsl";
import light from "../../src/render/rebirth/shaders/light.glsl";
import screenFragment from "../../src/render/rebirth/shaders/screen.frag";
import screenVertex from "../../src/render/rebirth/shaders/screen.vert";
import skirtFragment from "../../src/render/rebirth/shaders/skirt.frag";
import skirtVertex from "../../src/render/rebirth/shaders/skirt.vert";
import spriteFragment from "../../src/render/rebirth/shaders/sprite.frag";
import spriteVertex from "../../src/render/rebirth/shaders/sprite.vert";
import wallFragment from "../../src/render/rebirth/shaders/wall.frag";
import wallVertex from "../../src/render/rebirth/shaders/wall.vert";

const FAMILIES = {
  wall: { vertex: wallVertex, fragment: light + wallFragment },
  skirt: { vertex: skirtVertex, fragment: skirtFragment },
  disc: { vertex: kinds + spriteVertex, fragment: kinds + discFragment },
  sprite: { vertex: kinds + light + spriteVertex, fragment: kinds + light + spriteFragment },
  screen: { vertex: screenVertex, fragment: screenFragment },
};

export function source(family: keyof typeof FAMILIES, isFragment: boolean, defines: string): string {
  const { vertex, fragment } = FAMILIES[family];
  return `#version 300 es\n${defines}${frame}${isFragment ? fragment : vertex}`;
}
