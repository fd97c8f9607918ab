// Precedes the fragment shaders of atoms and bonds, which cast a ray through each pixel of their square.

#if __VERSION__ >= 420 && !defined(DRAFT)
// The square lies in front of what it shows, so a card may reject hidden pixels before it shades them.
layout(depth_greater) out float gl_FragDepth;
#endif

flat in vec4 light;
flat in float roundness;

// A draft keeps its square's depth, which lets any renderer skip the pixels that are hidden.
void writeDepth(float depth) {
#ifndef DRAFT
  gl_FragDepth = windowDepth(depth);
#endif
}

// Gives the ray's direction, and its point nearest to `centre` as seen from there, which keeps floats precise.
void castRay(vec3 centre, out vec3 direction, out vec3 nearest) {
  vec2 onPlane = viewPlane.xy + viewPlane.zw * gl_FragCoord.xy;
  direction = parallel != 0 ? vec3(0.0, 0.0, -1.0) : normalize(vec3(onPlane, -1.0));
  vec3 origin = (parallel != 0 ? vec3(onPlane, 0.0) : vec3(0.0)) - centre;
  nearest = origin - direction * dot(origin, direction);
}

// Lights each sphere, and with the direction of the open sky the surface that the spheres make together.
vec4 shade(vec3 colour, vec3 normal, vec3 direction) {
  normal = mix(-0.8 * direction, normal, roundness);
  vec3 surface = normalize(normal + 0.95 * light.xyz);
  float facing = max(-dot(normal, direction), 0.0);
  float diffuse = 0.40 + 0.56 * max(dot(surface, keyLight), 0.0) + 0.16 * max(surface.z, 0.0);
  float rim = 0.62 + 0.38 * facing;
  float gloss = max(dot(normal, glint), 0.0);
  gloss *= gloss;
  gloss *= gloss;
  gloss *= gloss;
  float sheen = 0.05 * gloss;
  gloss *= gloss;
  sheen += 0.17 * gloss * gloss;
  if (ghost.a > 0.0) {
    // Matt, and drawn towards slate, so that neither white nor black atoms vanish.
    vec3 muted = mix(colour, vec3(0.46, 0.52, 0.62), 0.55) * (0.12 + 1.0 * diffuse * rim);
    return vec4(mix(ghost.rgb, muted, ghost.a * (1.0 - veil.a)), 1.0);
  }
  float strength = diffuse * light.w;
  return vec4(mix(lit(colour, rim * strength) + sheen * strength, veil.rgb, 0.6 * veil.a), 1.0);
}
