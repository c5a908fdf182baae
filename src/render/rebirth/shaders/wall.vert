// A `Strip` of columns.rs for each instance: a square for its panel, one for the floor and one for the ceiling.
layout(location = 0) in vec4 edges;
layout(location = 1) in vec4 span;
layout(location = 2) in vec4 layers;

// From the eye to here, for each unit of depth.
out vec3 ray;
// The place in the texture and 1, all over the depth.
out vec3 spot;
flat out vec3 face;
// The texture's page, and its side as `paint` takes it.
flat out vec2 page;

void main() {
  vec2 part = corner(gl_VertexID);
  int square = gl_VertexID / 6;
  vec3 edge = part.x > 0. ? vec3(edges.yw, span.y) : vec3(edges.xz, span.x);
  bool isTop = square == 0 ? part.y == 0. : square == 2;
  float height = isTop ? max(CEILING - eye.y, .01) : min(-eye.y, -.01), rise = height * edge.y;
  // The floor and the ceiling reach from the panel to the window's edge.
  if (square > 0 && part.y > 0.) rise = isTop ? max(rise, tilt + 1. / focal.y) : min(rise, tilt - 1. / focal.y);
  ray = vec3(ahead.x, rise, ahead.y) + edge.x / focal.x * rightwards();

  int layer = int(square == 0 ? layers.x : isTop ? layers.z : layers.y);
  page = vec2(layer & 255, (layer & HD) != 0 ? 0. : square == 0 ? 64. : 128.);
  // Nothing is hidden by the floor or the ceiling.
  gl_Position = vec4(edge.x, (rise - tilt) * focal.y, .999999, 1);
  if (square == 0) {
    face = vec3(span.z, 0, span.w);
    spot = vec3(edge.z, part.y * edge.y, edge.y);
    gl_Position.z = (FAR + 1. - 2. * FAR * edge.y) / (FAR - 1.);
  } else {
    float nearness = rise / height;
    face = vec3(0, isTop ? -1 : 1, 0);
    spot = vec3(fract(eye.xz / 128.) * nearness + ray.xz / 128., nearness);
  }
#ifdef TINTS
  if ((layer & TINTED) == 0) gl_Position = vec4(2, 2, 2, 1);
#endif
}
