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
  Section* warnings = sections_.emplace_back(makeRemedySection(workspace, sections_));
  warnings->onOpening([this] { scroller_->ensureVisible(0, 0); });
  stack->addWidget(warnings);
  tabs_ = new Segments("sidebarTab", {tr("Analysis"), tr("More settings"), tr("Picture")},
                       std::bind_front(&Sidebar::showGroup, this));
  tabs_->setProperty("tabs", true);
  stack->addWidget(tabs_);
  stack->addWidget(
      makeGroup(workspace, {makeResultSection, makeMeasureSection, makeDensitySection, makeSelectionSection,
                            makeRunSection, makeVolumeSection, makePoreSection, makeBondSection}));
  stack->addWidget(makeGroup(workspace, {makeElectrodeSection, makeJunctionSection, makeRadiusSection, makeCropSection,
                                         makeCellSection, makeUnitSection, makeSolveSection, makeFileSection}));
  stack->addWidget(makeGroup(workspace, {makePlaneSection, makeColourSection, makeCurrentSection, makeVisibilitySection,
                                         makeAppearanceSection}));
  showGroup(0);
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

QWidget* Sidebar::makeGroup(Workspace& workspace, std::initializer_list<Maker> makers) {
  const auto index = static_cast<int>(groups_.size());
  QWidget* group = groups_.emplace_back(new QWidget);
  group->setObjectName(QString("sidebarTab%1Group").arg(index));
  auto* stack = new QVBoxLayout(group);
  stack->setContentsMargins({});
  stack->setSpacing(0);
  for (const Maker make : makers) {
    Section* section = sections_.emplace_back(make(workspace));
    stack->addWidget(section);
    section->onOpening([this, index, section] {
      showGroup(index);
      // Once it has been laid out.
      QTimer::singleShot(50, section, [this, section] { scroller_->ensureWidgetVisible(section, 0, 0); });
    });
  }
  return group;
}

void Sidebar::showGroup(int index) {
  tabs_->display(index);
  for (int other = 0; other < std::ssize(groups_); ++other) groups_[other]->setVisible(other == index);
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
}

void Sidebar::revealNewError() {
  QString error;
  for (const Section* section : sections_) {
    if (gravestOf(section).level == Message::Level::Error) error += gravestOf(section).text;
  }
  if (std::exchange(lastError_, error) != error && !error.isEmpty()) revealWarning();
}

}  // namespace meander
