#include "tests/soak/monkey.hpp"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QRegularExpression>
#include <QSlider>
#include <QTabBar>

#include "ui/render/charts/plot_view.hpp"

namespace meander::test {
namespace {

/// Commands that end the run, fill the screen or have no name; the examples would only make it slow.
bool isLeftAlone(const QObject& object) {
  static const QRegularExpression names("^(quit|fullScreen|example.*|)$");
  return names.match(object.objectName()).hasMatch();
}

bool takesInput(const QWidget& widget) {
  const auto kinds = {"QAbstractButton",          "QComboBox", "QSlider", "QLineEdit", "QTabBar", "QTableView",
                      "meander::render::PlotView"};
  return widget.isVisible() && widget.isEnabled() &&
         std::ranges::any_of(kinds, [&](const char* kind) { return widget.inherits(kind); });
}

}  // namespace

QString Monkey::act() {
  const int kind = below(100);
  QString done;
  if (kind < 3) {
    done = files_[below(files_.size())];
    user_.drop(done);
  } else if (kind < 12) {
    done = changeStudy();
  } else {
    done = kind < 34 ? pickCommand() : kind < 88 ? workControl() : workView();
  }
  QTest::qWait(below(4) == 0 ? below(40) : 0);
  closePopups();
  return done;
}

QString Monkey::changeStudy() {
  static const QStringList kCommands{"sideBySide", "sideBySide", "nextSample",   "applyToAll", "showStudy",
                                     "follow",     "reload",     "removeSample", "undoStudy"};
  const int kind = below(10);
  if (kind == 0) {
    user_.window.open({files_.back().toStdString()});
    return "open the running simulation";
  }
  if (kind < 3) {
    user_.drop({files_[below(files_.size())], files_[below(files_.size())], files_.back()});
    return "drop several files";
  }
  if (kind < 5) {
    // Half a frame now and then, and sometimes from the start.
    QFile run(files_.back());
    const QByteArray frames = dumbbellDump();
    const qint64 done = run.size() < frames.size() && below(8) > 0 ? run.size() : 0;
    if (run.open(done > 0 ? QIODevice::Append : QIODevice::WriteOnly)) run.write(frames.mid(done, 5000 + below(9000)));
    return "write to the running simulation";
  }
  const QString& name = kCommands[below(kCommands.size())];
  user_.find<QAction>(name).trigger();
  return "command " + name;
}

QString Monkey::pickCommand() {
  QList<QAction*> commands = user_.window.findChildren<QAction*>();
  commands.removeIf([](const QAction* command) { return !command->isEnabled() || isLeftAlone(*command); });
  QAction* command = commands[below(commands.size())];
  QString name = "command " + command->objectName();
  command->trigger();
  return name;
}

QString Monkey::workControl() {
  static const QStringList kWords{"",    "",    "0",  "1",   "1.5", "2",         "2.7",
                                  "3.7", "120", "-1", "1e9", "x",   "type == 1", "c_pe < -3"};
  QList<QWidget*> controls = user_.window.findChildren<QWidget*>();
  controls.removeIf([](const QWidget* widget) { return !takesInput(*widget); });
  QWidget* control = controls[below(controls.size())];
  QString name = QString("%1 %2").arg(control->metaObject()->className(), control->objectName());
  if (auto* button = qobject_cast<QAbstractButton*>(control)) {
    button->click();
  } else if (control->inherits("QLineEdit")) {
    const QString& word = kWords[below(kWords.size())];
    name += " = " + word;
    QTest::keySequence(control, QKeySequence::SelectAll);
    QTest::keyClick(control, Qt::Key_Backspace);
    QTest::keyClicks(control, word);
    QTest::keyClick(control, Qt::Key_Return);
  } else if (control->inherits("QComboBox")) {
    QTest::keyClick(control, std::array{Qt::Key_Down, Qt::Key_Down, Qt::Key_Up, Qt::Key_Home, Qt::Key_End}[below(5)]);
  } else if (auto* table = qobject_cast<QAbstractItemView*>(control)) {
    QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, pointIn(*table->viewport()));
  } else if (auto* plot = qobject_cast<render::PlotView*>(control); plot != nullptr && plot->plot().marker) {
    drag(*plot, Qt::LeftButton,
         {qRound(std::clamp(plot->pointOf(plot->plot().marker->x, 1).x(), 0.0, 1e4)), plot->height() / 2});
  } else {
    drag(*control, Qt::LeftButton);
  }
  return name;
}

QString Monkey::workView() {
  auto* second = user_.window.findChild<QWidget*>("secondView");
  if (second != nullptr && below(4) == 0) {
    drag(*second, below(3) == 0 ? Qt::RightButton : Qt::LeftButton);
    return "drag the second view";
  }
  QWidget& view = user_.view;
  switch (below(6)) {
    case 0:
      drag(view, below(3) == 0 ? Qt::RightButton : Qt::LeftButton);
      return "drag the view";
    case 1:
      QTest::keyClick(&view, std::array{Qt::Key_Plus, Qt::Key_Minus, Qt::Key_Left, Qt::Key_Home}[below(4)]);
      return "a key in the view";
    case 2:
      user_.window.resize(800 + below(200), 560 + below(100));
      return "resize";
    case 3:
    case 4:
      return dragHandle();
    default:
      QTest::mouseClick(&view, Qt::LeftButton, below(2) == 0 ? Qt::ControlModifier : Qt::NoModifier,
                        (view.rect().center() * 3 + pointIn(view)) / 4);
      return "click the view";
  }
}

QString Monkey::dragHandle() {
  const render::Handle handle{static_cast<render::Handle::Kind>(below(3)), below(3)};
  const std::optional<QPointF> point = user_.view.handlePoint(handle);
  if (!point) {
    user_.find<QAction>(handle.kind == render::Handle::Kind::Plane ? "showImage" : "showCropBox").trigger();
    return "ask for handles";
  }
  drag(user_.view, Qt::LeftButton, point->toPoint());
  return "drag a handle";
}

void Monkey::drag(QWidget& widget, Qt::MouseButton button, QPoint place) {
  QTest::mousePress(&widget, button, {}, place);
  for (int move = below(4); move > 0; --move) QTest::mouseMove(&widget, place = pointIn(widget));
  QTest::mouseRelease(&widget, button, {}, place);
}

void Monkey::closePopups() {
  while (QWidget* popup = QApplication::activePopupWidget()) popup->close();
  for (QDialog* dialog : user_.window.findChildren<QDialog*>()) {
    if (dialog->isVisible()) dialog->reject();
  }
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

}  // namespace meander::test
