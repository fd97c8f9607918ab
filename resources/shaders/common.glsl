// Precedes every shader. View space has x to the right, y up and the eye at the origin, looking along -z.

uniform mat3 turn;        // From scene to view directions.
uniform vec3 eye;         // In scene units, less the offset of the copy being drawn.
uniform int parallel;
uniform vec4 viewPlane;   // A pixel's ray passes through xy + zw * pixel: at unit depth, or at any in parallel.
uniform vec2 pixels;      // The viewport's size.
uniform vec2 depthRange;  // The near and the far plane.
uniform vec4 ghost;       // The background, and how far a ghost stands out from it; 0 for other atoms.
uniform float leastDepth; // Of the depth buffer: above 0 for a backdrop.
uniform vec4 veil;        // A colour that the sample fades to, and how far.

const vec3 keyLight = vec3(-0.42, 0.57, 0.706);
const vec3 glint = vec3(-0.227, 0.309, 0.924);  // Halfway between that light and the eye.

vec3 toView(vec3 place) { return turn * (place - eye); }

// From 0 on the near plane to 1 on the far one, as VTK's own actors have it.
float windowDepth(float depth) {
  float share = (depth - depthRange.x) / (depthRange.y - depthRange.x);
  return mix(leastDepth, 1.0, parallel != 0 ? share : share * depthRange.y / depth);
}

// A colour in light of that strength. Dimmed evenly, yellow would be olive, and be read as a green further down the
// scale. So it keeps more of its brightness, and leans towards gold.
vec3 lit(vec3 colour, float strength) {
  float yellow = clamp(1.35 * (min(colour.r, colour.g) - colour.b), 0.0, 1.0);
  float warm = smoothstep(0.8, 1.05, colour.r / max(colour.g, 0.01));
  vec3 powers = mix(vec3(1.0), vec3(0.34, 0.34 + 0.14 * warm, 1.0), yellow);
  return colour * pow(vec3(max(strength, 1e-3)), powers);
}

// From view space. It is linear, so that a triangle may reach behind the eye.
vec4 toClip(vec3 at) {
  float w = parallel != 0 ? 1.0 : -at.z;
  vec2 pixel = (at.xy - viewPlane.xy * w) / viewPlane.zw;
  float depth = (-at.z - depthRange.x) / (depthRange.y - depthRange.x) * (parallel != 0 ? 1.0 : depthRange.y);
  return vec4(2.0 * pixel / pixels - w, 2.0 * depth - w, w);
}
