uniform isamplerBuffer bonds;  // Two slots, the packed shift of the second, and the edge.
uniform mat3 cellVectors;
uniform vec2 bondRadii;  // Plain, and for the strongest current.

uniform int hasCurrents;
uniform samplerBuffer currents;  // By edge.
uniform samplerBuffer currentPalette;
uniform vec3 currentScale;

flat out vec4 middle;  // In view space, with the radius.
flat out vec4 axis;    // Of unit length, with half the bond's length.
flat out vec3 firstColour;
flat out vec3 secondColour;

// How much of a bond's axis an atom hides.
float buried(Atom atom, float radius) { return sqrt(max(atom.radius * atom.radius - radius * radius, 0.0)); }

void main() {
  ivec4 bond = texelFetch(bonds, gl_VertexID / verticesEach);
  Atom first = fetchAtom(bond.x);
  Atom second = fetchAtom(bond.y);
  ivec3 shift = ((ivec3(bond.z) >> ivec3(0, 10, 20)) & 1023) - 512;
  bool crossesFace = shift != ivec3(0);
  second.place += cellVectors * vec3(shift);
  bool shown = isShown(first) && isShown(second);

  float radius = bondRadii.x;
  if (hasCurrents != 0) {
    float current = texelFetch(currents, bond.w).x;
    float strength = scaleFraction(currentScale, abs(current));
    shown = shown && !isnan(current);
    radius = bondRadii.y * mix(0.06, 1.0, currentScale.z > 0.5 ? strength * strength * strength : sqrt(strength));
    firstColour = texelFetch(currentPalette, clamp(int(strength * 255.0 + 0.5), 0, 255)).rgb;
    secondColour = firstColour;
  } else {
    firstColour = colourOf(first);
    secondColour = crossesFace ? firstColour : colourOf(second);
  }

  float span = max(distance(first.place, second.place), 1e-12);
  vec3 direction = (second.place - first.place) / span;
  float start = buried(first, radius);
  float end = span - buried(second, radius);
  if (crossesFace) end = 0.5 * (start + end);
  vec3 place = first.place + direction * (0.5 * (start + end));
  vec3 centre = toView(place);
  middle = vec4(centre, visibleRadius(centre, radius));
  axis = vec4(turn * direction, 0.5 * (end - start));
  lightAt(place);
  coverSphere(centre, axis.w + middle.w, 0.7 * middle.w);
  // A stub that would barely leave its atom only roughens the face of the cell.
  if (!shown || end <= start + (crossesFace ? min(radius, 0.5 * start) : 0.0)) dropSprite();
}
