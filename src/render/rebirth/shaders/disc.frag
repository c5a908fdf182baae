// A halo, or a shadow on the floor. Colours are premultiplied.
in vec3 place;
in vec2 part;
flat in vec4 tone;
flat in int kind;
out vec4 pixel;

void main() {
  vec2 off = 2. * part - 1.;
  float inside = max(1. - dot(off, off), 0.);
  float strength = tone.a * fade(.5 * FAR, FAR, dot(place.xz - eye.xz, ahead));
  pixel = kind == HALO ? vec4(tone.rgb * strength * inside * inside / (1. + 9. * dot(off, off)), 0)
                       : vec4(tone.rgb, 1) * strength * smoothstep(0., .8, inside);
}
