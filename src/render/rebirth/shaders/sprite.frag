// Colours are premultiplied. Under THERMAL it draws what walls hide.
uniform sampler2DArray sprites;

in vec3 place;
in vec2 at, part;
// Its page, and the page's side as `paint` takes it.
flat in vec4 page;
// A colour, and how much it shines by itself.
flat in vec4 tone;
flat in int kind;
#if LIT && defined SPRITES
flat in mat3 upper, level, lower;
flat in vec3 sheen;
#endif
out vec4 pixel;

void main() {
  vec2 dx = dFdx(at), dy = dFdy(at), size = abs(dx) + abs(dy), off = 2. * part - 1.;
  float depth = dot(place.xz - eye.xz, ahead);
  vec4 texel = paint(sprites, vec3(page.y > 0. ? crisp(at, size, page.y) : at, page.x), dx, dy, page.y);
  if (kind == DROP) texel = vec4(tone.rgb, 1) * step(dot(off, off), .99);
  if (texel.a < .1) discard;
  vec3 colour = texel.rgb / texel.a, classic = darken(colour, depth), light = classic * classic;
#ifdef THERMAL
  if (kind != SOLID) discard;
  float heat = dot(colour, vec3(.33));
  pixel = vec4((LIT == 1 ? vec3(.6 * heat * heat, .15 + heat, .6 + heat) : vec3(0, 0, classic.b)) / HEADROOM, 1) * texel.a;
#else
#if LIT
  // The parabolas through three places across and three down.
  vec2 along = off / SPREAD, first = .5 * along * (along - 1.), middle = 1. - along * along, last = first + along;
  vec3 across = vec3(first.x, middle.x, last.x);
  vec3 matt = max(mat3(upper * across, level * across, lower * across) * vec3(first.y, middle.y, last.y), 0.);
  vec3 shone = illuminate(body(place, off, kind == DECAL), Shine(matt, sheen), colour, kind == DECAL ? 2. : .3);
  // A shot's white core is dyed with its weapon's colour, which its glare would otherwise drown.
  vec3 dye = kind == DROP || kind == DECAL ? vec3(1) : mix(tone.rgb * tone.rgb * tone.rgb, vec3(1), .05);
  // It is never much darker than in Classic, so that nothing hides in the gloom.
  vec3 least = light * (kind == DECAL ? .2 : .55);
  light = dye * max(recede(mix(shone, colour * colour * 1.25, tone.a), depth, .4), least);
#elif FOGGY
  light = max(light, recede(light, depth, 1.));
#endif
  float cover = kind == TRANSLUCENT || kind == INVISIBLE ? .5 : 1.;
  pixel = vec4(kind == INVISIBLE ? vec3(0) : encode(light), 1) * texel.a * cover;
#endif
}
