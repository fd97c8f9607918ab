flat out vec4 sphere;  // In view space, with its radius.
flat out vec3 colour;

void main() {
  Atom atom = fetchAtom(gl_VertexID / verticesEach);
  vec3 centre = toView(atom.place);
  sphere = vec4(centre, visibleRadius(centre, atom.radius));
  colour = colourOf(atom);
  lightAt(atom.place);
  coverSphere(centre, sphere.w);
  if (!isShown(atom)) dropSprite();
}
