#include "core/io/formats/atom_styles.hpp"

#include "core/io/parsing/text.hpp"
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
      {"template", "id mol template_index template_atom type x y z", "id type mol template_index template_atom x y z"},
      {"dielectric", "id mol type q x y z mux muy muz area ed em epsilon curvature",
       "id type q x y z mux muy muz area ed em epsilon curvature"},
      {"amoeba", "id mol type q x y z"},
      {"apip", "id type x y z"},
      {"oxdna", "id type x y z"},
      {"meso", "id type rho esph cv x y z"},
      {"rheo", "id type status rho x y z"},
      {"rheo/thermal", "id type status rho energy x y z"},
      {"tdpd", "id type x y z"},
      {"wavepacket", "id type q espin eradius etag cs_re cs_im x y z"},
      {"hybrid", "id type x y z"},
  };
  return kStyles;
}

const AtomStyle* findAtomStyle(std::string_view command) {
  std::string name = lowercase(popWord(command));
  for (const char* accelerator : {"/kk", "/omp", "/gpu", "/cuda", "/intel", "/opt"})
    name = name.substr(0, name.find(accelerator));
  const auto style = std::ranges::find(atomStyles(), name, &AtomStyle::name);
  return style != atomStyles().end() ? &*style : nullptr;
}

void addSubStyleColumns(const AtomStyle& style, std::vector<std::string>& columns) {
  // LAMMPS keeps a particle's mass and its density in one field.
  const auto field = [](std::string_view column) { return column == "mass" ? "density" : column; };
  for (const std::string_view column : splitWords(style.columns)) {
    if (std::ranges::count(columns, field(column), field) == 0) columns.emplace_back(column);
  }
}

}  // namespace meander::io

std::vector<std::string> meander::atomStyleNames() {
  std::vector<std::string> names;
  for (const io::AtomStyle& style : io::atomStyles()) names.emplace_back(style.name);
  return names;
}
