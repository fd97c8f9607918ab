// Precedes every shader. View space has x to the right, y up and the eye at the origin, looking along -z.

uniform mat3 turn;        // From scene to view directions.
uniform vec3 eye;         // In scene units, less the offset of the copy being drawn.
uniform int parallel;
uniform vec4 viewPlane;   // A pixel's ray passes through xy + zw * pixel: at unit depth, or at any in parallel.
uniform vec2 pixels;      // The viewport's size.
uniform vec2 depthRange;  // The near and the far plane.
uniform vec4 veil;        // A colour that the sample fades to, and how far.

const vec3 keyLight = vec3(-0.42, 0.57, 0.706);
const vec3 glint = vec3(-0.227, 0.309, 0.924);  // Halfway between that light and the eye.

vec3 toView(vec3 place) { return turn * (place - eye); }

// From 0 on the near plane to 1 on the far one, as VTK's own actors have it.
float windowDepth(float depth) {
  float share = (depth - depthRange.x) / (depthRange.y - depthRange.x);
  return parallel != 0 ? share : share * depthRange.y / depth;
}

// From view space. It is linear, so that a triangle may reach behind the eye.
vec4 toClip(vec3 at) {
  float w = parallel != 0 ? 1.0 : -at.z;
  vec2 pixel = (at.xy - viewPlane.xy * w) / viewPlane.zw;
  float depth = (-at.z - depthRange.x) / (depthRange.y - depthRange.x) * (parallel != 0 ? 1.0 : depthRange.y);
  return vec4(2.0 * pixel / pixels - w, 2.0 * depth - w, w);
}
