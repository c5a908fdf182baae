// What is there already is multiplied by this.
in vec4 at;
out vec4 pixel;

void main() {
  // Where two walls meet, one's shade fades in as the other's fades out.
  float share = smoothstep(-.5, .5, at.x) - smoothstep(-.5, .5, at.z), near = max(1. - at.y, 0.);
  pixel = vec4(exp(-.55 * share * near * near * sqrt(near) * fade(600., FAR, at.w)));
}
