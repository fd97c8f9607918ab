#include <fmt/ranges.h>

#include <map>

#include "core/io/formats/format.hpp"
#include "core/io/md/chemfiles.hpp"
#include "core/io/parsing/atom_types.hpp"
#include "core/io/parsing/rows.hpp"

namespace meander::io {
namespace {

bool opensMol2Molecule(std::string_view line) { return trimmed(line) == "@<TRIPOS>MOLECULE"; }

/// Chemfiles needs every optional column, spaces between them, a section of bonds, and atoms numbered from 1.
class Mol2Record {
 public:
  explicit Mol2Record(Cursor& cursor) : cursor_(cursor) {
    skipTo<opensMol2Molecule>(cursor);
    cursor.line("@<TRIPOS>MOLECULE");
    cursor.line("the molecule's name");
    const Words counts = splitWords(cursor.filledLine("the number of atoms"));
    const std::int64_t atoms = cursor.atomCount(counts.empty() ? std::string_view() : counts[0]);
    const std::int64_t bonds = counts.size() > 1 ? cursor.atomCount(counts[1]) : 0;
    std::string section;
    while (!cursor.atEnd() && !opensMol2Molecule(cursor.peekLine())) {
      const std::string_view line = trimmed(cursor.line({}));
      if (line.starts_with('@')) {
        section = line;
      } else if (!isBlank(line) && !line.starts_with('#')) {
        if (section == "@<TRIPOS>ATOM") addAtom(line);
        if (section == "@<TRIPOS>BOND") addBond(line);
        if (section == "@<TRIPOS>CRYSIN") setCrystal(line);
      }
    }
    if (std::ssize(numberOfId_) != atoms || bondCount_ < bonds) {
      throw CutOff(cursor.located(cursor.lineNumber(),
                                  fmt::format("{} and {} declared, but {} and {} found", counted(atoms, "atom"),
                                              counted(bonds, "bond"), numberOfId_.size(), bondCount_)));
    }
  }

  std::string text() const {
    return fmt::format("@<TRIPOS>MOLECULE\n\n{} {}\nSMALL\nUSER_CHARGES\n@<TRIPOS>ATOM\n{}@<TRIPOS>BOND\n{}{}",
                       numberOfId_.size(), bondCount_, atoms_, bonds_, crystal_);
  }

  std::int64_t spaceGroup() const { return spaceGroup_; }

 private:
  void addAtom(std::string_view line) {
    const Words words = splitWords(line);
    if (words.size() < 6) cursor_.failExpecting("an atom's id, name, x, y, z and type", line);
    if (!numberOfId_.emplace(cursor_.integer(words[0], "an id"), numberOfId_.size() + 1).second)
      cursor_.failExpecting("an id that no other atom has", words[0]);
    const auto column = [&](std::size_t place) { return place < words.size() ? words[place] : std::string_view(); };
    const double charge = toReal(column(8)).value_or(0);
    // A type such as C.ar starts with the element. Those of force fields, such as ca, do not.
    const bool isSybyl =
        words[5][0] >= 'A' && words[5][0] <= 'Z' && (words[5].size() == 1 || words[5][1] == '.' || words[5][1] >= 'a');
    atoms_ += fmt::format("{} {} {} {} {} {}. {} {} {}\n", numberOfId_.size(), words[1], cursor_.real(words[2], "x"),
                          cursor_.real(words[3], "y"), cursor_.real(words[4], "z"), isSybyl ? words[5] : "Any",
                          toInteger(column(6)).value_or(1), column(7).empty() ? "UNK" : column(7),
                          std::isfinite(charge) ? charge : 0);
  }

  void addBond(std::string_view line) {
    const Words words = splitWords(line);
    if (words.size() < 3) cursor_.failExpecting("a bond's id and its two atoms", line);
    const auto numberOf = [&](std::string_view id) {
      const auto found = numberOfId_.find(cursor_.integer(id, "an atom's id"));
      if (found == numberOfId_.end()) cursor_.failExpecting("the id of a listed atom", id);
      return found->second;
    };
    bonds_ += fmt::format("{} {} {} 1\n", ++bondCount_, numberOf(words[1]), numberOf(words[2]));
  }

  void setCrystal(std::string_view line) {
    CellParameters parameters{};
    for (double& parameter : parameters) parameter = cursor_.real(popWord(line), "a length or an angle of the cell");
    spaceGroup_ = toInteger(popWord(line)).value_or(1);
    crystal_ = fmt::format("@<TRIPOS>CRYSIN\n{}\n", fmt::join(parameters, " "));
  }

  Cursor& cursor_;
  std::map<std::int64_t, std::size_t> numberOfId_;
  std::int64_t bondCount_ = 0;
  std::int64_t spaceGroup_ = 1;
  std::string atoms_;
  std::string bonds_;
  std::string crystal_;
};

class Mol2Reader final : public FrameReader {
 public:
  using FrameReader::FrameReader;

  void skim(Cursor& cursor, std::size_t) override { const Mol2Record checked(cursor); }

  Frame parse(Cursor& cursor, std::size_t) override {
    const Mol2Record record(cursor);
    Frame frame = decodeWithChemfiles(cursor, {"MOL2", "Å", true}, {record.text()});
    assignElements(frame);
    if (record.spaceGroup() > 1) {
      frame.notices.push_back(Notice::warning(
          Notice::Topic::File, fmt::format("The file names space group {}, but only its listed atoms are read. For the "
                                           "whole crystal, save it as CIF.",
                                           record.spaceGroup())));
    }
    return frame;
  }

  bool resynchronise(Cursor& cursor) override {
    skipTo<opensMol2Molecule>(cursor);
    cursor.line("@<TRIPOS>MOLECULE");
    return skipTo<opensMol2Molecule>(cursor);
  }
};

bool looksLikeMol2(std::string_view head) { return head.find("@<TRIPOS>MOLECULE") != std::string_view::npos; }

}  // namespace

const Format kMol2{"mol2", "Tripos MOL2", "*.mol2", looksLikeMol2, makeReader<Mol2Reader>};

}  // namespace meander::io
