#include <QFileInfo>

#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/widgets/file_dialogs.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

class SolveSection : public Section {
 public:
  explicit SolveSection(Workspace& space) : Section(space, "solve", tr("What to solve"), {Notice::Topic::Bulk}) {
    form.addRow(tr("Axes"),
                form.segments(
                    "solvedAxis", {tr("All"), "x", "y", "z"}, [this] { return settings().axis.value_or(-1) + 1; },
                    [this](int index) {
                      edit(tr("axes"),
                           [&](Settings& next) { next.axis = index > 0 ? std::optional(index - 1) : std::nullopt; });
                    }),
                tr("The axes that are solved and exported. The one in view always comes first."));
    form.addRow(tr("Boundaries"),
                form.choice(
                    "solvedBoundary", {tr("Both"), tr("Between electrodes"), tr("Periodic")},
                    [this] { return settings().boundary ? static_cast<int>(*settings().boundary) + 1 : 0; },
                    [this](int index) {
                      edit(tr("boundaries"), [&](Settings& next) {
                        next.boundary = index > 0 ? std::optional(static_cast<Boundary>(index - 1)) : std::nullopt;
                      });
                    }),
                tr("Both: between electrodes, and in the periodic cell along each periodic axis."));
    const auto setBulk = [this](const QString& path) {
      return edit(tr("dense sample"), [&](Settings& next) { next.bulkFile = path.toStdString(); });
    };
    form.addRow(
        tr("Dense sample"),
        sideBySide({form.text(
                        "bulk", tr("none"), [this] { return qs(settings().bulkFile); }, setBulk),
                    iconButton("open", tr("Choose a dense sample"),
                               [this, setBulk] { askToOpen(this, tr("Dense sample"), setBulk); })}),
        tr("A file of the same material without pores. It is analysed by the same bond rule, and gives tau_bulk."));
    form.showLastRowIf([this] { return !showsPores(); });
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
