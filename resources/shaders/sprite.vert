// Precedes the vertex shaders of atoms and bonds, which pull all that they need from buffers by gl_VertexID.

uniform int verticesEach;  // 1 for a point; 6 for two triangles, where a point would be too large.

uniform samplerBuffer atoms;    // By slot: the place, and a radius that is negative to take the type's.
uniform isamplerBuffer tags;    // By slot: the atom and its type.
uniform samplerBuffer types;    // The colour, and a radius that is negative for a hidden type.
uniform usamplerBuffer states;  // By atom: 0 hidden, 1 shown, 2 highlighted.

uniform int hasStates;
uniform int fadesNoData;  // The atoms without a value are then drawn only as the ghost, and the others never.
uniform float ownRadiusScale;

uniform vec3 highlightColour;

flat out vec4 light;  // The direction of the open sky in view space, and the brightness.
flat out float roundness;

struct Atom {
  vec3 place;
  float radius;
  int number;
  vec3 typeColour;
  uint state;
};

Atom fetchAtom(int slot) {
  vec4 record = texelFetch(atoms, slot);
  ivec2 tag = texelFetch(tags, slot).xy;
  vec4 type = texelFetch(types, tag.y);
  uint state = 1u;
  if (hasStates != 0) state = texelFetch(states, tag.x).x;
  return Atom(record.xyz, record.w < 0.0 ? type.w : record.w * ownRadiusScale, tag.x, type.rgb,
              type.w < 0.0 ? 0u : state);
}

bool isShown(Atom atom) {
  if (fadesNoData != 0 && isnan(texelFetch(field, atom.number).x) != (ghost.a > 0.0)) return false;
  float height = dot(atom.place + copyOffset, sliceNormal);
  return atom.state != 0u && height >= sliceHeights.x && height <= sliceHeights.y;
}

vec3 colourOf(Atom atom) {
  vec3 colour = veiled(colourKind == 0 ? atom.typeColour : colourOfValue(texelFetch(field, atom.number).x));
  return atom.state == 2u ? mix(colour, highlightColour, 0.8) : colour;
}

// Returns the share of the sky that is seen from there.
float lightAt(vec3 place) {
  place += copyOffset;
  vec4 voxel = textureLod(occlusion, (place - occlusionOrigin) * occlusionScale, 0.0);
  vec3 sky = voxel.xyz * 2.0 - 1.0;
  float height = dot(place, sliceNormal);
  if (min(sliceHeights.y - height, height - sliceHeights.x) < relightDepth) voxel.w = max(voxel.w, 0.4);
  float exposure = 1.45 * voxel.w / sqrt(voxel.w * voxel.w + 0.16);
  sky = turn * sky / max(length(sky), 0.35);
  // Ligaments darken towards their outlines and with distance, which parts each from the ones behind it.
  exposure *= 1.0 - 0.5 * length(sky) * (1.0 - smoothstep(-0.15, 0.65, sky.z));
  exposure *= mix(1.25, 0.65, (-toView(place - copyOffset).z - depthRange.x) / (depthRange.y - depthRange.x));
  light = vec4(sky * occlusionStrength, mix(1.0, exposure, occlusionStrength));
  return voxel.w;
}

void dropSprite() {
  gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  gl_PointSize = 1.0;
}

// Covers a sphere in view space with a square, at the depth of its nearest point.
// A draft's square lies `bulge` before the centre instead.
void coverSphere(vec3 centre, float radius, float bulge) {
  float depth = -centre.z;
  float front = depth - radius;
  vec2 onPlane = parallel != 0 ? centre.xy : centre.xy / depth;
  float reach = parallel != 0 ? radius : radius * length(centre) / (depth * front);
  vec2 middle = (onPlane - viewPlane.xy) / viewPlane.zw;
  float halfSide = reach / viewPlane.z + 0.1;
  if (front <= depthRange.x || any(greaterThan(abs(middle - 0.5 * pixels), 0.5 * pixels + halfSide))) {
    dropSprite();
    return;
  }
  if (verticesEach == 1) {
    // A point whose centre is off the viewport would be clipped whole. Moved in, it still covers what is seen.
    middle = clamp(middle, vec2(0.01), pixels - 0.01);
  } else {
    int corner = gl_VertexID % 6;
    middle += halfSide * vec2(corner % 2 == 0 ? -1.0 : 1.0, corner == 2 || corner > 3 ? 1.0 : -1.0);
  }
#ifdef DRAFT
  front = depth - bulge;
#endif
  gl_Position = vec4(2.0 * middle / pixels - 1.0, 2.0 * windowDepth(front) - 1.0, 1.0);
  gl_PointSize = max(2.0 * halfSide, 1.0);
}

// Never under a pixel wide, so that what is far away does not dissolve. What spans only a few pixels is shaded flatter,
// or a lattice would shimmer.
float visibleRadius(vec3 centre, float radius) {
  float pixel = viewPlane.z * (parallel != 0 ? 1.0 : -centre.z);
  roundness = clamp(0.3 * radius / pixel - 0.2, 0.1, 1.0);
  return max(radius, 0.55 * pixel);
}
