// One triangle over the whole target.
out vec2 at;

void main() {
  at = 2. * corner(gl_VertexID);
  gl_Position = vec4(2. * at - 1., 0, 1);
}
