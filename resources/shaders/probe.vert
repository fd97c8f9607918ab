// A box as a strip of 14 vertices, drawn only to learn whether any of it can be seen.

uniform vec3 boxLow;
uniform vec3 boxHigh;

void main() {
  ivec3 side = (ivec3(0x287A, 0x02AF, 0x31E3) >> gl_VertexID) & 1;
  vec3 at = toView(mix(boxLow, boxHigh, vec3(side)));
  float w = parallel != 0 ? 1.0 : -at.z;
  vec2 pixel = (at.xy / w - viewPlane.xy) / viewPlane.zw;
  gl_Position = vec4(2.0 * pixel / pixels - 1.0, 2.0 * windowDepth(-at.z) - 1.0, 1.0) * w;
}
