#include "ui/panels/status_bar.hpp"

#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

constexpr int kAnnouncementMs = 6000;

}  // namespace

StatusBar::StatusBar(Workspace& workspace, const render::SceneView& view, Sidebar& sidebar, QString fallbackReason)
    : workspace_(workspace),
      view_(view),
      sidebar_(sidebar),
      fallbackReason_(std::move(fallbackReason)),
      stage_(plainLabel({}, "muted")),
      progress_(new QProgressBar),
      warnings_(iconButton("warning", tr("Show the warnings"), [&sidebar] { sidebar.revealWarning(); })),
      counts_(plainLabel({}, "muted")),
      backend_(plainLabel({}, "muted")) {
  setSizeGripEnabled(false);
  setContentsMargins(8, 0, 8, 0);
  stage_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  progress_->setObjectName("progress");
  progress_->setAccessibleName(tr("Progress"));
  progress_->setRange(0, 100);
  progress_->setTextVisible(false);
  progress_->setFixedWidth(110);
  QToolButton* cancel = iconButton("close", tr("Cancel"), [this] { workspace_.document.cancel(); });
  cancel->setObjectName("cancelWork");
  work_ = sideBySide({stage_, progress_, cancel});
  // Else the view would change its size whenever work starts or ends.
  setFixedHeight(fontMetrics().height() + 18);
  warnings_->setObjectName("warnings");
  warnings_->setIcon(iconOf(Message::Level::Warning));
  warnings_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  counts_->setObjectName("counts");
  counts_->setContentsMargins(10, 0, 10, 0);
  backend_->setObjectName("backend");
  backend_->setContentsMargins(10, 0, 0, 0);
  for (QWidget* part : std::initializer_list<QWidget*>{work_, warnings_, counts_, backend_}) addPermanentWidget(part);

  connect(&workspace, &Workspace::changed, this, &StatusBar::refresh);
  connect(&workspace, &Workspace::announced, this,
          [this](const QString& message) { showMessage(message, kAnnouncementMs); });
  connect(&workspace.document, &Document::progressed, this, [this] {
    if (!workspace_.document.dragging() || sinceProgress_.durationElapsed() > Workspace::kPanelDelayInDrag)
      showProgress();
  });
  connect(&view, &render::SceneView::fieldPathChanged, this, &StatusBar::showBackend);
  refresh();
}

void StatusBar::refresh() {
  showProgress();
  showBackend();
  warnings_->setVisible(sidebar_.warningCount() > 0);
  warnings_->setText(countText(sidebar_.warningCount(), tr("warning"), tr("warnings")));
  QStringList counts;
  if (const auto& structure = workspace_.document.structure()) {
    if (!structure->image)
      counts << countText(static_cast<std::int64_t>(structure->positions.size()), tr("atom"), tr("atoms"));
    if (const auto& pores = structure->pores) {
      counts << tr("%1 voxels").arg(sizeText(pores->grid().counts));
      if (pores->density() == nullptr) counts << countText(pores->summary.clusters, tr("pore"), tr("pores"));
    }
    if (structure->image && !structure->pores) counts << tr("%1 voxels").arg(sizeText(structure->image->image->counts));
    if (structure->joined) {
      counts << countText(structure->summary.edges, tr("bond"), tr("bonds"))
             << countText(structure->summary.clusters, tr("cluster"), tr("clusters"));
    }
  }
  counts_->setText(counts.join(" · "));
}

void StatusBar::showProgress() {
  const Document& document = workspace_.document;
  sinceProgress_.start();
  work_->setVisible(document.busy());
  stage_->setText(document.gate().paused() && document.live() ? tr("Paused") : document.stage().name);
  progress_->setValue(qRound(100 * document.stage().fraction));
}

void StatusBar::showBackend() {
  const Backend& backend = *workspace_.document.backend();
  const render::FieldPath path = view_.fieldPath();
  QString text = QString("%1 (%2)").arg(qs(backend.name()).toUpper(), qs(backend.device()));
  QStringList help;
  if (!fallbackReason_.isEmpty()) help << tr("Not on the GPU: %1").arg(fallbackReason_);
  if (path.kind == render::FieldPath::Kind::Interop) {
    text += tr(" · interop");
    help << tr("Fields go from CUDA to OpenGL without leaving the graphics card.");
  } else if (path.kind == render::FieldPath::Kind::Upload) {
    text += tr(" · upload");
    help << tr("Fields are uploaded to the graphics card.") << path.reason;
  }
  if (!view_.graphicsCard().isEmpty()) help << tr("Drawn by %1.").arg(view_.graphicsCard());
  help.removeAll(QString());
  backend_->setText(text);
  backend_->setToolTip(plainToolTip(help.join('\n')));
}

}  // namespace meander
