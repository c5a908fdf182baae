// One triangle over the whole viewport. `at` counts from the top left.
out vec2 at;

void main() {
  at = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.;
  gl_Position = vec4(2. * at.x - 1., 1. - 2. * at.y, 0, 1);
}
