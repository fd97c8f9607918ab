#include <QDir>

#include "core/compute/cpu_backend.hpp"
#include "tests/ui/tour/manual.hpp"
#include "tests/ui/tour/visitor.hpp"

namespace meander::test {
namespace {

/// What a pipeline of its own, on the CPU, gives for an example.
Row referenceRow(Example example, Boundary boundary = Boundary::Electrodes, Settings settings = {}) {
  settings.axis = 1;
  settings.boundary = boundary;
  if (example == Example::Gold) settings.bulkFile = builtInSample(Example::Crystal);
  return Pipeline(makeCpuBackend()).rows(openTrajectory(builtInSample(example))->read(0), settings).front();
}

QString digits(std::optional<double> value, int count = 3) { return QString::asprintf("%#.*g", count, *value); }
QString percent(std::optional<double> share) { return QString::asprintf("%.1f%%", 100 * *share); }
QString whole(std::optional<std::int64_t> count) { return QLocale(QLocale::English).toString(qlonglong{*count}); }

/// By lesson, words that the page must say.
std::map<QString, QStringList> expectedWords() {
  const Row gold = referenceRow(Example::Gold);
  const Row periodic = referenceRow(Example::Gold, Boundary::Periodic);
  const Row flat = referenceRow(Example::Threshold);
  const Row pores =
      referenceRow(Example::Packing, Boundary::Electrodes, {.phase = Phase::Pores, .pores = {.voxel = 0.2}});
  const double edge = 24 * 4.078;
  const double current = *gold.conductivity * edge * edge / *gold.length;
  const QString length = digits(gold.length);
  const QString factor = digits(gold.tauFactor);
  return {
      {"sponge",
       {whole(gold.atoms) + " atoms", percent(gold.solidFraction) + " of the gold",
        "only " + percent(gold.relativeConductivity), "factor of " + digits(gold.tauBulk), "The answer: Worse"}},
      {"dump", {"ITEM: NUMBER OF ATOMS 18432", "97.9 × 97.9 × 97.9 Å", "along x, y and z"}},
      {"neighbours", {digits(gold.cutoff, 4) + " Å", "12 neighbours", whole(gold.edges) + " resistors"}},
      {"bins", {whole(*gold.atoms * (*gold.atoms - 1) / 2) + " distances"}},
      {"cutoff", {"Cutoff " + digits(gold.cutoff, 4), "pieces " + whole(gold.clusters), "holds together"}},
      {"flood", {"Clusters " + whole(flat.clusters)}},
      {"wrap", {"The answer: No", "does not wrap"}},
      {"electrodes", {whole(gold.topAtoms) + " top atoms", whole(gold.bottomAtoms) + " bottom atoms"}},
      {"cut", {"beside the " + digits(current)}},
      {"length", {length + " Å", percent(edge / *gold.length - 1) + " too high"}},
      {"relax", {"The answer: No", "sweeps to bring every atom"}},
      {"walker", {"= " + length}},
      {"walkers", {"(" + length + ") = " + digits(gold.tauGradient)}},
      {"deadEnds",
       {percent(flat.backboneFraction) + " of the atoms", percent(flat.deadEndFraction),
        percent(flat.floatingFraction)}},
      {"planes", {"I = " + digits(current)}},
      {"conductivity", {digits(current, 4) + " × " + length, "= " + digits(gold.conductivity)}},
      {"factor",
       {QString("(%1) / (%2) = %3").arg(digits(current * *gold.tauFactor, 4), digits(current, 4), factor),
        digits(gold.tauConnected), digits(gold.tauBulk)}},
      {"family",
       {"= " + digits(gold.tauGeodesic), "= " + digits(gold.tauGradient), "= " + digits(gold.tauFlux), factor}},
      {"control", {"factor = 1.000", "flux = 1.000", "= 1.414 = √2", "The answer: About 1.4"}},
      {"periodic", {"periodic cell " + digits(periodic.tauFactor), "electrodes " + factor}},
      {"boxes", {"whole cell gives " + factor, "The answer: No"}},
      {"pores",
       {QString("(%1) / (%2) = %3").arg(digits(pores.porosity), digits(pores.conductivity), digits(pores.tauFactor))}},
      {"probe",
       {"diameter is " + digits(pores.poreLimitingDiameter, 2), "ball of " + digits(pores.largestCavityDiameter, 2),
        "The answer: The way through"}},
      {"grid", {"45 × 45 × 45", "= " + digits(pores.tauFactor, 6).left(4), "The answer: One or two", "±"}},
      {"report", {"factor = " + factor, "cutoff"}}};
}

QStringList termsOfPage(const tour::Tour& tour) {
  static const QRegularExpression term(R"(\]\(#(\w+)\)|\\term\{(\w+)\})");
  QStringList terms;
  for (const tour::Block* block : tour.page().shownBlocks(tour.facts(), true)) {
    for (const auto& match : term.globalMatch(block->text + block->items.join(' ')))
      terms << match.captured(match.lastCapturedIndex());
  }
  terms.removeDuplicates();
  return terms;
}

}  // namespace

class OnTheSamples : public QObject {
  Q_OBJECT

  static void checkPage(Visitor& user, tour::Place place) {
    const QByteArray lesson = user.tour().page().lesson.toUtf8();
    QVERIFY2(user.tour().place() == place && user.tour().obstacle() == nullptr, lesson + qPrintable(user.pageText()));
    QCOMPARE(user.text("tourTitle"), user.tour().page().title);
    QVERIFY2(!user.pageText().contains(QRegularExpression("…|@|\\$|\\\\|\\*|nan\\b| – ")), qPrintable(user.pageText()));
    QVERIFY2(user.view.scene().geometry != nullptr && user.view.camera() == user.tour().pageContent().camera, lesson);
    if (!tour::lessonNamed(lesson).control.isEmpty()) {
      QVERIFY2(user.tour().spotlitControl() != nullptr && user.tour().spotlitControl()->isVisible(), lesson);
    }
  }

  /// Each must change the scene or the marks over it, and only while it is pointed at.
  static void checkTerms(Visitor& user) {
    const auto marks = [&] {
      QImage image(user.view.size(), QImage::Format_RGB32);
      image.fill(Qt::white);
      user.find("tourMarks").render(&image, {}, {}, {});
      return image;
    };
    const render::Scene scene = user.view.scene();
    const QImage plain = marks();
    for (const QString& term : termsOfPage(user.tour())) {
      user.tour().point(term);
      QVERIFY2(user.view.scene() != scene || marks() != plain, qPrintable(user.tour().page().lesson + ": " + term));
      user.tour().point({});
      QVERIFY(user.view.scene() == scene);
    }
  }

 private slots:
  void goesForwardsWithThePipelinesNumbersAsTheManualSays() {
    std::map<QString, QStringList> expected = expectedWords();
    Visitor user;
    user.lookAway();
    user.begin();
    QCOMPARE(user.tour().script().steps.size(), 12U);
    Manual manual;
    for (const tour::Place place : user.places()) {
      if (place != tour::Place{}) user.use("tourNext");
      checkPage(user, place);
      user.reveal();
      checkPage(user, place);
      const QString lesson = user.tour().page().lesson;
      for (const QString& words : expected[lesson]) user.expect(words);
      expected.erase(lesson);
      if (lesson == "probe") QCOMPARE(user.view.scene().colouring.title, "Concentration");
      checkTerms(user);

      // The manual was made without a GPU.
      tour::Facts facts = user.tour().facts();
      for (const char* flag : {"gpu", "interop"}) facts.setFlag(flag, false);
      manual.add(user.tour(), facts);
      QVERIFY2(QFile::exists(sourcePath("docs") / Manual::picturePath(lesson).toStdString()), qPrintable(lesson));
    }
    QVERIFY(expected.empty());
    const QString written = readFile(sourcePath("docs/tour.md").c_str());
    const QString difference = manual.firstDifference(written);
    QVERIFY2(difference.isEmpty(), qPrintable("docs/tour.md is out of date; run tour_manual. Its " + difference));
    QVERIFY(!manual.firstDifference(QString(written).replace("1.414", "1.415")).isEmpty());

    QCOMPARE(user.text("tourNext"), "Finish");
    user.click("tourNext");
    Driver::waitFor([&] { return user.guide.tour() == nullptr; }, "the tour to end");
  }

  void goesByJumpsAndBackwards() {
    Visitor user;
    user.lookAway();
    user.begin();
    // Every step once, each five on from the last.
    for (int jump = 1; jump <= 12; ++jump) {
      user.jumpToStep(5 * jump % 12);
      checkPage(user, {5 * jump % 12, 0});
    }
    QWidget& strip = user.find("tourProgress");
    QTest::mouseClick(&strip, Qt::LeftButton, {}, {strip.width() - 2, 5});
    user.watch();
    std::vector<tour::Place> places = user.places();
    std::ranges::reverse(places);
    for (const tour::Place place : places) {
      if (place != places.front()) user.use("tourBack");
      checkPage(user, place);
    }
    QVERIFY(!user.find("tourBack").isEnabled());
  }

  void keepsUpWithAnImpatientUser() {
    Visitor user;
    user.lookAway();
    user.guide.setTempo(1);
    user.guide.start();
    while (!user.tour().atEnd()) {
      user.tour().next();
      QTest::qWait(15);
    }
    user.watch();
    checkPage(user, user.places().back());
  }
};

MEANDER_SUITE(OnTheSamples);

}  // namespace meander::test

#include "walk_test.moc"
