uniform float leastSky;  // Atoms that see less of the sky are left out.

flat out vec4 sphere;  // In view space, with its radius.
flat out vec3 colour;

void main() {
  Atom atom = fetchAtom(gl_VertexID / verticesEach);
  vec3 centre = toView(atom.place);
  sphere = vec4(centre, visibleRadius(centre, atom.radius));
  colour = colourOf(atom);
  float sky = lightAt(atom.place);
  coverSphere(centre, sphere.w, 0.7 * sphere.w);
  if (!isShown(atom) || sky < leastSky) dropSprite();
}
