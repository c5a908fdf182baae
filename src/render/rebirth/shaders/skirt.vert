// A wall for each instance, with a square of shade along its foot and another along its head.
layout(location = 0) in vec4 ends;

// How far along the wall, how far from it, and how far past its end, in reaches; then the depth.
out vec4 at;

void main() {
  const float REACH = 56.;
  vec2 part = corner(gl_VertexID), along = normalize(ends.zw - ends.xy);
  float span = distance(ends.xy, ends.zw) / REACH, x = mix(-.5, span + .5, part.x);
  vec2 foot = ends.xy + REACH * (x * along + part.y * vec2(along.y, -along.x));
  gl_Position = project(vec3(foot.x, gl_VertexID < 6 ? 0. : CEILING, foot.y));
  at = vec4(x, part.y, x - span, gl_Position.w);
}
