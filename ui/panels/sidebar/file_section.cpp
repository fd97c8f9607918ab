#include "ui/panels/sidebar/read_options.hpp"
#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

class FileSection : public Section {
 public:
  explicit FileSection(Workspace& space) : Section(space, "file", tr("File"), {Notice::Topic::File}) {
    addFact(tr("Path"), [this] { return qs(workspace.document.path()); });
    addFact(tr("Holds"), [this] {
      return showsVolume() ? tr("%1 voxels").arg(sizeText(structure()->frame->image->counts))
                           : joinWords(structure()->frame->columnNames);
    });
    addFact(tr("Lengths"),
            [this] { return unitSuffix().isEmpty() ? tr("in the file's own unit") : tr("in%1").arg(unitSuffix()); });
    addReadOptions(form, binding("read"),
                   [this] { return structure() != nullptr ? structure()->format : std::string(); });
  }

 private:
  QString summary() const override { return qs(structure()->format); }

  void addFact(const QString& label, const std::function<QString()>& fact) {
    QLabel* value = plainLabel();
    value->setWordWrap(true);
    value->setMinimumWidth(1);
    value->setContentsMargins(0, 4, 0, 4);
    value->setTextInteractionFlags(Qt::TextSelectableByMouse);
    form.onRefresh([this, value, fact] { value->setText(structure() != nullptr ? fact() : QString()); });
    form.addRow(label, value);
  }
};

}  // namespace

Section* makeFileSection(Workspace& workspace) { return new FileSection(workspace); }

}  // namespace meander
