#include "ui/panels/timeline.hpp"

#include <QAction>
#include <QHBoxLayout>
#include <QPainter>
#include <QStyle>

#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/theme.hpp"

namespace meander {
namespace {

constexpr std::chrono::milliseconds kFrameTime{125};

/// Below the groove: a dot for each solved frame with a path, and a red bar for each without.
class FrameSlider : public Slider {
 public:
  FrameSlider(const Document& document, std::function<void(int, Pace)> moved)
      : Slider(std::move(moved)), document_(document) {
    setFixedHeight(30);
  }

 protected:
  void paintEvent(QPaintEvent* event) override {
    Slider::paintEvent(event);
    QPainter painter(this);
    const int span = width() - kHandleWidth;
    for (const bool connected : {true, false}) {
      const QColor colour = themeColour(connected ? "faint" : "red");
      const int size = connected ? 2 : std::clamp(span / std::max(1, maximum()), 2, 10);
      for (const Row& row : document_.frameRows()) {
        if (row.connected != connected) continue;
        const int x =
            kHandleWidth / 2 + QStyle::sliderPositionFromValue(0, maximum(), static_cast<int>(row.frame), span);
        painter.fillRect(x - size / 2, height() - 5, size, connected ? 2 : 4, colour);
      }
    }
  }

 private:
  const Document& document_;
};

}  // namespace

Timeline::Timeline(Workspace& workspace)
    : workspace_(workspace),
      slider_(new FrameSlider(workspace.document, [this](int frame, Pace pace) { goTo(frame, pace); })),
      frame_(new NumberField([this](std::optional<double> frame) { goTo(frame.value_or(0)); })),
      caption_(plainLabel({}, "muted")) {
  setObjectName("timeline");
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(8, 3, 12, 3);
  layout->setSpacing(2);
  const auto addCommand = [&](const QString& name, const QString& icon, const QString& title, const QString& keys,
                              const std::function<void(bool)>& triggered) {
    auto* action = new QAction(themedIcon(icon), title, this);
    action->setObjectName(name);
    action->setShortcut(keys);
    connect(action, &QAction::triggered, this, triggered);
    auto* button = new QToolButton;
    button->setObjectName(name + "Button");
    button->setDefaultAction(action);
    button->setIconSize({18, 18});
    layout->addWidget(button);
    return commands_.emplace_back(action);
  };
  const auto stepBy = [this](int frames) {
    return [this, frames](bool) { goTo(static_cast<double>(workspace_.document.frame()) + frames); };
  };
  addCommand("previousFrame", "back", tr("Previous Frame"), "Alt+Left", stepBy(-1));
  play_ = addCommand("play", "play", tr("Play Frames"), "Ctrl+P", [this](bool on) { setPlaying(on); });
  play_->setCheckable(true);
  addCommand("nextFrame", "step", tr("Next Frame"), "Alt+Right", stepBy(1));

  slider_->setObjectName("frameSlider");
  slider_->setAccessibleName(tr("Frame"));
  frame_->setObjectName("frame");
  frame_->setAccessibleName(tr("Frame number"));
  frame_->setAlignment(Qt::AlignRight);
  frame_->setFixedWidth(fontMetrics().horizontalAdvance("000000") + 12);
  caption_->setObjectName("frameCaption");
  caption_->setFixedWidth(fontMetrics().horizontalAdvance("of 0–0000 · step 00000000"));
  layout->addSpacing(8);
  layout->addWidget(slider_, 1);
  layout->addSpacing(10);
  layout->addWidget(frame_);
  layout->addSpacing(4);
  layout->addWidget(caption_);

  player_.setInterval(kFrameTime);
  connect(&player_, &QTimer::timeout, this, &Timeline::advance);
  connect(&workspace, &Workspace::changed, this, &Timeline::refresh);
  connect(&workspace.document, &Document::interrupted, this, [this] { setPlaying(false); });
  refresh();
}

int Timeline::lastFrame() const { return static_cast<int>(workspace_.document.frameCount().value_or(1)) - 1; }

void Timeline::refresh() {
  const Document& document = workspace_.document;
  // While a file is being indexed, the bar stays as it was, so that the view does not jump twice.
  if (document.frameCount() || !document.busy()) setVisible(lastFrame() > 0);
  setEnabled(lastFrame() > 0);
  for (QAction* action : std::as_const(commands_)) action->setEnabled(lastFrame() > 0);
  {
    const QSignalBlocker quiet(slider_);
    slider_->setRange(0, lastFrame());
    slider_->setPageStep(std::max(1, lastFrame() / 10));
  }
  slider_->display(static_cast<int>(document.frame()));
  const auto broken = std::ranges::count(document.frameRows(), std::optional(false), &Row::connected);
  const QString marks =
      tr("Frames without a path (%1), marked in red: %2").arg(caseTitle(document.shown())).arg(broken);
  slider_->setToolTip(broken > 0 ? marks : QString());
  slider_->setAccessibleDescription(slider_->toolTip());
  slider_->update();
  frame_->display(static_cast<double>(document.frame()));
  QString caption = tr("of 0–%1").arg(lastFrame());
  if (document.structure() && document.structure()->frame->timestep)
    caption += tr(" · step %1").arg(*document.structure()->frame->timestep);
  caption_->setText(caption);
}

void Timeline::goTo(double frame, Pace pace) {
  setPlaying(false);
  workspace_.document.setFrame(static_cast<std::size_t>(std::clamp<double>(frame, 0, lastFrame())), pace);
}

void Timeline::setPlaying(bool playing) {
  if (playing == player_.isActive()) return;
  play_->setChecked(playing);
  play_->setIcon(themedIcon(playing ? "pause" : "play"));
  Document& document = workspace_.document;
  playing ? player_.start() : player_.stop();
  // Playing is a drag by other means: only the shown case is solved until it ends.
  const bool rewinds = playing && static_cast<int>(document.frame()) == lastFrame();
  document.setFrame(rewinds ? 0 : document.frame(), playing ? Pace::Dragging : Pace::Final);
}

void Timeline::advance() {
  Document& document = workspace_.document;
  if (!workspace_.presenter.settled()) return;
  if (static_cast<int>(document.frame()) >= lastFrame()) return setPlaying(false);
  document.setFrame(document.frame() + 1, Pace::Dragging);
}

}  // namespace meander
