// Precedes the shaders of the pores' surface and of the cuts through them.
uniform vec3 plainColour;  // Without a field.
uniform int hidesNoData;

vec3 colourOfVoxel(float value) { return veiled(colourKind == 0 ? plainColour : colourOfValue(value)); }

bool isSliced(vec3 place) {
  float height = dot(place, sliceNormal);
  return height < sliceHeights.x - 1e-5 || height > sliceHeights.y + 1e-5;
}
