#include "ui/panels/sidebar/result_card.hpp"

#include <QGridLayout>

#include "core/analysis/atoms/summary.hpp"
#include "core/model/catalogue/columns.hpp"
#include "ui/panels/sidebar/doubts.hpp"
#include "ui/panels/sidebar/label_switch.hpp"
#include "ui/panels/widgets/controls.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/theme.hpp"
#include "ui/panels/widgets/wording.hpp"

namespace meander {

namespace {

QWidget* makePhaseSwitch(Workspace& workspace) {
  auto* choice = new Segments("phase", {QObject::tr("Atoms"), QObject::tr("Pores"), QObject::tr("Density")},
                              [&workspace](int index) { workspace.editor.setPhase(static_cast<Phase>(index)); });
  QWidget* holder = sideBySide({choice});
  holder->setObjectName("phase");
  holder->setToolTip(
      plainToolTip(QObject::tr("What conducts: the bonded atoms, the space between them, or the places that the chosen "
                               "atoms visit during the run.")));
  QObject::connect(&workspace, &Workspace::changed, choice, [holder, choice, &document = workspace.document] {
    const bool isDensity = document.subject() == kDensity;
    choice->display(static_cast<int>(isDensity ? Phase::Density : document.phase()));
    choice->button(2)->setVisible(isDensity || (document.frameCount() > 1 && document.subject() != kVolumes));
    choice->setEnabled(document.isOpen());
    choice->button(0)->setEnabled(!document.structure() || !document.structure()->image);
    holder->setVisible(!document.shownLabel());  // The labels' buttons take its place.
  });
  return holder;
}

/// With its error on a second line, where it has one.
QString tauText(const Row& row) {
  const double tau = *row.tauFactor;
  if (auto estimate = estimateText(row, "tau_factor"); estimate && estimate->contains(u'±'))
    return estimate->replace(" ±", "\n±");
  if (tau >= 1e4) return QString::number(tau, 'g', 3);
  return QString::number(tau, 'f', tau < 100 ? 3 : 1);
}

}  // namespace

ResultCard::ResultCard(Workspace& workspace)
    : workspace_(workspace), headline_(plainLabel({}, "heading")), check_(new QPushButton) {
  setObjectName("results");
  headline_->setObjectName("headline");
  headline_->setWordWrap(true);
  headline_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  QFont large = font();
  large.setPointSizeF(large.pointSizeF() * 1.15);
  headline_->setFont(large);

  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(12, 8, 22, 9);  // In line with the sections, beside their scroll bar.
  grid->setSpacing(5);
  grid->addWidget(makePhaseSwitch(workspace), 0, 0, 1, 4);
  grid->addWidget(new LabelSwitch(workspace), 0, 0, 1, 4);
  headline_->setContentsMargins(0, 3, 0, 3);
  check_->setObjectName("checkAll");
  check_->setToolTip(plainToolTip(
      tr("Solves every case again under nearby choices, or for pores on other grids. A result that holds gets a tick, "
         "and one that does not a warning. The Check tab has the details.")));
  connect(check_, &QPushButton::clicked, &workspace.document, &Document::startCheck);
  auto* top = new QHBoxLayout;
  top->addWidget(headline_, 1);
  top->addWidget(check_, 0, Qt::AlignTop);
  grid->addLayout(top, 1, 0, 1, 4);
  const auto addCaption = [grid](const QString& text, const QString& help, int row, int column) {
    QLabel* label = plainLabel(text, "muted");
    label->setToolTip(help);
    grid->addWidget(label, row, column, column > 0 ? Qt::AlignCenter : Qt::AlignVCenter);
  };
  addCaption(tr("τ factor"), plainToolTip(qs(rowColumn("tau_factor").definition)), 2, 0);
  addCaption(tr("Electrodes"), plainToolTip(tr("The top of the sample is held at 1 and the bottom at 0.")), 3, 0);
  addCaption(tr("Periodic"),
             plainToolTip(tr("No electrodes: a uniform field is applied to the endless, repeated cell.")), 4, 0);
  for (int axis = 0; axis < 3; ++axis) {
    addCaption(QChar(axisName(axis)), plainToolTip(qs(rowColumn("axis").definition)), 2, axis + 1);
    grid->setColumnStretch(axis + 1, 1);
  }
  for (const Boundary boundary : {Boundary::Electrodes, Boundary::Periodic}) {
    for (int axis = 0; axis < 3; ++axis) {
      const Case which{axis, boundary};
      auto* button = new QPushButton;
      button->setObjectName(QString("result_%1_%2").arg(QChar(axisName(axis)), qs(nameOf(boundary))));
      button->setProperty("result", true);
      button->setCheckable(true);
      button->setIconSize({13, 13});
      button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
      connect(button, &QPushButton::clicked, this, [this, which] { workspace_.editor.showFieldOf(which); });
      grid->addWidget(button, 3 + static_cast<int>(boundary), axis + 1);
      buttons_.emplace_back(which, button);
    }
  }
  connect(&workspace, &Workspace::changed, this, &ResultCard::refresh);
  connect(&workspace, &Workspace::opened, this, [this] {
    headline_->clear();
    for (const auto& entry : buttons_) entry.second->setText({});
  });
  refresh();
}

QString ResultCard::headline() const {
  const Document& document = workspace_.document;
  if (!document.isOpen()) return document.opening() ? tr("Opening…") : tr("Drop a file here to begin.");
  if (document.rowsComplete()) return qs(percolationSentence(document.rows()));
  if (document.draft() && !document.dragging()) return tr("Refining the grid…");
  QString unsegmented = tr("This image is not segmented yet.");
  if (document.solvingRows() || document.dragging())
    return headline_->text().isEmpty() || headline_->text() == unsegmented ? tr("Solving…") : headline_->text();
  if (document.failure() && !document.failure()->remedies.empty()) return unsegmented;
  if (document.failure())
    return document.rows().empty() ? tr("No result: see the message below.") : qs(percolationSentence(document.rows()));
  return tr("Stopped. Press F5 to go on.");
}

void ResultCard::refresh() {
  const Document& document = workspace_.document;
  headline_->setText(headline());
  headline_->setEnabled(document.rowsComplete() || !(document.solvingRows() || document.dragging()));
  // A change of height would move the slider that is being dragged.
  headline_->setMinimumHeight(document.dragging() ? headline_->height() : 0);
  for (const auto& [which, button] : buttons_) refreshButton(which, *button);
  refreshCheck();
}

void ResultCard::refreshCheck() {
  const Document& document = workspace_.document;
  const auto& rows = document.rows();
  const std::size_t checked = document.checksOfRows().size();
  const bool done = document.rowsComplete() && checked == rows.size();
  if (document.checking())
    check_->setText(tr("%1 of %2…").arg(checked + 1).arg(std::max(rows.size(), checked + 1)));
  else
    check_->setText(done ? tr("Checked") : tr("Check"));
  check_->setEnabled(document.rowsComplete() && document.solution() && !document.checking() && !done);
  if (document.rowsComplete() || !(document.solvingRows() || document.dragging()))
    check_->setVisible(std::ranges::count(rows, true, &Row::connected) > 0);
}

void ResultCard::refreshButton(Case which, QPushButton& button) {
  const Document& document = workspace_.document;
  const Row* row = document.row(which);
  const auto& structure = document.structure();
  const bool possible = structure && (which.boundary == Boundary::Electrodes || structure->cell.periodic[which.axis]);
  const bool requested = possible && nearestCase(which, document.settings(), structure->cell.periodic) == which;
  const bool coming = row == nullptr && requested && (document.solvingRows() || document.dragging());
  QString help = qs(rowColumn("tau_factor").definition) + '\n' + tr("Click to show this field.");
  Doubts doubts;
  const std::optional<Row>& draft = document.draft();
  if (row != nullptr && row->tauFactor) {
    button.setText(tauText(*row));
    doubts = doubtsAbout(*row, document);
    if (!doubts.text().isEmpty()) help = doubts.text();
  } else if (row == nullptr && draft && draft->which == which && draft->tauFactor) {
    button.setText(draft->tauFactorError ? tauText(*draft) : "≈ " + numberText(*draft->tauFactor, 2));
    help = tr("From a coarse grid. A finer one is being solved.");
  } else if (row != nullptr) {
    button.setText(row->connected == false ? tr("no path") : tr("none"));
    help = row->connected == false ? qs(rowColumn("connected").definition) : valueText(rowColumn("note").value(*row));
  } else if (!coming || button.text().isEmpty()) {
    button.setText(coming ? "…" : "–");
    if (!possible) help = tr("The cell is not periodic along this axis.");
  }
  button.setEnabled(possible || row != nullptr);
  button.setChecked(structure && which == document.shown());
  setStyleFlag(&button, "stale", row == nullptr);
  setStyleFlag(&button, "doubtful", !doubts.sentences.isEmpty());
  button.setIcon(doubts.icon());
  button.setToolTip(plainToolTip(help, columnTitle("tau_factor") + ": " + caseTitle(which)));
  button.setAccessibleDescription(doubts.text());
  button.setAccessibleName(tr("τ factor, %1: %2").arg(caseTitle(which), button.text()));
}

}  // namespace meander
