uniform float bodySide;  // 1 where the pores are the body that is seen, -1 where the solid is.

in vec3 position;
in vec4 normal;
in int voxel;

out vec3 place;
out vec3 seenAt;  // In view space, as is the next.
out vec3 facing;
out vec4 paint;   // The colour, and 0 for a pore that is left out.
out float exposure;

void main() {
  place = position + copyOffset;
  seenAt = toView(position);
  facing = turn * normal.xyz * bodySide;
  float value = colourKind == 0 ? 0.0 : texelFetch(field, voxel).x;
  paint = vec4(colourOfVoxel(value), hidesNoData != 0 && isnan(value) ? 0.0 : 1.0);

  vec3 outside = place + normal.xyz * (1.2 * occlusionVoxel * bodySide);
  float sky = textureLod(occlusion, (outside - occlusionOrigin) * occlusionScale, 0.0).w;
  float height = dot(place, sliceNormal);
  if (min(sliceHeights.y - height, height - sliceHeights.x) < relightDepth) sky = max(sky, 0.4);
  exposure = mix(1.0, 0.2 + 1.02 * sky / sqrt(sky * sky + 0.12), occlusionStrength);
  gl_Position = toClip(seenAt);
}
