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

void main() {
  part = corner(gl_VertexID);
  vec2 offset = bounds.xy + bounds.zw * part;
  vec3 turned = vec3(cos(sheet.z), 0, sin(sheet.z));
  kind = int(anchor.w);
  place = anchor.xyz + (kind >= DECAL ? offset.x * turned + offset.y * turned.zyx * vec3(-1, 0, 1)
                                      : offset.x * rightwards() - vec3(0, offset.y, 0));
  at = cell.xy + cell.zw * part;
  page = sheet;
  tone = paintwork;
  // Blood starts inside a body, where it would be hidden.
  gl_Position = project(kind == DROP ? mix(place, eye, min(48. / distance(place, eye), .5)) : place);
}
