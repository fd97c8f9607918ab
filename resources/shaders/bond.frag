flat in vec4 middle;
flat in vec4 axis;
flat in vec3 firstColour;
flat in vec3 secondColour;

// A cylinder with round ends, in units of its radius.
void main() {
  vec3 direction, nearest;
  castRay(middle.xyz, direction, nearest);
  nearest /= middle.w;
  float halfLength = axis.w / middle.w;

  float slope = dot(direction, axis.xyz);
  vec3 across = direction - axis.xyz * slope;
  vec3 aside = nearest - axis.xyz * dot(nearest, axis.xyz);
  float a = dot(across, across);
  float b = dot(across, aside);
  float discriminant = b * b - a * (dot(aside, aside) - 1.0);
  if (discriminant < 0.0) discard;
  // Seen end on, the ray meets the near end.
  float along = -slope * halfLength;
  if (a > 1e-6) along = dot(nearest, axis.xyz) + slope * (-b - sqrt(discriminant)) / a;

  // The sphere about the axis's nearest point touches the surface where the ray does, on the side or on an end.
  along = clamp(along, -halfLength, halfLength);
  vec3 fromAxis = nearest - axis.xyz * along;
  fromAxis -= direction * dot(fromAxis, direction);
  float halfChordSquared = 1.0 - dot(fromAxis, fromAxis);
  if (halfChordSquared < -1e-3) discard;
  vec3 normal = fromAxis - direction * sqrt(max(halfChordSquared, 0.0));
  writeDepth(-(middle.z + middle.w * (axis.z * along + normal.z)));
  gl_FragData[0] = shade(along < 0.0 ? firstColour : secondColour, normal, direction);
}
