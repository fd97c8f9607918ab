#include "ui/panels/sidebar/sidebar.hpp"

#include "ui/panels/sidebar/result_card.hpp"
#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

Message gravestOf(const Section* section) { return section->messages().value(0); }

}  // namespace

Sidebar::Sidebar(Workspace& workspace) : scroller_(new QScrollArea) {
  setObjectName("sidebar");
  auto* column = new QWidget;
  auto* stack = new QVBoxLayout(column);
  stack->setContentsMargins({});
  stack->setSpacing(0);
  const auto addGroup = [&](const QString& title, std::initializer_list<Section* (*)(Workspace&)> makers) {
    if (!title.isEmpty()) {
      QLabel* caption = plainLabel(title.toUpper(), "group");
      QFont small = font();
      small.setPointSizeF(small.pointSizeF() * 0.85);
      small.setLetterSpacing(QFont::PercentageSpacing, 108);
      caption->setFont(small);
      stack->addWidget(caption);
    }
    for (const auto make : makers) stack->addWidget(sections_.emplace_back(make(workspace)));
  };
  addGroup({}, {makeRemedySection, makeResultSection});
  addGroup(tr("Analysis"), {makeVolumeSection, makePoreSection, makeBondSection, makeJunctionSection,
                            makeElectrodeSection, makeSelectionSection, makeCropSection, makeCellSection,
                            makeMeasureSection, makeSolveSection, makeFileSection});
  addGroup(tr("Picture"),
           {makePlaneSection, makeColourSection, makeCurrentSection, makeVisibilitySection, makeAppearanceSection});
  stack->addStretch();

  scroller_->setWidget(column);
  scroller_->setWidgetResizable(true);
  scroller_->setFocusPolicy(Qt::NoFocus);
  scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroller_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  column->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(new ResultCard(workspace));
  layout->addWidget(scroller_, 1);
  setMinimumWidth(fontMetrics().horizontalAdvance('0') * 45);
  connect(&workspace, &Workspace::changed, this, &Sidebar::revealNewError);
}

int Sidebar::warningCount() const {
  int count = 0;
  for (const Section* section : sections_) {
    for (const Message& message : section->messages()) count += message.level != Message::Level::Info ? 1 : 0;
  }
  return count;
}

void Sidebar::revealWarning() {
  Section* section =
      *std::ranges::max_element(sections_, {}, [](const Section* each) { return gravestOf(each).level; });
  section->setOpen(true);
  // Once the section has been laid out.
  QTimer::singleShot(50, section, [this, section] { scroller_->ensureWidgetVisible(section, 0, 0); });
}

void Sidebar::revealNewError() {
  QString error;
  for (const Section* section : sections_) {
    if (gravestOf(section).level == Message::Level::Error) error += gravestOf(section).text;
  }
  if (std::exchange(lastError_, error) != error && !error.isEmpty()) revealWarning();
}

}  // namespace meander
