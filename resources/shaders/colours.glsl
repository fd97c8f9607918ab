// Precedes the shaders that colour by a field: of atoms and bonds, and of pores.
uniform vec3 copyOffset;
uniform vec3 sliceNormal;
uniform vec2 sliceHeights;

uniform samplerBuffer field;  // By atom, or by voxel.
uniform samplerBuffer palette;
uniform int colourKind;       // 0 without the field, 1 continuous, 2 categorical.
uniform vec3 fieldScale;      // See scaleFraction.
uniform vec3 categoryLayout;  // The first value, the number of colours, and the first of those that repeat.
uniform vec3 noDataColour;

uniform sampler3D occlusion;
uniform vec3 occlusionOrigin;
uniform vec3 occlusionScale;
uniform float occlusionVoxel;
uniform float occlusionStrength;
uniform float relightDepth;  // While the occlusion is stale, what is this near a slice's face counts as exposed.

// A scale holds its start, the inverse of its length, and 1 if those are of logarithms to base 10.
float scaleFraction(vec3 scale, float value) {
  float measure = scale.z > 0.5 ? log2(max(value, 1e-37)) * 0.30103 : value;
  return clamp((measure - scale.x) * scale.y, 0.0, 1.0);
}

vec3 colourOfValue(float value) {
  int index = int(scaleFraction(fieldScale, value) * 255.0 + 0.5);
  if (colourKind == 2) {
    ivec3 categories = ivec3(categoryLayout);
    index = int(floor(value + 0.5)) - categories.x;
    int repeating = categories.y - categories.z;
    if (index >= categories.y) index = repeating > 0 ? categories.z + (index - categories.z) % repeating : -1;
  }
  return isnan(value) || index < 0 ? noDataColour : texelFetch(palette, index).rgb;
}

vec3 veiled(vec3 colour) { return mix(colour, 0.4 + 0.55 * veil.rgb, veil.a); }
