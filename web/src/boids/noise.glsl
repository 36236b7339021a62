// scenes/noise.cpp on the GPU. KIND is its NoiseKind: Perlin, Worley, simplex or swirl.
// The picture is of the floor, or of TILES x TILES slices of a solid world.

uniform highp sampler2D gradients;  // for each of the 289 corners of one lattice line
uniform uvec2 key;                  // the state of its Random, low word first
uniform float frequency;            // across the picture
uniform int octaves;
uniform vec3 shifts[12];
varying vec3 where;

// glm hashes a corner's coordinates one after another. The table holds the last round.
int permuted(int value) { return (34 * value + 1) * value % 289; }

vec3 gradientAt(vec3 corner) {
  ivec3 wrapped = (ivec3(corner) + 289) % 289;
  int row = (permuted(permuted(wrapped.x) + wrapped.y) + wrapped.z) % 289;
  vec3 gradient;
  for (int axis = 0; axis < 3; ++axis) gradient[axis] = texelFetch(gradients, ivec2(axis, row), 0).r;
  return gradient;
}

float perlin(vec3 place) {
  vec3 within = fract(place);
  vec3 eased = within * within * within * (within * (6.0 * within - 15.0) + 10.0);
  float sum = 0.0;
  for (int corner = 0; corner < 8; ++corner) {
    vec3 offset = vec3(corner & 1, corner >> 1 & 1, corner >> 2);
    vec3 weights = mix(1.0 - eased, eased, offset);
    sum += weights.x * weights.y * weights.z * dot(gradientAt(floor(place) + offset), within - offset);
  }
  return sum;
}

float simplex(vec3 place) {
  vec3 skewed = place + (place.x + place.y + place.z) / 3.0;
  vec3 within = fract(skewed);
  // The simplex's corners step along the axes in the order of these fractions, largest first.
  vec3 rank = step(within.yzx, within) + 1.0 - step(within, within.zxy);
  float sum = 0.0;
  for (int corner = 0; corner < 4; ++corner) {
    vec3 offset = step(2.5 - float(corner), rank);
    vec3 way = within - offset;
    way -= (way.x + way.y + way.z) / 6.0;
    float fade = max(1.0 - dot(way, way) / 0.6, 0.0);
    sum += fade * fade * fade * fade * dot(gradientAt((floor(skewed) + offset).zyx), way);
  }
  return sum;
}

// sampling/random.hpp, in pairs of 32-bit words.
const uvec2 gamma = uvec2(0x7F4A7C15u, 0x9E3779B9u);

uvec2 plus(uvec2 a, uvec2 b) { return a + b + uvec2(0u, a.x + b.x < a.x ? 1u : 0u); }

uvec2 times(uvec2 a, uvec2 b) {
  uint lowProduct = (a.x & 0xFFFFu) * (b.x & 0xFFFFu);
  uint first = (a.x >> 16) * (b.x & 0xFFFFu) + (lowProduct >> 16);
  uint second = (a.x & 0xFFFFu) * (b.x >> 16) + (first & 0xFFFFu);
  uint carried = (a.x >> 16) * (b.x >> 16) + (first >> 16) + (second >> 16);
  return uvec2(a.x * b.x, carried + a.x * b.y + a.y * b.x);
}

uvec2 folded(uvec2 bits, int by) { return bits ^ uvec2(bits.x >> by | bits.y << (32 - by), bits.y >> by); }

uvec2 scramble(uvec2 bits) {
  bits = times(folded(bits, 30), uvec2(0x1CE4E5B9u, 0xBF58476Du));
  return folded(times(folded(bits, 27), uvec2(0x133111EBu, 0x94D049BBu)), 31);
}

uvec2 fork(uvec2 state, int label) {
  return scramble(plus(scramble(~state), times(uvec2(label, label >> 31), gamma)));
}

float nearestFeature(vec3 place) {
  ivec3 home = ivec3(floor(place));
  float least = 9.0;
  for (int x = -1; x <= 1; ++x) {
    uvec2 slab = fork(key, home.x + x);
    for (int y = -1; y <= 1; ++y) {
      uvec2 column = fork(slab, home.y + y);
      for (int z = -1; z <= 1; ++z) {
        uvec2 state = fork(column, home.z + z);
        vec3 feature = vec3(x, y, z);
        for (int axis = 0; axis < 3; ++axis) {
          state = plus(state, gamma);
          feature[axis] += float(scramble(state).y >> 8) / 16777216.0;
        }
        least = min(least, distance(fract(place), feature));
      }
    }
  }
  return least;
}

float octave(vec3 place) {
#if KIND == 1
  return 1.4 - 2.7 * nearestFeature(place);
#elif KIND == 2
  return 1.1 * simplex(place);
#elif KIND == 3
  float angle = 6.2831853 * perlin(place + 17.5);
  return 1.5 * perlin(place + 0.5 * vec3(cos(angle), sin(angle), 0.0));
#else
  return 1.5 * perlin(place);
#endif
}

void main() {
  float sum = 0.0;
  float power = 0.0;
  float weight = 1.0;
  vec2 tile = floor(where.xy * float(TILES));
  float height = TILES == 1 ? 0.0 : (tile.y * float(TILES) + tile.x + 0.5) / float(TILES * TILES);
  vec3 place = vec3(where.xy * float(TILES) - tile, height) * frequency;
  for (int number = 0; number < octaves; ++number) {
    sum += weight * octave(place + shifts[number]);
    power += weight * weight;
    weight /= 2.0;
    place *= 2.0137;
  }
  gl_FragColor = vec4(vec3(0.5 + 0.5 * sum / sqrt(power)), 1.0);
}
