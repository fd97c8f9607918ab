#include "core/io/formats/atom_styles.hpp"

#include "core/io/trajectory.hpp"

namespace meander::io {

std::span<const AtomStyle> atomStyles() {
  static constexpr AtomStyle kStyles[] = {
      {"atomic", "id type x y z"},
      {"charge", "id type q x y z"},
      {"molecular", "id mol type x y z"},
      {"bond", "id mol type x y z"},
      {"angle", "id mol type x y z"},
      {"full", "id mol type q x y z"},
      {"sphere", "id type diameter density x y z"},
      {"granular", "id type diameter density x y z"},
      {"bpm/sphere", "id mol type diameter density x y z"},
      {"ellipsoid", "id type ellipsoidflag density x y z"},
      {"body", "id type bodyflag mass x y z"},
      {"peri", "id type volume density x y z"},
      {"dipole", "id type q x y z mux muy muz"},
      {"spin", "id type x y z spx spy spz sp"},
      {"line", "id mol type lineflag density x y z"},
      {"tri", "id mol type triangleflag density x y z"},
      {"electron", "id type q espin eradius x y z"},
      {"dpd", "id type theta x y z"},
      {"edpd", "id type edpd_temp edpd_cv x y z"},
      {"mdpd", "id type rho x y z"},
      {"sph", "id type rho esph cv x y z"},
      {"smd", "id type mol volume mass kradius cradius x0 y0 z0 x y z"},
      {"template", "id type mol template_index template_atom x y z"},
      {"hybrid", "id type x y z"},
  };
  return kStyles;
}

const AtomStyle* findAtomStyle(std::string_view name) {
  for (const AtomStyle& style : atomStyles()) {
    if (name.starts_with(style.name) && (name == style.name || name[style.name.size()] == '/')) return &style;
  }
  return nullptr;
}

}  // namespace meander::io

std::vector<std::string> meander::atomStyleNames() {
  std::vector<std::string> names;
  for (const io::AtomStyle& style : io::atomStyles()) names.emplace_back(style.name);
  return names;
}
