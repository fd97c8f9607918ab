#include "ui/panels/study/sample_bar.hpp"

#include <QAbstractItemView>
#include <QAction>
#include <QHBoxLayout>

#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

/// Such as "τ = 2.699 · frame 3". The case is named where it is not `usual`.
QString captionOf(const Document& document, Case usual) {
  if (!document.isOpen()) return {};
  QStringList parts;
  const Row* row = document.row(document.shown());
  if (row != nullptr && row->tauFactor) {
    QString value = "τ = " + numberText(row->tauFactorExtrapolated.value_or(*row->tauFactor), 4);
    if (row->tauFactorError > 0) value += " ± " + numberText(*row->tauFactorError, 2);
    parts << value;
  }
  if (row != nullptr && row->connected == false) parts << QObject::tr("no path");
  if (document.shown() != usual) parts << caseTitle(document.shown());
  if (document.frameCount() > 1) parts << QObject::tr("frame %1").arg(document.frame());
  if (document.failure()) parts << asSentence(qs(document.failure()->text));
  return parts.join(" · ");
}

QWidget* halfOf(const QList<QWidget*>& parts, QWidget* growing) {
  auto* half = new QWidget;
  half->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* layout = new QHBoxLayout(half);
  layout->setContentsMargins(8, 3, 8, 3);
  layout->setSpacing(4);
  for (QWidget* part : parts) layout->addWidget(part, part == growing ? 1 : 0);
  return half;
}

}  // namespace

SampleBar::SampleBar(Study& study, const Comparison& comparison, const QWidget& window)
    : study_(study),
      comparison_(comparison),
      shownCaption_(plainLabel({}, "muted")),
      besideCaption_(plainLabel({}, "muted")),
      applyToAll_(new QPushButton(tr("Apply settings to all"))) {
  setObjectName("sampleBar");
  const auto buttonFor = [&window](const QString& name) {
    auto* button = new QToolButton;
    button->setObjectName(name + "Button");
    button->setDefaultAction(window.findChild<QAction*>(name));
    return button;
  };
  shown_->setObjectName("shownSample");
  shown_->setAccessibleName(tr("The shown sample"));
  beside_->setObjectName("besideSample");
  beside_->setAccessibleName(tr("The sample beside it"));
  for (Choice* choice : {shown_, beside_}) {
    choice->setMinimumContentsLength(16);
    choice->setMinimumWidth(fontMetrics().horizontalAdvance('0') * 12);
  }
  connect(shown_, &QComboBox::activated, this, [this](int index) {
    if (index < std::ssize(study_.samples())) study_.show(study_.samples()[index].id);
  });
  connect(beside_, &QComboBox::activated, this,
          [this](int index) { study_.showBeside(study_.find(beside_->itemData(index).toInt())); });
  shownCaption_->setObjectName("shownCaption");
  besideCaption_->setObjectName("besideCaption");
  for (QLabel* caption : {shownCaption_, besideCaption_}) {
    caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    caption->setContentsMargins(4, 0, 0, 0);
  }
  applyToAll_->setObjectName("applyToAllButton");
  applyToAll_->setToolTip(
      plainToolTip(tr("Some samples have other settings than the shown one. This gives its settings to all.")));
  connect(applyToAll_, &QPushButton::clicked, window.findChild<QAction*>("applyToAll"), &QAction::trigger);

  // Each half stands above its view.
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(
      halfOf({buttonFor("previousSample"), shown_, buttonFor("nextSample"), shownCaption_, applyToAll_}, shownCaption_),
      1);
  layout->addWidget(
      halfOf({plainLabel(tr("Beside it"), "muted"), beside_, besideCaption_, buttonFor("addSamples")}, besideCaption_),
      1);
  connect(&study.workspace, &Workspace::changed, this, &SampleBar::refresh);
  hide();
}

void SampleBar::refresh() {
  const std::vector<Study::Sample>& samples = study_.samples();
  setVisible(samples.size() > 1 && study_.ownsWorkspace());
  if (isHidden()) return;
  const Study::Sample& shown = *study_.shown();
  QStringList titles;
  for (const Study::Sample& sample : samples) titles << sample.title;
  shown_->setItems(titles);
  const auto place = static_cast<int>(&shown - samples.data());
  if (!shown_->view()->isVisible()) shown_->setCurrentIndex(place);
  shown_->setToolTip(plainToolTip(qs(shown.saved.dataFile), tr("Sample %1 of %2").arg(place + 1).arg(samples.size())));

  titles.removeAt(place);
  beside_->setItems(QStringList{tr("None")} + titles);
  int index = 0;
  for (const Study::Sample& sample : samples) {
    if (&sample != &shown) beside_->setItemData(++index, sample.id);
  }
  if (!beside_->view()->isVisible())
    beside_->setCurrentIndex(study_.beside() != nullptr ? beside_->findData(study_.beside()->id) : 0);

  const Document& document = study_.workspace.document;
  const Workspace* other = comparison_.workspace();
  shownCaption_->setText(other != nullptr ? captionOf(document, document.shown())
                                          : tr("%1 of %2").arg(place + 1).arg(samples.size()));
  besideCaption_->setText(other != nullptr ? captionOf(other->document, document.shown()) : QString());
  for (QLabel* caption : {shownCaption_, besideCaption_}) caption->setToolTip(plainToolTip(caption->text()));
  applyToAll_->setText(other != nullptr ? tr("Apply to all") : tr("Apply settings to all"));
  applyToAll_->setVisible(
      std::ranges::any_of(samples, [this](const auto& sample) { return study_.hasOtherSettings(sample); }));
}

}  // namespace meander
