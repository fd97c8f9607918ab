uniform mat3 face;  // A parallelogram's corner, and its two sides.

out vec3 place;

void main() {
  place = face * vec3(1, gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = toClip(toView(place));
}
