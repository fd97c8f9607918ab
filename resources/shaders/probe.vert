// A box as a strip of 14 vertices, drawn only to learn whether any of it can be seen.

uniform vec3 boxLow;
uniform vec3 boxHigh;

void main() {
  ivec3 side = (ivec3(0x287A, 0x02AF, 0x31E3) >> gl_VertexID) & 1;
  gl_Position = toClip(toView(mix(boxLow, boxHigh, vec3(side))));
}
