in vec3 place;
in vec3 seenAt;
in vec3 facing;
in vec4 paint;
in float exposure;

void main() {
  if (isSliced(place) || paint.a < 0.5) discard;
  vec3 direction = parallel != 0 ? vec3(0.0, 0.0, -1.0) : normalize(seenAt);
  vec3 normal = facing / max(length(facing), 1e-6);
  float diffuse = 0.42 + 0.50 * max(dot(normal, keyLight), 0.0) + 0.16 * abs(normal.z);
  float rim = 0.66 + 0.34 * abs(dot(normal, direction));
  float sheen = 0.14 * pow(max(dot(normal, glint), 1e-3), 36.0);
  float strength = diffuse * exposure;
  gl_FragData[0] = vec4(mix(lit(paint.rgb, rim * strength) + sheen * strength, veil.rgb, 0.6 * veil.a), 1.0);
}
