flat in vec4 sphere;
flat in vec3 colour;

void main() {
  vec3 direction, nearest;
  castRay(sphere.xyz, direction, nearest);
  float halfChordSquared = sphere.w * sphere.w - dot(nearest, nearest);
  if (halfChordSquared < 0.0) discard;
  vec3 hit = nearest - direction * sqrt(halfChordSquared);
  writeDepth(-(sphere.z + hit.z));
  gl_FragData[0] = shade(colour, hit / sphere.w, direction);
}
