// With the *_settings.cpp files, every setting. A new one goes at the end, since the order is that of the keys in JSON.
#include "core/model/catalogue/setting_kinds.hpp"
#include "core/model/label_ranges.hpp"
#include "core/model/units.hpp"

namespace meander {
namespace {

using namespace setting_kinds;
using enum Setting::Group;

template <auto member>
constexpr auto ofRead = field<&Settings::read, member>;
template <auto member>
constexpr auto ofSample = field<&Settings::sample, member>;
template <auto member>
constexpr auto ofBonds = field<&Settings::bonds, member>;
template <auto member>
constexpr auto ofElectrodes = field<&Settings::electrodes, member>;
template <auto member>
constexpr auto ofPores = field<&Settings::pores, member>;

/// Given elements add to those of a project, since each concerns one type.
Setting elementSetting() {
  const auto format = [](const auto& entry) { return fmt::format("{}={}", entry.first, entry.second); };
  const auto parse = [](const Words& words, Settings& settings) {
    for (const std::string& word : words) {
      const auto [type, symbol] = elementValue(word);
      settings.read.elements[type] = symbol;
    }
  };
  return {.about = {"element", "TYPE=SYMBOL", Reading, kFilesOfAtoms, "Elements",
                    "A type's chemical element. Repeatable.", "the file's, or a guess"},
          .members = {memberAt("elements", ofRead<&ReadSettings::elements>, wordForEach(format))},
          .parse = parse};
}

/// A word for their kind, or two heights.
Setting electrodeSetting() {
  const Setting kinds =
      choice<ElectrodeKind>({"electrode-kind", "", Electrodes, kAtoms}, ofElectrodes<&ElectrodeSettings::kind>,
                            kElectrodeKindNames, {"Slabs", "Walls"});
  Setting setting = single(
      {"electrodes", "slabs|walls|LO,HI", Electrodes, kAtoms, "Electrodes",
       "The outermost slabs of atoms, the cell's two faces as walls, or the atoms at or below a first height and those "
       "at or above a second.",
       "walls where spheres touch both fixed faces, else slabs"},
      ofElectrodes<&ElectrodeSettings::heights>, heightsValue,
      [](const auto& heights) { return fmt::to_string(fmt::join(*heights, ",")); });
  setting.members.push_back(kinds.members.front());
  setting.parse = [kinds, heights = setting](const Words& words, Settings& settings) {
    heights.set({}, settings);
    const bool isWord = words.back().find_first_of("0123456789,") == std::string::npos;
    (isWord ? kinds : heights).parse(words, settings);
  };
  return setting;
}

std::vector<Setting> settingsOfAtoms() {
  return {
      text({"input-format", "NAME", Reading, kEverything, "Format", "The file's format.", "recognised by content"},
           ofRead<&ReadSettings::format>),
      list({"columns", "A,B,...", Reading, kFilesOfAtoms, "Columns",
            "A name for each column, such as id,type,x,y,z, for a file that gives none.", "the file's"},
           ofRead<&ReadSettings::columns>, nameValues, namesText),
      text({"atom-style", "STYLE", Reading, kFilesOfAtoms, "Atom style", "The atom style of a LAMMPS data file.",
            "the file's hint, or a guess"},
           ofRead<&ReadSettings::atomStyle>),
      elementSetting(),
      list({"types", "A,B", Selection, kFilesOfAtoms, "Types",
            "Only atoms of these types, type labels or elements take part.", "all"},
           ofSample<&SampleSettings::types>, nameValues, namesText),
      repeated({"where", "CONDITION", Selection, kFilesOfAtoms, "Where",
                "Only atoms that meet this condition take part, such as c_pe < -3 and z > 10. Compare any column with "
                "<, <=, >, >=, == or !=, and join comparisons with and, or and brackets.",
                "all"},
               "where", ofSample<&SampleSettings::where>, std::identity(), std::identity()),
      single({"cell", "A,B,C[,AL,BE,GA]", Setting::Group::Cell, kEverything, "Cell",
              "The cell's edge lengths, and its angles in degrees.", "the file's, else the bounding box"},
             ofSample<&SampleSettings::cell>, cellValue,
             [](const auto& cell) { return fmt::to_string(fmt::join(*cell, ",")); }),
      single({"periodic", "xyz|xy|...|none", Setting::Group::Cell, kEverything, "Periodic",
              "The periodic axes, along which bonds and pores go on across the cell's faces.", "the file's"},
             ofSample<&SampleSettings::periodic>, periodicValue, [](const auto& axes) { return periodicText(*axes); }),
      choice<BondRule>(
          {"bonds", "", Bonds, kAtoms, "Join by",
           "Atoms are joined within a cutoff, by the file's own bonds, where their spheres touch, by their "
           "covalent radii, or by hydrogen bonds.",
           "the rule that a given cutoff, gap, tolerance or angle belongs to, else the one that suits the atoms"},
          ofBonds<&BondSettings::rule>, kBondRuleNames,
          {"Cutoff", "The file's bonds", "Contacts", "Covalent radii", "Hydrogen bonds"}),
      orForSome(number({"cutoff", "R|A-B=R", Bonds, kAtoms, "Cutoff",
                        "Atoms at most this far apart are joined. It may be given for each pair of types; with those "
                        "alone, other pairs do not bond.",
                        "the first minimum of g(r)"},
                       ofBonds<&BondSettings::cutoff>, requirePositive, "the cutoff"),
                "pair_cutoffs", ofBonds<&BondSettings::pairCutoffs>, pairValue, pairText),
      number({"gap", "G", Bonds, kAtoms, "Gap", "How far apart two spheres may be and still touch.", "0"},
             ofBonds<&BondSettings::gap>, requireNotNegative, "the gap"),
      number({"bond-tolerance", "T", Bonds, kAtoms, "Tolerance",
              "Two atoms are bonded up to this much farther apart than the sum of their covalent radii.", "0.45 Å"},
             ofBonds<&BondSettings::tolerance>, requireNotNegative, "the bond tolerance"),
      choice<Weight>(
          {"weight", "", Bonds, kAtoms, "Conductance", "How well each bond conducts.", "the same for every bond"},
          ofBonds<&BondSettings::weight>, kWeightNames,
          {"The same for every bond", "1 / bond length", "Contact diameter"}),
      repeated({"pair-factor", "A-B=F", Bonds, kAtoms, "Pair factors",
                "Multiplies the conductance of the bonds between two types; 0 removes them. Repeatable.", "1"},
               "pair_factors", ofBonds<&BondSettings::pairFactors>, pairValue, pairText)};
}

std::vector<Setting> settingsOfProblem() {
  return {
      insteadOf(ofElectrodes<&ElectrodeSettings::heights>,
                number({"slab", "W", Electrodes, kAtoms, "Slab", "Each electrode's thickness.",
                        "the cutoff or, under other rules, the longest bond"},
                       ofElectrodes<&ElectrodeSettings::slab>, requirePositive, "the slab")),
      electrodeSetting(),
      choice<int>({"axis", "", Problem, kEverything, "Axes", "The directions of the current that are solved.", "all"},
                  field<&Settings::axis>, std::array<std::string_view, 3>{"x", "y", "z"}, {"x", "y", "z"},
                  {{"all", "All"}}),
      choice<Boundary>({"boundary", "", Problem, kEverything, "Boundaries",
                        "The current runs between two electrodes, or through the periodic cell.",
                        "both, the periodic cell only along periodic axes"},
                       field<&Settings::boundary>, kBoundaryNames, {"Between electrodes", "Periodic"},
                       {{"both", "Both"}}),
      file({"bulk", "FILE", Problem, kAtoms, "Dense sample",
            "A file of the same material without pores. It is analysed by the same bond rule, and gives tau_bulk.",
            "none"},
           field<&Settings::bulkFile>)};
}

std::vector<Setting> settingsOfPores() {
  return {
      choice<Phase>(
          {"phase", "", Pores, kEverything, "Phase",
           "What conducts: the atoms, the pores between them, or the density of the atoms averaged over all frames.",
           "pores for a volume, else atoms"},
          field<&Settings::phase>, kPhaseNames, {"Atoms", "Pores", "Density over the run"}),
      number({"probe", "R", Pores, kPores, "Probe radius", "The radius of the sphere that moves through the pores.",
              "by where the radii come from; 0 for a volume"},
             ofPores<&PoreSettings::probe>, requireNotNegative, "the probe's radius"),
      insteadOf(ofPores<&PoreSettings::spacing>,
                number({"voxel", "H", Pores, kPores, "Voxel", "A voxel's edge.",
                        "fine enough for 1% in τ; for a volume, the file's, else 1"},
                       ofPores<&PoreSettings::voxel>, requirePositive, "the voxel size")),
      insteadOf(ofPores<&PoreSettings::voxel>,
                single({"spacing", "X,Y,Z", Pores, kVolumes, "Spacing",
                        "The edges of a volume's voxels along x, y and z. Only their ratios change τ.", "the file's"},
                       ofPores<&PoreSettings::spacing>, lengthsValue,
                       [](const auto& edges) { return fmt::format("{},{},{}", edges->x, edges->y, edges->z); })),
      orForSome(number({"radius", "R|A=R", Pores, Subjects(kAtoms | kPoresBetweenAtoms), "Atom radius",
                        "The radius of the atoms: around the pores, in a junction's gap, and for contacts where the "
                        "file has no radii. It may also be given for each type, type label or element.",
                        "the file's; else, for pores, the element's"},
                       ofPores<&PoreSettings::radius>, requireNotNegative, "the radius"),
                "type_radii", ofPores<&PoreSettings::typeRadii>, typeValue, typeText),
      choice<RadiusTable>(
          {"radii", "", Pores, kPoresBetweenAtoms, "Radii", "The table of the elements' van der Waals radii.",
           "Bondi's, completed by Mantina's and Alvarez's"},
          ofPores<&PoreSettings::radiusTable>, kRadiusTableNames, {"Bondi, Mantina, Alvarez", "CCDC, as in Zeo++"})};
}

std::vector<Setting> settingsOfFiles() {
  return {
      list({"labels", "A,B,LO:HI", Reading, kVolumes, "Labels",
            "The values of a volume that conduct, such as 1,3 or 128:255. A range includes its ends, and may lack one.",
            "all but 0"},
           ofRead<&ReadSettings::labels>, parseLabelRanges, labelRangesText),
      single({"length-unit", "UNIT", Reading, kEverything, "Length unit",
              "Names the unit of the file's lengths, for radii and densities: angstrom, pm, nm, um, mm, cm, m or bohr. "
              "It converts nothing.",
              "the file's"},
             ofRead<&ReadSettings::lengthUnit>, lengthUnitNamed, std::identity()),
      file({"topology", "FILE", Reading, kFilesOfAtoms, "Topology",
            "A structure, or a PSF, TPR or Amber topology, that names a trajectory's atoms. With none, all atoms are "
            "of one type.",
            "the file's own, or one beside it"},
           ofRead<&ReadSettings::topology>, {{kNoTopology, "None"}}),
      single({"shape", "X,Y,Z", Reading, kVolumes, "Voxels",
              "How many voxels a raw file has along x, y and z, such as 512,512,300.", ""},
             ofRead<&ReadSettings::shape>, integerValues,
             [](const auto& counts) { return fmt::to_string(fmt::join(counts, ",")); }),
      text({"dtype", "TYPE", Reading, kVolumes, "Voxel type",
            "How a raw file stores a voxel, by NumPy's names: uint8, float32 or >u2, for instance.", ""},
           ofRead<&ReadSettings::dtype>),
      text({"dataset", "NAME", Reading, kVolumes, "Array",
            "The array to read from an HDF5, MATLAB, .npz or VTK file that holds several.", "the only one"},
           ofRead<&ReadSettings::dataset>)};
}

}  // namespace

std::span<const Setting> settingCatalogue() {
  static const std::vector<Setting> catalogue = [] {
    std::vector<Setting> all;
    for (const auto part : {settingsOfAtoms, settingsOfProblem, settingsOfPores, settingsOfFiles, settingsOfScans,
                            settingsOfContacts, settingsOfRuns})
      std::ranges::move(part(), std::back_inserter(all));
    return all;
  }();
  return catalogue;
}

}  // namespace meander
