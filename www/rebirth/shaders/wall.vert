// A wall for each instance but the first, which fills the view behind them with the floor and the ceiling.
// Under STAIN: what a see-through wall tints, then the shade along each wall's foot and head.
layout(location = 0) in vec4 ends;
// How much has slid out of sight, and how many textures fit along it.
layout(location = 1) in vec4 span;
layout(location = 2) in mat2x4 numbers;

invariant gl_Position;
out vec3 place;
out vec2 at;
flat out vec3 face;
flat out ivec4 firstFour, lastFour;
flat out float skirt;

ivec4 look(vec4 numbers) {
  ivec4 found;
  for (int i = 0; i < 4; i++) found[i] = layers[int(numbers[i]) / 4][int(numbers[i]) % 4];
  return found;
}

void main() {
  vec2 part = corner(gl_VertexID), along = normalize(ends.zw - ends.xy);
  vec2 left = mix(ends.xy, ends.zw, span.x), foot = mix(left, ends.zw, part.x);
  face = vec3(along.y, 0, -along.x);
  firstFour = look(numbers[0]);
  lastFour = look(numbers[1]);
  place = vec3(foot.x, CEILING * (1. - part.y), foot.y);
  at = vec2(mix(span.x, 1., part.x) * span.y, part.y);
  skirt = 0.;
  bool shown = span.y > 0. && dot(eye.xz - left, face.xz) > 0.;
#ifdef STAIN
  ivec4 either = firstFour | lastFour;
  int flags = either.x | either.y | either.z | either.w;
  if (gl_VertexID < 6) {
    shown = shown && (flags & TINTED) != 0;
  } else {
    const float REACH = 56.;
    shown = span.y > 0. && shadowed && (flags & SEE_THROUGH) == 0;
    skirt = distance(left, ends.zw) / REACH;
    at = vec2(mix(-.5, skirt + .5, part.x), part.y);
    foot = left + REACH * (at.x * along + at.y * face.xz);
    place = vec3(foot.x, gl_VertexID < 12 ? 0. : CEILING, foot.y);
  }
#else
  if (gl_InstanceID == 0) {
    vec2 slope = (2. * part - 1.) / focal;
    place = vec3(ahead.x, slope.y + tilt, ahead.y) + slope.x * rightwards();
    face = vec3(0, 1, 0);
    gl_Position = vec4(2. * part - 1., .999999, 1);
    return;
  }
#endif
  gl_Position = shown ? project(place) : vec4(2, 2, 2, 1);
}
