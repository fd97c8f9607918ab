#include "core/analysis/runs/run_summary.hpp"

#include <numeric>

#include "core/analysis/runs/table_average.hpp"
#include "tests/validation/run_harness.hpp"

namespace meander::test {
namespace {

/// About 0, with a variance of 1 and the correlation φ^k, under white noise of that size.
std::vector<double> autoregressive(Random& random, int count, double phi, double noise = 0) {
  std::vector<double> series;
  for (double slow = gaussian(random); std::ssize(series) < count;
       slow = phi * slow + std::sqrt(1 - phi * phi) * gaussian(random))
    series.push_back(slow + (noise > 0 ? noise * gaussian(random) : 0));
  return series;
}

RunSummary summaryOfTaus(const std::vector<double>& taus) {
  RunSummary summary;
  for (const double tau : taus) {
    const bool hasPath = !std::isnan(tau);
    summary.add(rowValuesOf({.which = kPeriodicX,
                             .connected = hasPath,
                             .conductivity = hasPath ? 1 / tau : 0,
                             .tauFactor = hasPath ? std::optional(tau) : std::nullopt}));
  }
  return summary;
}

}  // namespace

class RunSummaryTest : public QObject {
  Q_OBJECT

 private slots:
  void twoErrorsHoldTheTrueMean95TimesIn100_data() {
    QTest::addColumn<int>("count");
    QTest::addColumn<double>("phi");
    QTest::addColumn<double>("noise");
    QTest::newRow("five independent") << 5 << 0.0 << 0.0;
    QTest::newRow("independent") << 100 << 0.0 << 0.0;
    QTest::newRow("short") << 30 << 0.5 << 0.0;
    QTest::newRow("correlated") << 100 << 0.8 << 0.0;
    QTest::newRow("strongly correlated") << 400 << 0.9 << 0.0;
    QTest::newRow("slow under noise") << 600 << 0.9 << 1.5;
  }
  void twoErrorsHoldTheTrueMean95TimesIn100() {
    QFETCH(int, count);
    QFETCH(double, phi);
    QFETCH(double, noise);
    constexpr int kTrials = 1500;
    Random random(20);
    int held = 0;
    int alarms = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      const std::vector<double> series = autoregressive(random, count, phi, noise);
      const MeanEstimate estimate = estimateMean(series);
      held += std::abs(estimate.mean) <= 2 * estimate.error ? 1 : 0;
      alarms += driftOf(series) ? 1 : 0;
    }
    qInfo("held %.1f%%, false drifts %.1f%%", 100.0 * held / kTrials, 100.0 * alarms / kTrials);
    QCOMPARE_CLOSE(1.0 * held / kTrials, 0.95, 0.03);
    QCOMPARE_LE(alarms, kTrials / 25);
  }

  void aLongSeriesHasTheErrorThatTheoryGives() {
    Random random(3);
    const std::vector<double> series = autoregressive(random, 100'000, 0.9);
    const double expected = std::sqrt((1 + 0.9) / (1 - 0.9) / 100'000);
    QCOMPARE_CLOSE(estimateMean(series).error, expected, 0.2);
    BlockedSeries blocked;
    for (const double value : series) blocked.add(value);
    QCOMPARE_CLOSE(blocked.error(), expected, 0.3);
    QCOMPARE_CLOSE(blocked.mean(), std::reduce(series.begin(), series.end()) / 100'000, 1e-9);
  }

  void aSteadyRiseAndAnEarlyTransientAreWarnedOf() {
    Random random(4);
    std::vector<double> steady = autoregressive(random, 200, 0.5);
    for (double& tau : steady) tau = 2 + 0.01 * tau;
    std::vector<double> rising = steady;
    std::vector<double> settling = steady;
    for (int k = 0; k < 200; ++k) {
      rising[k] += 0.1 * k / 200;
      settling[k] += 0.3 * std::exp(-k / 15.0);
    }
    QVERIFY(summaryOfTaus(steady).findings().empty());
    QVERIFY(mentions(summaryOfTaus(rising).findings(), "still drifts: it rises"));
    QVERIFY(mentions(summaryOfTaus(settling).findings(), "still drifts: it falls"));
    QVERIFY(summaryOfTaus(std::vector(50, 1.1)).findings().empty());
  }

  void tauIsAveragedOverFramesWithAPathAndConductivityOverAll() {
    const RunSummary summary = summaryOfTaus({2, kNoValue, 4, kNoValue, 2});
    QCOMPARE(summary.estimate(kPeriodicX, "connected").mean, 0.6);
    QCOMPARE(summary.estimate(kPeriodicX, "tau_factor").count, 3U);
    QCOMPARE(summary.estimate(kPeriodicX, "tau_factor").mean, 8.0 / 3);
    QCOMPARE(summary.estimate(kPeriodicX, "tau_factor").standardDeviation, std::sqrt(4.0 / 3));
    QCOMPARE(summary.estimate(kPeriodicX, "conductivity").mean, 0.25);
    QVERIFY(summary.methods(kPeriodicX).find("of the 3 frames with a path") != std::string::npos);
    QCOMPARE(summary.table().rowCount(), 3U);
  }

  void noColumnOfTextIsTakenForANumber() {
    for (const RowColumn* column : summarisedColumns())
      QVERIFY2(!std::holds_alternative<std::string>(column->value({.lengthUnit = "m", .labels = "1", .timeUnit = "s"})),
               column->name.c_str());
  }

  void curvesOnOtherBinsAreAveragedAtTheSamePlaces() {
    TableAverage average(TableAverage::Matching::SamePlace);
    average.add({{{"r", std::vector{0.5, 1.5, 2.5, 3.5}}, {"g", std::vector{0.5, 1.5, 2.5, 3.5}}}});
    average.add({{{"r", std::vector{0.3, 0.9, 1.5, 2.1, 2.7}}, {"g", std::vector{0.9, 2.7, 4.5, 6.3, 8.1}}}});
    const Table mean = average.tables().front();
    for (int k = 0; k < 3; ++k) QCOMPARE(realsOf(mean, "g")[k], 2 * (k + 0.5));
    QCOMPARE(mean.find("frames")->number(2), 2.0);
    QCOMPARE(mean.find("frames")->number(3), 1.0);
  }

  void poreSizesOfAnyRangeStillAddUpToOne() {
    const auto sizes = [](double width, std::size_t bin) {
      std::vector<double> diameters;
      std::vector<double> cumulative;
      for (std::size_t k = 0; k < bin + 2; ++k) {
        diameters.push_back(width * static_cast<double>(k));
        cumulative.push_back(k >= bin ? 1 : 0);
      }
      return Table{
          {{"diameter", diameters}, {"fraction", cumulative}, {"density", cumulative}, {"cumulative", cumulative}}};
    };
    TableAverage average(TableAverage::Matching::Distribution);
    for (const Table& table : {sizes(0.5, 4), sizes(1, 9), sizes(0.1, 10)}) average.add(table);
    const Table mean = average.tables().front();
    const std::vector<double>& fractions = realsOf(mean, "fraction");
    QCOMPARE(std::reduce(fractions.begin(), fractions.end()), 1.0);
    QCOMPARE(std::inner_product(fractions.begin(), fractions.end(), realsOf(mean, "diameter").begin(), 0.0),
             (2 + 9 + 1) / 3.0);
    QCOMPARE(mean.find("frames")->number(mean.rowCount() - 1), 3.0);
  }
};

MEANDER_SUITE(RunSummaryTest);

}  // namespace meander::test

#include "run_summary_test.moc"
