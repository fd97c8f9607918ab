#include "tests/ui/tour/visitor.hpp"

#include <QComboBox>
#include <QLabel>
#include <QTextDocumentFragment>

namespace meander::test {

Visitor::Visitor(QSize size, Memory memory) : Driver(size, memory) { guide.setTempo(1000); }

tour::Tour& Visitor::tour() {
  QVERIFY2(guide.tour() != nullptr, "no tour is under way");
  return *guide.tour();
}

void Visitor::begin() {
  pick("startTour");
  watch();
}

void Visitor::watch() {
  waitFor([this] { return guide.tour() != nullptr && guide.tour()->idle(); }, "the page");
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  settle();
}

void Visitor::use(const QString& name) {
  click(name);
  watch();
}

void Visitor::reveal() {
  if (tour().asking()) use("tourNext");
}

void Visitor::jumpToStep(int step) {
  choose("tourSteps", tour().script().steps[step].title);
  watch();
}

void Visitor::jumpTo(const QString& lesson) {
  for (const tour::Place place : places()) {
    if (tour().script().steps[place.step].pages[place.page].lesson == lesson) tour().goTo(place);
  }
  QCOMPARE(tour().page().lesson, lesson);
  watch();
}

std::vector<tour::Place> Visitor::places() {
  std::vector<tour::Place> all;
  const std::vector<tour::Step>& steps = tour().script().steps;
  for (int step = 0; step < std::ssize(steps); ++step) {
    for (int page = 0; page < std::ssize(steps[step].pages); ++page) all.push_back({step, page});
  }
  return all;
}

std::vector<tour::Place> Visitor::placesInChapters() {
  std::vector<tour::Place> all = places();
  std::erase_if(all, [](const tour::Place& place) { return place.step <= tour::Script::kMenu; });
  return all;
}

QString Visitor::pageText() {
  QStringList parts;
  for (const QWidget* widget : find("tourColumn").findChildren<QWidget*>()) {
    if (const auto* label = qobject_cast<const QLabel*>(widget)) {
      parts << QTextDocumentFragment::fromHtml(label->text()).toPlainText();
    }
    if (widget->objectName() == "tourFormula") parts << widget->accessibleName();
  }
  return parts.join(' ').replace(QRegularExpression("[\\x{fdd0}\\x{fdd1}]"), " ").simplified();
}

void Visitor::expect(const QString& words) {
  QVERIFY2(pageText().contains(words.simplified()), qPrintable(QString("'%1' is not in: %2").arg(words, pageText())));
}

}  // namespace meander::test
