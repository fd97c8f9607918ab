#include "ui/panels/sidebar/label_switch.hpp"

#include <algorithm>

#include "ui/panels/state/label_scheme.hpp"
#include "ui/panels/widgets/controls.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

/// More labels than this have a line of text each, and τ only in the tooltip.
constexpr std::size_t kMostLabelsWithTau = 6;

int buttonsPerLine(std::size_t labels) { return labels == 4 || labels > kMostLabelsWithTau ? 4 : 3; }

}  // namespace

LabelSwitch::LabelSwitch(Workspace& workspace) : workspace_(workspace), grid_(new QGridLayout(this)) {
  setObjectName("labelSwitch");
  grid_->setContentsMargins({});
  grid_->setSpacing(5);
  hide();
  connect(&workspace, &Workspace::changed, this, &LabelSwitch::refresh);
}

void LabelSwitch::makeButtons(const std::vector<double>& labels) {
  labels_ = labels;
  qDeleteAll(std::exchange(buttons_, {}));
  colours_.assign(labels.size(), {});
  const int perLine = buttonsPerLine(labels.size());
  for (int index = 0; index < std::ssize(labels); ++index) {
    QPushButton* button = buttons_.emplace_back(new QPushButton);
    button->setObjectName(QString("shownLabel%1").arg(index));
    button->setProperty("result", true);
    button->setCheckable(true);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(button, &QPushButton::clicked, this, [this, button, label = labels[index]] {
      button->setChecked(true);
      workspace_.document.setShownLabel(label);
    });
    grid_->addWidget(button, index / perLine, index % perLine);
  }
}

QString LabelSwitch::tauOf(double label) const {
  const Document& document = workspace_.document;
  const Row* row = label == document.shownLabel() ? document.row(document.shown()) : nullptr;
  if (const auto rows = document.labelRows().find(label); rows != document.labelRows().end()) {
    const auto found = std::ranges::find(rows->second, document.shown(), &Row::which);
    if (found != rows->second.end()) row = &*found;
  }
  if (row == nullptr) return document.busy() ? "…" : "–";
  if (row->tauFactor) return "τ " + numberText(*row->tauFactor, 4) + (row->converged == false ? "?" : "");
  return row->connected == false ? tr("no path") : tr("none");
}

void LabelSwitch::refresh() {
  const Document& document = workspace_.document;
  setVisible(document.shownLabel().has_value());
  if (!document.shownLabel()) return;
  if (labels_ != document.structure()->separateLabels) makeButtons(document.structure()->separateLabels);
  const LabelScheme scheme = labelSchemeOf(document, workspace_.viewOptions());
  constexpr int kAroundText = 50;  // The swatch, the padding and a share of the card's margins.
  const int room = parentWidget()->width() / buttonsPerLine(labels_.size()) - kAroundText;
  for (std::size_t index = 0; index < labels_.size(); ++index) {
    QPushButton& button = *buttons_[index];
    const QString title = scheme.titleOf(labels_[index]);
    const QString tau = tauOf(labels_[index]);
    const QString fitted = withoutMnemonic(fontMetrics().elidedText(title, Qt::ElideRight, room));
    button.setText(labels_.size() > kMostLabelsWithTau ? fitted : fitted + '\n' + tau);
    button.setChecked(labels_[index] == document.shownLabel());
    const ShownLabel* label = scheme.find(labels_[index]);
    if (label != nullptr && std::exchange(colours_[index], label->colour) != label->colour)
      button.setIcon(swatchIcon(label->colour));
    button.setToolTip(
        plainToolTip(tr("Each label is analysed by itself. Click to show this one’s results."), title + ": " + tau));
    button.setAccessibleName(tr("Label %1: %2").arg(title, tau));
  }
}

}  // namespace meander
