// Under DEPTH it only finds the nearest wall, so that no pixel is lit twice.
uniform sampler2DArray tiles;
// For each texel: its slope across and down, its glow, and the channels that its column lets through.
uniform sampler2DArray traits;

in vec3 place;
in vec2 at;
flat in vec3 face;
flat in ivec4 firstFour, lastFour;
flat in float skirt;
out vec4 pixel;

void main() {
  bool level = face.y > 0.;
  vec3 here = place, facing = face, across = vec3(-face.z, 0, face.x), down = vec3(0, -1, 0);
  vec2 spot = at;
  int panel = int(at.x) & 7, layer = panel < 4 ? firstFour[panel & 3] : lastFour[panel & 3];
  if (level) {
    bool up = place.y > 0.;
    here = eye + place * min(abs((up ? CEILING - eye.y : eye.y) / place.y), 2. * FAR);
    facing.y = up ? -1. : 1.;
    across = vec3(1, 0, 0);
    down = vec3(0, 0, 1);
    spot = here.xz / 128.;
    layer = up ? layers[64].y : layers[64].x;
  }
  vec2 dx = dFdx(spot), dy = dFdy(spot), size = abs(dx) + abs(dy);
  float side = level ? 128. : 64., depth = dot(here.xz - eye.xz, ahead);
  // A wall's top must not wrap round to its foot.
  if (!level) spot.y = clamp(spot.y, min(size.y, .5), 1. - min(size.y, .5));
  vec3 texel = vec3(fract(spot), layer & 255);
  float grid = (layer & HD) == 0 ? side : 0.;

#if defined DEPTH
  if ((layer & SEE_THROUGH) != 0 && paint(tiles, texel, dx, dy, grid).a < .5) discard;
  pixel = vec4(0);
#elif defined STAIN
  if (skirt > 0.) {
    // Where two walls meet, one's shade fades in as the other's fades out.
    float share = smoothstep(-.5, .5, at.x) - smoothstep(-.5, .5, at.x - skirt);
    pixel = vec4(exp(-.55 * share * pow(max(1. - at.y, 0.), 2.5) * smoothstep(FAR, 600., depth)));
  } else {
    if (paint(tiles, texel, dx, dy, grid).a >= .5) discard;
    int through = int(texelFetch(traits, ivec3(texel.x * 128., 0, texel.z), 0).a * 255. + .5);
    pixel = vec4(mix(vec3(ivec3(through) >> ivec3(2, 1, 0) & 1), vec3(1), lit ? .2 : 0.), 1);
  }
#else
  vec4 painted = paint(tiles, texel, dx, dy, grid);
  vec3 colour = painted.rgb / max(painted.a, .01), light = darken(colour, depth);
  light *= light;
  if (lit && depth < FAR) {
    bool blocky = grid > 0. && !upscaled;
    vec3 trait = textureGrad(traits, vec3(blocky ? crisp(texel.xy, size, 128.) : texel.xy, texel.z), dx, dy).rgb;
    vec2 slope = (trait.xy - .5) * (grid > 0. ? 1.7 : .5);
    Surface on = Surface(here, facing, normalize(facing - slope.x * across - slope.y * down), 0.);
    light = illuminate(on, colour, facing.y > 0. ? 1.5 : .7);
    if (shadowed && !level) light *= 1. - .6 * pow(max(1. - min(here.y, CEILING - here.y) / 56., 0.), 2.5);
    light += colour * colour * trait.z * (facing.y > 0. ? .7 : 2.2);
  }
  pixel = vec4(encode(lit || foggy ? recede(light, depth, 1.) : light), 1);
#endif
}
