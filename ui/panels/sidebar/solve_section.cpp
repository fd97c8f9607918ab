#include <QFileInfo>

#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

class SolveSection : public Section {
 public:
  explicit SolveSection(Workspace& space) : Section(space, "solve", tr("What to solve"), {Notice::Topic::Bulk}) {
    addRow("axis", form.segments(
                       "solvedAxis", {tr("All"), "x", "y", "z"}, [this] { return settings().axis.value_or(-1) + 1; },
                       [this](int index) {
                         edit(tr("axes"),
                              [&](Settings& next) { next.axis = index > 0 ? std::optional(index - 1) : std::nullopt; });
                       }));
    addRow("boundary", plainControl(form, binding("solved"), settingNamed("boundary")));
    addOtherSettings(Setting::Group::Problem, {"axis", "boundary"});
    Document& document = workspace.document;
    form.addRow({}, form.check(
                        "allFrames", tr("Solve the other frames while idle"),
                        [&document] { return document.solvesAllFrames(); },
                        [&document](bool on) { document.setSolvesAllFrames(on); }));
    form.showLastRowIf([&document] { return document.frameCount() > 1; });
  }

 private:
  QString summary() const override {
    QStringList words{settings().axis ? QString(axisName(*settings().axis)) : tr("all axes")};
    if (settings().boundary) words << qs(nameOf(*settings().boundary));
    if (!settings().bulkFile.empty() && !showsPores()) words << QFileInfo(qs(settings().bulkFile)).fileName();
    return words.join(", ");
  }
};

}  // namespace

Section* makeSolveSection(Workspace& workspace) { return new SolveSection(workspace); }

}  // namespace meander
