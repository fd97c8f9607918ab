// Precedes every shader. View space has x to the right, y up and the eye at the origin, looking along -z.

uniform mat3 turn;        // From scene to view directions.
uniform vec3 eye;         // In scene units, less the offset of the copy being drawn.
uniform int parallel;
uniform vec4 viewPlane;   // A pixel's ray passes through xy + zw * pixel: at unit depth, or at any in parallel.
uniform vec2 pixels;      // The viewport's size.
uniform vec2 depthRange;  // The near and the far plane.
uniform vec4 veil;        // A colour that the sample fades to, and how far.

vec3 toView(vec3 place) { return turn * (place - eye); }

// From 0 on the near plane to 1 on the far one, as VTK's own actors have it.
float windowDepth(float depth) {
  float share = (depth - depthRange.x) / (depthRange.y - depthRange.x);
  return parallel != 0 ? share : share * depthRange.y / depth;
}
