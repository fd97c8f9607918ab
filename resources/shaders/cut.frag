// A plane through the voxels, each of which is read as it is, however coarse the surface's mesh may be.
uniform samplerBuffer levels;  // By voxel: above a half where it is open.
uniform vec3 gridSize;
uniform vec3 cellOrigin;
uniform mat3 toFractions;
uniform vec3 copies;
uniform vec3 outward;
uniform int drawsSolid;  // Else the pores.
uniform vec3 solidColour;

in vec3 place;

// Blends the eight voxels around a place. Only the open ones count for the value, and categories are never blended.
void sampleVoxels(vec3 at, out float level, out float value, out bool hasValue) {
  ivec3 size = ivec3(gridSize);
  vec3 beyond = fract(at);
  float sum = 0.0, valued = 0.0, open = 0.0, nearest = 0.0;
  level = 0.0;
  value = 0.0;
  for (int corner = 0; corner < 8; ++corner) {
    ivec3 side = (ivec3(corner) >> ivec3(0, 1, 2)) & 1;
    ivec3 voxel = clamp(ivec3(floor(at)) + side, ivec3(0), size - 1);
    int index = (voxel.z * size.y + voxel.y) * size.x + voxel.x;
    vec3 shares = mix(1.0 - beyond, beyond, vec3(side));
    float weight = shares.x * shares.y * shares.z;
    float own = texelFetch(levels, index).x;
    level += weight * own;
    if (own < 0.5) continue;
    open += weight;
    float sampled = colourKind == 0 ? 0.0 : texelFetch(field, index).x;
    if (isnan(sampled)) continue;
    valued += weight;
    sum += weight * sampled;
    if (weight > nearest) value = sampled;
    nearest = max(nearest, weight);
  }
  hasValue = valued > 0.5 * open;
  if (hasValue && colourKind == 1) value = sum / valued;
}

void main() {
  vec3 fractions = toFractions * (place - cellOrigin);
  float level, value;
  bool hasValue;
  sampleVoxels((fractions - clamp(floor(fractions), vec3(0.0), copies - 1.0)) * gridSize - 0.5, level, value, hasValue);
  float pixelsInside = (level - 0.5) / max(fwidth(level), 1e-6);
  float voxelsPerPixel = length(fwidth(fractions * gridSize));

  bool isPore = level > 0.5 && (hasValue || hidesNoData == 0);
  bool outside = any(lessThan(fractions, vec3(-1e-4))) || any(greaterThan(fractions, copies + 1e-4));
  if (outside || isSliced(place) || isPore == (drawsSolid != 0)) discard;

  // Nearly unshaded, so that a cut can be read against the legend. A darker edge parts it from the surface behind.
  vec3 normal = turn * outward;
  float light = min(1.0, 0.72 + 0.2 * max(dot(normal, keyLight), 0.0) + 0.14 * normal.z);
  float edge = (1.0 - smoothstep(0.8, 1.8, pixelsInside)) * (1.0 - smoothstep(0.6, 1.5, voxelsPerPixel));
  vec3 colour = hasValue ? colourOfVoxel(value) : veiled(noDataColour);
  colour = isPore ? colour * (1.0 - 0.35 * edge) : solidColour;
  gl_FragData[0] = vec4(mix(lit(colour, light), veil.rgb, 0.6 * veil.a), 1.0);
}
