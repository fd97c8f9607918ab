#include <fstream>
#include <nlohmann/json.hpp>

#include "core/model/catalogue/columns.hpp"
#include "tests/validation/harness.hpp"

namespace meander::test {

class GoldTest : public QObject {
  Q_OBJECT

  static double toleranceOf(const std::string& column) {
    if (column == "tau_gradient") return 1e-3;
    return column == "tau_flux" ? 1e-4 : 1e-5;
  }

 private slots:
  /// The expected rows come from an independent statement of the method in SciPy.
  void stretchedGoldMatchesTheOracle() {
    const auto trajectory = openTrajectory(sourcePath("resources/samples/gold-stretch.dump.gz"));
    Pipeline pipeline(backend());
    std::ifstream expectedRows(sourcePath("tests/data/gold-stretch.expected.jsonl"));
    int compared = 0;
    for (std::size_t frame = 0; trajectory->hasFrame(frame); ++frame) {
      for (const Row& row : pipeline.rows(trajectory->read(frame), withCutoff(3.5))) {
        nlohmann::json expected;
        expectedRows >> expected;
        for (const auto& [name, value] : expected.items()) {
          const Value actual = rowColumn(name).value(row);
          if (value.is_number_float()) {
            QCOMPARE_CLOSE(std::get<double>(actual), value.get<double>(), toleranceOf(name));
          } else if (value.is_number()) {
            QCOMPARE(std::get<std::int64_t>(actual), value.get<std::int64_t>());
          } else {
            QVERIFY2(actual == (value.is_boolean() ? Value(value.get<bool>()) : Value(value.get<std::string>())),
                     name.c_str());
          }
        }
        QVERIFY(row.converged == true);
        QCOMPARE_LE(*row.iterations, 30);
        QCOMPARE(row.backend, backend()->name());
        ++compared;
      }
    }
    QCOMPARE(compared, 36);
  }

  void itsAutomaticCutoffLiesBetweenTheFirstTwoShells() {
    const auto frame = openTrajectory(sourcePath("resources/samples/gold-stretch.dump.gz"))->read(0);
    const auto pairs = Pipeline(backend()).pairDistribution(frame, {});
    QCOMPARE_CLOSE(*pairs->firstPeak, 2.85, 0.02);
    QCOMPARE_CLOSE(*pairs->firstMinimum, 3.48, 0.02);
  }
};

MEANDER_SUITE(GoldTest);

}  // namespace meander::test

#include "gold_test.moc"
