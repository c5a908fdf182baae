// Under CUTOUTS it leaves out a panel's gaps, and under TINTS it draws only what colour they let through.
uniform sampler2DArray tiles;
// For each texel: its slope across and down, its glow, and the channels that its column lets through.
uniform sampler2DArray traits;

in vec3 ray, spot;
flat in vec3 face;
flat in vec2 page;
out vec4 pixel;

void main() {
  float depth = 1. / max(spot.z, .5 / FAR), level = abs(face.y);
  vec2 at = spot.xy * depth, dx = dFdx(at), dy = dFdy(at), size = abs(dx) + abs(dy);
  // A wall's top must not wrap round to its foot.
  float margin = min(size.y, .5);
  at.y = level > 0. ? at.y : clamp(at.y, margin, 1. - margin);
  vec3 texel = vec3(page.y > 0. ? crisp(at, size, 128.) : at, page.x);
  vec4 painted = paint(tiles, texel, dx, dy, page.y);

#ifdef TINTS
  if (painted.a >= .5) discard;
  int through = int(texelFetch(traits, ivec3(fract(at.x) * 128., 0, page.x), 0).a * 255. + .5);
  pixel = vec4(mix(vec3(ivec3(through) >> ivec3(2, 1, 0) & 1), vec3(1), .2 * float(LIT)), 1);
#else
  vec3 colour = painted.rgb / max(painted.a, .01);
#if LIT
  vec3 trait = texture(traits, texel).rgb, here = eye + ray * depth;
  vec2 slope = (trait.xy - .5) * (page.y > 0. ? 1.7 : .5);
  vec3 across = vec3(level - face.z, 0, face.x), down = vec3(0, level - 1., level);
  Surface on = Surface(here, face, normalize(face - slope.x * across - slope.y * down), 0.);
  vec3 light = illuminate(on, lamplight(on), colour, face.y > 0. ? 1.5 : .7);
#if SHADOWED
  float corner = max(1. - min(here.y, CEILING - here.y) / 56., 0.);
  light *= 1. - .6 * (1. - level) * corner * corner * sqrt(corner);
#endif
  light += colour * colour * trait.z * (face.y > 0. ? .7 : 2.2);
  pixel = vec4(encode(recede(light, depth, 1.)), 1);
#elif FOGGY
  colour = darken(colour, depth);
  pixel = vec4(encode(recede(colour * colour, depth, 1.)), 1);
#else
  pixel = vec4(darken(colour, depth) / HEADROOM, 1);
#endif
#ifdef CUTOUTS
  if (painted.a < .5) discard;
#endif
#endif
}
