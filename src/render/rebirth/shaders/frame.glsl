// What every shader knows; `Uniforms` in uniforms.rs has the same layout, which a test checks. A place is (east, up, north).
// LIT, SHADOWED, FOGGY, BLOOMING and UPSCALED are each defined as 0 or 1.
precision highp float;
precision highp int;
precision highp usampler2D;
precision mediump sampler2DArray;

layout(std140) uniform Frame {
  vec3 eye;
  float tilt;
  vec2 ahead;
  vec2 focal;
  vec3 haze;
  float brightness;
  int seats;
  // Each window's tint, the side of a teleport's blocks, and how far it has faded instead.
  vec4 windows[2];
  // The light that is everywhere, from the floor and from the ceiling.
  vec3 ambient[2];
  // Each light's place and reach, then its colour.
  vec4 lights[128];
};
// Flags beside a page's number, as in tiles.rs.
const int TINTED = 512, HD = 1024;

const float CEILING = 256., FAR = 2048.;
// The scene holds the square root of the light, over this.
const float HEADROOM = 2.;

vec3 rightwards() {
  return vec3(ahead.y, 0, -ahead.x);
}

// Looking up shears the view, so that walls and sprites stay upright.
vec4 project(vec3 place) {
  vec3 to = place - eye;
  float depth = dot(to.xz, ahead);
  vec2 across = vec2(dot(to, rightwards()), to.y - tilt * depth);
  return vec4(across * focal, (depth * (FAR + 1.) - 2. * FAR) / (FAR - 1.), depth);
}

// 1 up to `near`, and 0 from `far`. With its edges reversed, `smoothstep` would be undefined.
float fade(float near, float far, float value) {
  return 1. - smoothstep(near, far, value);
}

// The corners of a square's two triangles.
vec2 corner(int vertex) {
  return vec2(0x32 >> vertex % 6 & 1, 0x2c >> vertex % 6 & 1);
}
