#include <map>
#include <set>

#include "core/io/bytes/byte_source.hpp"
#include "core/io/file_names.hpp"
#include "core/io/formats/format.hpp"
#include "core/io/parsing/atom_ids.hpp"
#include "core/io/series/parts.hpp"

namespace meander::io {
namespace {

bool isRegularFile(const std::string& path) {
  std::error_code error;
  return std::filesystem::is_regular_file(path, error);
}

/// What a dump's head tells of its first step; empty for any other file. It spares most series a full reading.
std::string openingOfDump(const std::string& path, const Progress& progress) {
  const auto source = unpacked(mapFile(path, progress), path);
  const std::string_view head = source->view(0, 4096, progress);
  if (kLammpsDump.recognises(head)) return std::string(head.substr(0, head.find("ITEM: NUMBER OF ATOMS")));
  return kLammpsBinary.recognises(head) ? "binary" : "";
}

/// Each processor has a region of its own, so along some axis the middle halves of their atoms do not overlap.
bool lieApart(const Frame& first, const Frame& second) {
  const auto quartiles = [](const Frame& frame, int axis) {
    std::vector<double> places;
    places.reserve(frame.atomCount());
    for (const Vec3& position : frame.positions) places.push_back(frame.cell->fraction(position, axis));
    std::ranges::sort(places);
    return std::pair(places[places.size() / 4], places[3 * places.size() / 4]);
  };
  return std::ranges::any_of(std::array{0, 1, 2}, [&](int axis) {
    const auto [a, b] = std::pair(quartiles(first, axis), quartiles(second, axis));
    return a.second < b.first || b.second < a.first;
  });
}

/// Parts have the same step and box, and no atom in common.
bool areParts(const std::string& firstPath, const std::string& secondPath, const ReadSettings& settings,
              const Progress& progress) {
  if (!isRegularFile(firstPath) || !isRegularFile(secondPath)) return false;
  try {
    const std::string opening = openingOfDump(firstPath, progress);
    if (opening.empty() || opening != openingOfDump(secondPath, progress)) return false;
    const ReadSettings columnsOnly{.columns = settings.columns};
    const auto first = openInput({firstPath}, columnsOnly, progress)->read(0, progress);
    const auto second = openInput({secondPath}, columnsOnly, progress)->read(0, progress);
    if (first->timestep != second->timestep || first->cell != second->cell || !first->cell) return false;
    if (first->atomCount() == 0 || second->atomCount() == 0) return true;
    if (std::ranges::count(first->columnNames, "id") == 0) return lieApart(*first, *second);
    const IdLookup lookup(first->ids);
    return std::ranges::none_of(second->ids, [&](std::int64_t id) { return lookup.find(id) >= 0; });
  } catch (const Error&) {
    return false;
  }
}

/// Which of the name's numbers is the processor's, if any.
std::optional<std::size_t> processorField(const NumberedName& name, const ReadSettings& settings,
                                          const Progress& progress) {
  for (std::size_t field = 0; field < name.numbers.size(); ++field) {
    const std::string& number = name.numbers[field];
    if (number.size() > 1 && number[0] == '0') continue;  // LAMMPS does not pad it.
    if (areParts(name.with(field, number), name.with(field, number == "0" ? "1" : "0"), settings, progress))
      return field;
  }
  return std::nullopt;
}

/// Parts are numbered from 0. One that is missing below the highest stays in the list, and so is reported.
Input partsLike(const NumberedName& name, std::size_t field) {
  constexpr std::size_t kLongestGap = 16;
  Input parts{name.with(field, "%"), Input::Kind::Parts};
  std::size_t count = 0;
  for (std::size_t part = 0; part <= count + kLongestGap; ++part) {
    if (isRegularFile(name.with(field, std::to_string(part)))) count = part + 1;
  }
  for (std::size_t part = 0; part < count; ++part) parts.members.push_back({name.with(field, std::to_string(part))});
  return parts;
}

}  // namespace

std::vector<Input> joinParts(const std::vector<std::string>& files, const ReadSettings& settings,
                             const Progress& progress) {
  // The first of the names that share their texts decides for all.
  std::map<std::vector<std::string>, std::optional<std::size_t>> fieldOfFamily;
  std::set<std::string> joined;
  std::vector<Input> inputs;
  for (const std::string& file : files) {
    if (joined.contains(file)) continue;
    const NumberedName name(file, NumberedName::Numbers::Digits);
    const auto [family, isNew] = fieldOfFamily.try_emplace(name.texts);
    if (isNew) family->second = processorField(name, settings, progress);
    if (family->second) {
      Input parts = partsLike(name, *family->second);
      if (std::ranges::count(parts.members, file, &Input::name) > 0) {
        for (const Input& part : parts.members) joined.insert(part.name);
        inputs.push_back(std::move(parts));
        continue;
      }
    }
    inputs.push_back({file});
  }
  return inputs;
}

}  // namespace meander::io
