// The field as a floor, or as a haze that fills a solid world.

uniform sampler2D levels;  // TILES x TILES slices, from the bottom up
varying vec3 where;        // from 0 to 1 across the world

const vec3 dark = vec3(0.05, 0.06, 0.1);
const vec3 bright = vec3(0.5, 0.56, 0.7);
const float slices = float(TILES * TILES);

float inSlice(vec2 place, float slice) {
  int number = int(clamp(slice, 0.0, slices - 1.0));
  vec2 within = clamp(place, 0.5 / slices, 1.0 - 0.5 / slices);
  return textureLod(levels, (vec2(number % TILES, number / TILES) + within) / float(TILES), 0.0).r;
}

void main() {
#if TILES == 1
  gl_FragColor = vec4(mix(dark, bright, texture2D(levels, where.xy).r), 1.0);
#else
  // Walks from this far face towards the eye. Only high noise glows, or all would blur into one.
  vec3 stride = vec3(viewMatrix[0][2], viewMatrix[1][2], viewMatrix[2][2]) / slices;
  float glow = 0.0;
  for (vec3 at = where + 0.5 * stride; clamp(at, 0.0, 1.0) == at; at += stride) {
    float slice = at.z * slices - 0.5;
    float level = mix(inSlice(at.xy, floor(slice)), inSlice(at.xy, ceil(slice)), fract(slice));
    glow += smoothstep(0.6, 0.85, level) / slices;
  }
  gl_FragColor = vec4(bright, 1.0 - exp(-7.0 * glow));
#endif
}
