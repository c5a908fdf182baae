// Texels, and the light that falls on them.
uniform usampler2D shadows, regions;

// Moves a place to its texel's middle, except within a pixel of the edge: crisp, and without shimmer.
vec2 crisp(vec2 at, vec2 pixel, float side) {
#if UPSCALED
  return at;
#else
  vec2 edge = floor(at * side + .5);
  return (edge + clamp((at * side - edge) / clamp(pixel * side, 1e-4, 1.), -.5, .5)) / side;
#endif
}

// Blurs, then leans towards the texels that are most like the blur, so that edges follow its contours.
vec4 upscale(sampler2DArray sheet, vec3 at, float side) {
  vec2 middle = floor(at.xy * side) + .5;
  vec4 texels[9], blur = vec4(0), sum = vec4(0);
  float weights[9], total = 0.;
  for (int i = 0; i < 9; i++) {
    vec2 texel = middle + vec2(i % 3 - 1, i / 3 - 1), away = abs(texel - at.xy * side);
    vec2 spline = mix(.75 - away * away, .5 * (1.5 - away) * (1.5 - away), step(.5, away));
    texels[i] = textureLod(sheet, vec3(texel / side, at.z), 0.);
    weights[i] = spline.x * spline.y;
    blur += weights[i] * texels[i];
  }
  for (int i = 0; i < 9; i++) {
    vec4 unlike = texels[i] - blur;
    float weight = weights[i] * sqrt(weights[i]) * exp(-14. * dot(unlike, unlike)) + 1e-30;
    sum += weight * texels[i];
    total += weight;
  }
  return sum / total;
}

// Averages up to eight samples along the pixel's longer side. `texture` cannot, as the slopes of a crisp place jump
// at each texel's edge, and `textureGrad` costs SwiftShader four times as much.
vec4 filtered(sampler2DArray sheet, vec3 at, vec2 dx, vec2 dy) {
  float wide = dot(dx, dx), tall = dot(dy, dy), longer = max(wide, tall);
  float texels = sqrt(longer) * float(textureSize(sheet, 0).x), slant = longer / max(abs(dx.x * dy.y - dx.y * dy.x), 1e-20);
  float count = clamp(min(floor(slant + .5), ceil(texels)), 1., 8.), level = log2(max(texels / count, 1.)), left = count;
  vec2 stride = (wide > tall ? dx : dy) / count, tap = at.xy - stride * (.5 * count - .5);
  vec4 sum = vec4(0);
  do {
    sum += textureLod(sheet, vec3(tap, at.z), level);
    tap += stride;
  } while (--left > 0.);
  return sum / count;
}

// `side` is the sheet's width in original texels, or 0 for a picture from an HD pack.
vec4 paint(sampler2DArray sheet, vec3 at, vec2 dx, vec2 dy, float side) {
  vec4 texel = filtered(sheet, at, dx, dy);
#if UPSCALED
  vec2 pixel = abs(dx) + abs(dy);
  float near = side > 0. ? fade(.5, 1., max(pixel.x, pixel.y) * side) : 0.;
  if (near > 0.) texel = mix(texel, upscale(sheet, at, side), near);
#endif
  return texel;
}

// How much of a light reaches this far from it. shadows.rs explains the table.
float unshadowed(int light, vec2 from) {
  float across = from.x / (abs(from.x) + abs(from.y) + 1e-4);
  float ray = (from.y < 0. ? 3. + across : 1. - across) * 64. + 255.5;
  vec2 before = uintBitsToFloat(texelFetch(shadows, ivec2(int(ray) & 255, light), 0).xy);
  vec2 after = uintBitsToFloat(texelFetch(shadows, ivec2(int(ray) + 1 & 255, light), 0).xy);
  return mix(step(dot(before, from), 1.), step(dot(after, from), 1.), fract(ray));
}

struct Surface {
  vec3 place;
  // Which way it faces, and the same with its bumps.
  vec3 face, normal;
  // How far light wraps round it.
  float wrap;
};

// The light that a surface scatters, and that which it mirrors towards the eye.
struct Shine {
  vec3 matt, gloss;
};

// A sprite is lit as a rounded body, unless it lies on the floor. `off` is from -1 to 1, across it and down it.
Surface body(vec3 place, vec2 off, bool isLying) {
  vec3 normal = normalize(1.1 * off.x * rightwards() - vec3(ahead.x, .4 * off.y, ahead.y));
  return Surface(place, vec3(0), isLying ? vec3(0, 1, 0) : normal, .22);
}

void shine(Surface on, vec3 back, vec3 towards, vec3 colour, inout Shine sum) {
  float square = dot(on.normal, towards);
  colour *= clamp(dot(on.face, towards) * 8. + on.wrap * 12., 0., 1.);
  sum.matt += colour * max(mix(square, 1., .15 + on.wrap), 0.);
  // The cosine to the half-way direction, squared, and then to the power of 36.
  float rise = max(square + dot(on.normal, back), 0.), second = min(rise * rise / (2.0001 + 2. * dot(towards, back)), 1.);
  float fourth = second * second, eighth = fourth * fourth, sixteenth = eighth * eighth;
  sum.gloss += colour * (sixteenth * sixteenth * fourth);
}

// From every light but the torch.
Shine lamplight(Surface on) {
  Shine sum = Shine(vec3(0), vec3(0));
  vec3 back = normalize(eye - on.place);
  uvec2 near = texelFetch(regions, ivec2(on.place.xz + on.face.xz) >> 7 & 63, 0).xy;
  // SwiftShader runs a `for` loop's body once more than it needs to.
  if (near != uvec2(0)) do {
    bool isLow = near.x != 0u;
    uint word = isLow ? near.x : near.y, rest = word & (word - 1u);
    near = isLow ? uvec2(rest, near.y) : uvec2(0, rest);
    // The lowest bit's number is its exponent as a float.
    int light = (floatBitsToInt(float(word ^ rest)) >> 23) - (isLow ? 127 : 95) & 63;
    vec4 source = lights[2 * light];
    vec3 to = source.xyz - on.place;
    float away = length(to) + 1e-3;
    float part = min(away / source.w, 1.), fall = (1. - part * part) * (1. - part * part) / (1. + 20. * part * part);
#if SHADOWED
    if (fall > 0. && dot(on.face, to) >= 0.) fall *= unshadowed(light, on.face.xz * (1. + .02 * away) - to.xz);
#endif
    shine(on, back, to / away, lights[2 * light + 1].rgb * fall, sum);
  } while (near != uvec2(0));
  return sum;
}

// The light that leaves a surface, with the torch's and the ambient light added to that of the `lamps`.
vec3 illuminate(Surface on, Shine lamps, vec3 colour, float polish) {
  // The torch lights just what its bearer sees, so it needs no shadows.
  Shine torch = Shine(vec3(0), vec3(0));
  vec3 back = normalize(eye - on.place), to = eye + 20. * rightwards() - vec3(0, 14, 0) - on.place;
  float away = length(to);
  float beam = smoothstep(.66, .98, -dot(to, normalize(vec3(ahead.x, tilt - .04, ahead.y))) / away);
  shine(on, back, to / away, vec3(1, .86, .68) * (.14 + .9 * beam) / (1. + away * away / 19e4), torch);

  vec3 everywhere = mix(ambient[0], ambient[1], .5 + .5 * on.normal.y) * (1. + .25 * on.normal.x);
  vec3 matt = everywhere + torch.matt + lamps.matt, gloss = .3 * torch.gloss + lamps.gloss;
  // Many lights in one place add up to less than their sum, or a fight would be all white.
  float crowding = 1. / (1. + .3 * max(matt.r, max(matt.g, matt.b)));
  vec3 albedo = colour * colour;
  return crowding * (albedo * matt + gloss * polish * (.04 + .4 * albedo + .15 * dot(albedo, vec3(1))));
}

// Classic's darkness, without its sixteen steps.
vec3 darken(vec3 colour, float depth) {
  return max(colour - max(15.5 - 16. * sqrt(max(1. - depth / FAR, 0.)), 0.) / 15., 0.);
}

// What reaches the eye of a light from this depth. `thickness` is 1 for ordinary fog.
vec3 recede(vec3 light, float depth, float thickness) {
  float clear = fade(.7 * FAR, FAR, depth);
#if FOGGY
  return mix(haze, light, clear * exp(-thickness * depth * depth / 17e5));
#else
  return light * clear;
#endif
}

vec3 encode(vec3 light) {
  return sqrt(light) / HEADROOM;
}
