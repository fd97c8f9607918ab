#include "tests/ui/window/driver.hpp"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QMimeData>
#include <QProcess>
#include <QScrollArea>
#include <QSettings>
#include <QTabBar>

#include "app/backend_choice.hpp"

namespace meander::test {
namespace {

std::shared_ptr<Backend> backendAfterClearing(Driver::Memory memory, std::shared_ptr<Backend> backend) {
  if (memory == Driver::Memory::Fresh) QSettings().clear();
  return backend ? std::move(backend) : chooseBackend(BackendRequest::Auto).backend;
}

void require(bool condition, const QString& complaint) {
  if (!condition) QFAIL(qPrintable(complaint));
}

}  // namespace

Driver::Driver(QSize size, Memory memory, std::shared_ptr<Backend> backend)
    : window(backendAfterClearing(memory, std::move(backend))) {
  if (memory == Memory::Fresh) window.setGeometry({{0, 0}, size});
  window.show();
  require(QTest::qWaitForWindowExposed(&window, kWaitMs), "the window did not appear");
  activate();
}

QString Driver::file(const QString& name, const QByteArray& contents) const {
  QFile output(path(name));
  require(output.open(QIODevice::WriteOnly) && output.write(contents) == contents.size(), "cannot write " + name);
  return output.fileName();
}

void Driver::waitFor(const std::function<bool()>& condition, const char* what) {
  require(QTest::qWaitFor(condition, kWaitMs), QString("waited in vain for ") + what);
}

void Driver::settle() {
  waitFor([this] { return window.idle(); }, "the work to end");
  QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
}

void Driver::settleUnlessPaused() {
  if (!document.gate().holdsBack()) return settle();
  bool told = false;
  QTimer::singleShot(1, &window, [&told] { told = true; });
  waitFor([&told] { return told; }, "the panels to follow");
}

void Driver::activate() {
  window.activateWindow();
  waitFor([this] { return window.isActiveWindow(); }, "the window to get the keys");
}

void Driver::dropOnly(const QStringList& paths) {
  QList<QUrl> urls;
  for (const QString& path : paths) urls << QUrl::fromLocalFile(path);
  QMimeData data;
  data.setUrls(urls);
  const QPointF place = window.rect().center();
  QDragEnterEvent enter(place, Qt::CopyAction, &data, Qt::LeftButton, Qt::NoModifier);
  QCoreApplication::sendEvent(&window, &enter);
  require(enter.isAccepted(), "the window refused the drag");
  QDropEvent release(place, Qt::CopyAction, &data, Qt::LeftButton, Qt::NoModifier);
  QCoreApplication::sendEvent(&window, &release);
}

void Driver::drop(const QStringList& paths) {
  dropOnly(paths);
  if (question() != nullptr) answer(QMessageBox::Discard);
}

QMessageBox* Driver::question() {
  const QList<QMessageBox*> boxes = window.findChildren<QMessageBox*>(Qt::FindDirectChildrenOnly);
  const auto shown = std::ranges::find_if(boxes, &QWidget::isVisible);
  return shown == boxes.end() ? nullptr : *shown;
}

void Driver::answer(QMessageBox::StandardButton button) {
  require(question() != nullptr, "nothing was asked");
  QTest::mouseClick(question()->button(button), Qt::LeftButton);
}

void Driver::open(const QString& name, const QByteArray& contents) {
  drop(file(name, contents));
  settle();
}

void Driver::openDumbbell() {
  open("dumbbell.dump", dumbbellDump());
  require(document.rowsComplete(), "the dumbbell was not solved");
}

QObject& Driver::findObject(const QString& name) {
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  auto* found = window.findChild<QObject*>(name);
  require(found != nullptr, "nothing is named " + name);
  return *found;
}

QWidget& Driver::reach(const QString& name) {
  QWidget& widget = find(name);
  for (const QWidget* outer = &widget; outer != nullptr; outer = outer->parentWidget()) {
    if (outer->objectName().endsWith("Group") && outer->isHidden()) click(outer->objectName().chopped(5));
  }
  for (QWidget* outer = widget.parentWidget(); outer != nullptr; outer = outer->parentWidget()) {
    if (outer->objectName().endsWith("Section") && !name.endsWith("Header")) {
      auto& header = find<QAbstractButton>(outer->objectName().chopped(7) + "Header");
      if (!header.isChecked()) click(header.objectName());
    }
    if (auto* scroller = qobject_cast<QScrollArea*>(outer)) scroller->ensureWidgetVisible(&widget);
  }
  waitFor([&] { return widget.isVisible(); }, qPrintable(name + " to be shown"));
  return widget;
}

QString Driver::text(const QString& name) { return find(name).property("text").toString(); }

QString Driver::notices(const QString& name) {
  QStringList sentences;
  for (const auto* frame : find(name).findChildren<QWidget*>("notice")) {
    // A section's count on any tab of the sidebar.
    if (frame->isVisibleTo(name.endsWith("Section") ? &find(name) : &window))
      sentences << frame->findChild<QLabel*>()->text();
  }
  return sentences.join('\n');
}

void Driver::click(const QString& name) {
  QWidget& widget = reach(name);
  require(widget.isEnabled(), name + " is disabled");
  // A check box answers only on its box and its text.
  const QPoint place(widget.inherits("QCheckBox") ? 7 : widget.width() / 2, widget.height() / 2);
  QTest::mouseClick(&widget, Qt::LeftButton, {}, place);
  settleUnlessPaused();
}

void Driver::type(const QString& name, const QString& text) {
  QWidget& field = reach(name);
  require(field.isEnabled(), name + " is disabled");
  field.setFocus();
  QTest::keySequence(&field, QKeySequence::SelectAll);
  QTest::keyClick(&field, Qt::Key_Backspace);
  QTest::keyClicks(&field, text);
  QTest::keyClick(&field, Qt::Key_Return);
  settleUnlessPaused();
}

void Driver::choose(const QString& name, const QString& item) {
  auto& choice = dynamic_cast<QComboBox&>(reach(name));
  const int index = choice.findText(item, Qt::MatchStartsWith);
  require(index >= 0, name + " does not offer " + item);
  QTest::keyClick(&choice, Qt::Key_Space);
  QTest::keyClick(choice.view(), Qt::Key_Home);
  for (int step = 0; step < index; ++step) QTest::keyClick(choice.view(), Qt::Key_Down);
  QTest::keyClick(choice.view(), Qt::Key_Return);
  settleUnlessPaused();
}

void Driver::press(const QString& keys) {
  activate();
  view.setFocus();
  QTest::keySequence(&view, QKeySequence(keys));
  settleUnlessPaused();
}

void Driver::mend(const QString& words) {
  const QList<QAbstractButton*> buttons = window.findChildren<QAbstractButton*>("mend");
  const auto found = std::ranges::find_if(
      buttons, [&](const QAbstractButton* button) { return button->isVisible() && button->text().contains(words); });
  require(found != buttons.end(), "no notice offers " + words);
  QTest::mouseClick(*found, Qt::LeftButton);
  QCoreApplication::sendPostedEvents(nullptr, QEvent::MetaCall);
  settleUnlessPaused();
}

void Driver::dragHandle(render::Handle handle, const Vec3& from, const Vec3& to) {
  const std::optional<QPointF> point = view.handlePoint(handle);
  require(point.has_value(), "the handle is not shown");
  drag(view, *point, *point + view.pointOf(to) - view.pointOf(from));
}

void Driver::pick(const QString& actionName) {
  QList<QAction*> way{&find<QAction>(actionName)};
  require(way.front()->isEnabled(), actionName + " is disabled");
  for (bool deeper = true; deeper;) {
    const QList<QObject*> holders = way.front()->associatedObjects();
    const auto menu = std::ranges::find_if(holders, [](const QObject* holder) { return holder->inherits("QMenu"); });
    deeper = menu != holders.end() && !way.contains(static_cast<QMenu*>(*menu)->menuAction());
    if (deeper) way.prepend(static_cast<QMenu*>(*menu)->menuAction());
  }
  window.menuBar()->setActiveAction(way.front());
  for (qsizetype depth = 1; depth < way.size(); ++depth) {
    QMenu* menu = QMenu::menuInAction(way[depth - 1]);
    menu->setActiveAction(way[depth]);
    QTest::keyClick(menu, Qt::Key_Return);
  }
  settleUnlessPaused();
}

void Driver::showPage(const QString& title) {
  auto& tabs = find<QTabBar>("drawerTabs");
  int index = 0;
  while (index < tabs.count() && tabs.tabText(index) != title) ++index;
  require(index < tabs.count() && tabs.isTabVisible(index), "there is no tab " + title);
  QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(index).center());
  settleUnlessPaused();
}

void Driver::answerFileDialog(const QString& path) {
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  auto* dialog = window.findChild<QFileDialog*>();
  require(dialog != nullptr && dialog->isVisible(), "no file dialog is open");
  auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
  name->setText(path);
  QTest::keyClick(name, Qt::Key_Return);
  settleUnlessPaused();
}

void Driver::runCopiedCommand(const QString& moreFlags) {
  pick("copyCommand");
  const QString command = QGuiApplication::clipboard()->text();
  require(command.startsWith("meander-cli analyze "), "this was copied: " + command);
  QProcess shell;
  shell.setWorkingDirectory(path({}));
  shell.start("sh", {"-c", QString("PATH='%1':$PATH; %2 %3").arg(programFolder(), command, moreFlags)});
  require(shell.waitForFinished(kWaitMs), "waited in vain for " + command);
  require(shell.exitCode() == 0, shell.readAllStandardError());
}

void Driver::drag(QWidget& widget, QPointF from, QPointF to, const std::function<void()>& whileHeld) {
  QTest::mousePress(&widget, Qt::LeftButton, {}, from.toPoint());
  for (int step = 1; step <= 4; ++step) QTest::mouseMove(&widget, (from + (to - from) * step / 4).toPoint());
  if (whileHeld) whileHeld();
  QTest::mouseRelease(&widget, Qt::LeftButton, {}, to.toPoint());
  settleUnlessPaused();
}

}  // namespace meander::test
