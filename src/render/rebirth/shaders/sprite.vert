// A `Quad` of sprites.rs for each instance.
layout(location = 0) in vec4 anchor;
layout(location = 1) in vec4 bounds;
layout(location = 2) in vec4 cell;
layout(location = 3) in vec4 sheet;
layout(location = 4) in vec4 paintwork;

out vec3 place;
out vec2 at, part;
flat out vec4 page, tone;
flat out int kind;
#if LIT && defined SPRITES
// The matt lamplight at three places in each of three rows, and the mean gloss.
flat out mat3 upper, level, lower;
flat out vec3 sheen;
#endif

vec3 placeOf(vec2 share) {
  vec2 offset = bounds.xy + bounds.zw * share;
  vec3 turned = vec3(cos(sheet.z), 0, sin(sheet.z));
  return anchor.xyz + (kind >= DECAL ? offset.x * turned + offset.y * turned.zyx * vec3(-1, 0, 1)
                                     : offset.x * rightwards() - vec3(0, offset.y, 0));
}

#if LIT && defined SPRITES
// Going through the lights for each pixel would take most of a sprite's time.
void gatherLamplight() {
  // A drop is too small to need more than one place, and what shines by itself needs none.
  int count = kind == DROP || paintwork.a >= 1. ? 1 : 9, number = 0;
  vec3 matt[9], gloss = vec3(0);
  do {
    vec2 off = count > 1 ? SPREAD * vec2(number % 3 - 1, number / 3 - 1) : vec2(0);
    Shine found = lamplight(body(placeOf(.5 + .5 * off), off, kind == DECAL));
    matt[number] = found.matt;
    gloss += found.gloss;
  } while (++number < count);
  upper = count > 1 ? mat3(matt[0], matt[1], matt[2]) : mat3(matt[0], matt[0], matt[0]);
  level = count > 1 ? mat3(matt[3], matt[4], matt[5]) : upper;
  lower = count > 1 ? mat3(matt[6], matt[7], matt[8]) : upper;
  sheen = gloss / 9.;
}
#endif

void main() {
  part = corner(gl_VertexID);
  kind = int(anchor.w);
  place = placeOf(part);
  at = cell.xy + cell.zw * part;
  page = sheet;
  tone = paintwork;
#if LIT && defined SPRITES
  gatherLamplight();
#endif
  // Blood starts inside a body, where it would be hidden.
  gl_Position = project(kind == DROP ? mix(place, eye, min(48. / distance(place, eye), .5)) : place);
}
