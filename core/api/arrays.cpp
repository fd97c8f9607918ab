#include "core/api/arrays.hpp"

#include "core/io/overrides.hpp"
#include "core/io/parsing/atom_types.hpp"
#include "core/io/parsing/voxels.hpp"

namespace meander {

Frame frameOfAtoms(Frame atoms, Labels types, const ReadSettings& read) {
  io::validateOverrides(read);
  atoms.lengthUnit = read.lengthUnit;  // Telling elements may take distances.
  if (types.size() > 0) {
    io::setTypes(atoms, std::move(types));
    io::assignElements(atoms);
  }
  io::applyOverrides(atoms, read);
  return atoms;
}

Frame frameOfVoxels(std::string name, const Triple<int>& counts, std::span<const std::uint8_t> labels,
                    const ReadSettings& read) {
  io::validateOverrides(read);
  Volume volume{counts};
  volume.open.resize(labels.size());
  io::Segmenter segmenter({}, read.labels);
  segmenter.classify(reinterpret_cast<const char*>(labels.data()), labels.size(), volume.open.data());
  Frame frame = io::volumeFrame(std::move(volume), segmenter);
  frame.file = std::move(name);
  io::applyOverrides(frame, read);
  return frame;
}

}  // namespace meander
