#include <QDir>

#include <numeric>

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

std::vector<double> tausOfRun() {
  const auto run = openTrajectory(builtInSample(Example::Hopping));
  Pipeline pipeline(makeCpuBackend());
  std::vector<double> taus;
  for (std::size_t frame = 0; frame < 100; ++frame) {
    const Row row = pipeline.rows(run->read(frame), {.axis = 1, .boundary = Boundary::Electrodes}).front();
    if (row.tauFactor) taus.push_back(*row.tauFactor);
  }
  return taus;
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
  // One cutoff leaves each carbon by itself or with its hydrogen, and each water whole.
  const qsizetype carbons = readFile(builtInSample(Example::Graphene).c_str()).count("\nC ");
  const std::vector<double> taus = tausOfRun();
  const auto frames = static_cast<double>(taus.size());
  const double mean = std::reduce(taus.begin(), taus.end()) / frames;
  const double scatter = std::sqrt(
      (std::inner_product(taus.begin(), taus.end(), taus.begin(), 0.0) - frames * mean * mean) / (frames - 1));
  const double edge = 24 * 4.078;
  const double current = *gold.conductivity * edge * edge / *gold.length;
  const QString length = digits(gold.length);
  const QString factor = digits(gold.tauFactor);
  return {
      {"sponge",
       {whole(gold.atoms) + " atoms", "only " + percent(gold.relativeConductivity), factor + " times as well",
        "The answer: Worse"}},
      {"circuit", {whole(gold.edges) + " bonds"}},
      {"flow", {"I = " + digits(current)}},
      {"yours", {"τ along y " + factor}},
      {"figure", {"τ = " + factor}},
      {"covalent", {"C–C 1.42 Å", "C–H 1.09 Å", "O–H 0.960 Å 6 bonds"}},
      {"oneCutoff", {"Chemical bonds 4 ", "One cutoff " + whole(carbons + 3), "The answer: Break"}},
      {"frames",
       {"of 100", "Lowest τ " + digits(std::ranges::min(taus)), "Highest τ " + digits(std::ranges::max(taus))}},
      {"correlation", {"s = " + digits(scatter, 2), "The answer: No"}},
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
      {"factor", {QString("(%1) / (%2) = %3").arg(digits(current * *gold.tauFactor), digits(current), factor)}},
      {"family",
       {"= " + digits(gold.tauGeodesic), "= " + digits(gold.tauGradient), "= " + digits(gold.tauFlux), factor,
        digits(gold.tauBulk)}},
      {"control", {"τ = 1.000", "flux = 1.000", "= 1.414 = √2", "The answer: About 1.4"}},
      {"periodic", {"periodic cell " + digits(periodic.tauFactor), "electrodes " + factor}},
      {"boxes", {"whole cell gives " + factor, "The answer: No"}},
      {"pores",
       {QString("(%1) / (%2) = %3").arg(digits(pores.porosity), digits(pores.conductivity), digits(pores.tauFactor))}},
      {"probe",
       {"diameter is " + digits(pores.poreLimitingDiameter, 2), "ball of " + digits(pores.largestCavityDiameter, 2),
        "The answer: The way through"}},
      {"grid", {"45 × 45 × 45", "= " + digits(pores.tauFactor, 6).left(4), "The answer: One or two", "±"}},
      {"report", {"τ = " + factor, "cutoff"}}};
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
    QVERIFY2(user.view.scene().geometry != nullptr, lesson);
    if (tour::lessonNamed(lesson).run != nullptr)
      QVERIFY2(user.view.camera() == user.tour().pageContent().camera, lesson);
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
    Manual manual;
    for (const tour::Place place : user.places()) {
      if (place != tour::Place{}) place.page == 0 ? user.jumpToStep(place.step) : user.use("tourNext");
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
      QCOMPARE(QFile::exists(sourcePath("docs") / Manual::picturePath(lesson).toStdString()),
               Manual::hasPicture(lesson));
    }
    QVERIFY(expected.empty());
    const QString written = readFile(sourcePath("docs/tour.md").c_str());
    const QString difference = manual.firstDifference(written);
    QVERIFY2(difference.isEmpty(), qPrintable("docs/tour.md is out of date; run tour_manual. Its " + difference));
    QVERIFY(!manual.firstDifference(QString(written).replace("1.414", "1.415")).isEmpty());
  }

  void goesBackwardsFromAClickedDash() {
    Visitor user;
    user.lookAway();
    user.begin();
    QWidget& strip = user.find("tourProgress");
    QTest::mouseClick(&strip, Qt::LeftButton, {}, {strip.width() - 2, 5});
    user.watch();
    for (int page = 5; page > 0; --page) {
      checkPage(user, {tour::Script::kRoute, page});
      user.use("tourBack");
    }
    checkPage(user, {});
    QVERIFY(!user.find("tourBack").isEnabled());
  }

  void keepsUpWithAnImpatientUser() {
    Visitor user;
    user.lookAway();
    user.guide.setTempo(1);
    user.guide.start();
    for (const tour::Place place : user.places()) {
      user.tour().goTo(place);
      QTest::qWait(15);
      if (!user.tour().asking()) continue;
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
