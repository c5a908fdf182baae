// The bloom's three passes at a quarter of the size (SHRINK, ACROSS, DOWN), and the picture (FINISH).
uniform sampler2D scene, bloom, halfBlurred;

in vec2 at;
out vec4 pixel;

vec3 lightAt(sampler2D image, vec2 at) {
  vec3 root = texture(image, at).rgb * HEADROOM;
  return root * root;
}

// A tight glow and a wide one, which stay inside their own player's window. `reach` is along one axis.
vec3 blur(sampler2D image, vec2 reach) {
  // A small picture has fewer than ten texels within reach.
  float count = clamp(ceil(dot(reach, vec2(textureSize(image, 0)))), 1., 10.), shares = float(seats);
  float total = 1.4, window = floor(at.y * shares), i = 1.;
  vec3 sum = total * lightAt(image, at);
  do {
    float part = i / count, weight = dot(exp(-part * part / vec2(.03, .36)), vec2(1, .4));
    vec2 before = at - part * reach, after = at + part * reach;
    vec2 inside = vec2(equal(floor(vec2(before.y, after.y) * shares), vec2(window)));
    sum += weight * (inside.x * lightAt(image, before) + inside.y * lightAt(image, after));
    total += 2. * weight;
  } while (++i <= count);
  return sum / total;
}

vec3 finish(vec2 size) {
  vec4 window = seats > 1 && at.y < .5 ? windows[1] : windows[0];
  vec2 block = window.y * size.y / size, there = at;
  if (window.y > 0.) there = (floor(at / block) + .5) * block;
  vec3 light = lightAt(scene, there);
#if BLOOMING
  light += .75 * lightAt(bloom, there);
#endif
  light *= exp2(brightness);
#if LIT
  vec2 off = vec2(at.x, fract(at.y * float(seats))) - .5;
  // What is too bright for one channel spills into the others, as on film.
  light += .06 * max(max(light.r, max(light.g, light.b)) - 1., 0.);
  light = 1. - exp(-light * (1.55 - 1.1 * dot(off, off)));
#endif
  vec3 colour = pow(min(light, 1.), vec3(.5 - .08 * brightness));
#if LIT || FOGGY
  colour += (fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(.06711, .00584)))) - .5) / 255.;
#endif

  // `Tint` in palette.rs.
  float grey = dot(colour, vec3(1. / 3.));
  int tint = int(window.x);
  if (tint == 2) return vec3(grey);
  if (tint == 1) colour = vec3(grey + 1. / 3., 0, 0);
  if (tint == 3) colour = vec3(colour.r + 2. / 15., colour.gb * .75);
  // `fade` in render/indexed.
  return window.z > 0. ? min(colour + window.z, 1.) * 7. / 15. + vec3(0, 0, 4. / 15.) : colour;
}

void main() {
  vec2 size = vec2(textureSize(scene, 0));
#if defined SHRINK
  vec2 rising = 1. / size, falling = vec2(rising.x, -rising.y);
  vec3 light = .25 * (lightAt(scene, at - rising) + lightAt(scene, at + rising) +
                      lightAt(scene, at - falling) + lightAt(scene, at + falling));
  light *= smoothstep(.4, 2., max(light.r, max(light.g, light.b)));
#elif defined ACROSS
  vec3 light = blur(bloom, vec2(.075 * size.y / size.x, 0));
#elif defined DOWN
  vec3 light = blur(halfBlurred, vec2(0, .075));
#endif
#ifdef FINISH
  pixel = vec4(finish(size), 1);
#else
  pixel = vec4(sqrt(light) / HEADROOM, 1);
#endif
}
