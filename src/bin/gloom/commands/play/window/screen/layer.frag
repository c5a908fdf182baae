// One layer of the picture, with premultiplied alpha.
precision highp float;
precision highp int;

uniform highp sampler2D layer;
// The part of a texel over which its edge is blurred.
uniform vec2 edge;
// Rebirth's picture starts at its foot, and has no alpha.
uniform bool isRebirth;
// The count and the depth of a television's lines. With any depth, only they are drawn.
uniform vec2 lines;

in vec2 at;
out vec4 pixel;

vec4 texel(vec2 place) {
  vec4 colour = texelFetch(layer, clamp(ivec2(place), ivec2(0), textureSize(layer, 0) - 1), 0);
  return isRebirth ? vec4(colour.rgb, 1) : vec4(colour.rgb * colour.a, colour.a);
}

void main() {
  if (lines.y > 0.) {
    float gap = sin(3.14159265 * at.y * lines.x);
    pixel = vec4(0, 0, 0, lines.y * gap * gap);
    return;
  }
  vec2 place = vec2(at.x, isRebirth ? 1. - at.y : at.y) * vec2(textureSize(layer, 0));
  vec2 corner = floor(place + .5), part = clamp((place - corner) / edge + .5, 0., 1.);
  pixel = mix(mix(texel(corner - 1.), texel(corner - vec2(0, 1)), part.x),
              mix(texel(corner - vec2(1, 0)), texel(corner), part.x), part.y);
}
