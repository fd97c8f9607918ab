#include "ui/panels/sidebar/sections.hpp"

namespace meander {
namespace {

/// The doubts about a sample that a button can remove. They come first, since each may spoil every result.
class RemedySection : public Section {
 public:
  explicit RemedySection(Workspace& space) : Section(space, "remedies", tr("To decide"), {}, true) {}

 private:
  bool applies() const override { return false; }
  bool waitsForRows() const override { return false; }
  bool concerns(const Notice& notice) const override { return !notice.remedies.empty(); }
};

}  // namespace

Section* makeRemedySection(Workspace& workspace) { return new RemedySection(workspace); }

}  // namespace meander
