#include <numbers>

#include "tests/unit/scans/scans.hpp"

namespace meander::test {

class SubVolumesTest : public QObject {
  Q_OBJECT

  /// In the line with that many divisions; NaN if there is none.
  static double entry(const SubVolumeStudy& study, int divisions, std::string_view column) {
    for (std::size_t line = 0; line < study.table.rowCount(); ++line) {
      if (study.table.find("divisions")->number(line) == divisions) return study.table.find(column)->number(line);
    }
    return NAN;
  }

  static std::pair<double, double> meanAndDeviation(const std::vector<double>& values) {
    const auto count = static_cast<double>(values.size());
    double sum = 0;
    double squares = 0;
    for (const double value : values) {
      sum += value;
      squares += value * value;
    }
    return {sum / count, std::sqrt((squares - sum * sum / count) / (count - 1))};
  }

 private slots:
  void theScatterIsThatOfTheBoxesSolvedOneByOne() {
    const Blobs blobs(1, -0.5);
    std::vector<double> porosities;
    std::vector<double> taus;
    for (int box = 0; box < 8; ++box) {
      const auto part = [&](int x, int y, int z) {
        return blobs(x + box % 2 * 12, y + box / 2 % 2 * 12, z + box / 4 * 12);
      };
      porosities.push_back(static_cast<double>(std::ranges::count(voxelsOf<int>({12, 12, 12}, part), 1)) / 1728);
      taus.push_back(firstRow(imageOf({12, 12, 12}, part), {{"axis", "y"}}).tauFactor.value());
    }
    const SubVolumeStudy study = analyzerOf(imageOf({24, 24, 24}, blobs), {{"axis", "y"}})->subVolumes({});
    QCOMPARE(study.table.rowCount(), 3);
    QCOMPARE(entry(study, 3, "count"), 27);
    QCOMPARE_CLOSE(entry(study, 2, "size"), 12, 1e-12);
    for (const auto& [name, values] :
         {std::pair<std::string, std::vector<double>>{"porosity", porosities}, {"tau_factor", taus}}) {
      QCOMPARE_CLOSE(entry(study, 2, name), meanAndDeviation(values).first, 1e-9);
      QCOMPARE_CLOSE(entry(study, 2, name + "_sd"), meanAndDeviation(values).second, 1e-6);
    }
    QCOMPARE_CLOSE(entry(study, 1, "porosity"), meanAndDeviation(porosities).first, 1e-12);
  }

  void theSentenceTellsLargeEnoughFromTooSmall() {
    const auto finding = [](const Frame& frame) {
      return textOf(analyzerOf(frame, {{"axis", "x"}})->subVolumes({}).findings);
    };
    QVERIFY_SAYS(finding(imageOf({32, 32, 1}, [](int, int y, int) { return y % 4 == 0; })),
                 "4 sub-volumes of size 16, tau_factor scatters by 0.0%");
    QVERIFY_SAYS(finding(imageOf({32, 32, 1}, [](int, int y, int) { return y % 4 == 0; })), "large enough");
    // A wall with two holes, which only the boxes on the left must pass.
    QVERIFY_SAYS(finding(imageOf({32, 32, 1}, [](int x, int y, int) { return x != 8 || y % 16 == 3; })),
                 "too small for");
    QVERIFY_SAYS(finding(imageOf({32, 32, 1}, [](int, int y, int) { return y == 3; })), "2 of 4 sub-volumes");
    QVERIFY_SAYS(finding(imageOf({9, 9, 9}, [](int, int, int) { return 1; })), "too small to be divided");
  }

  void boxesStayWithinTheMask() {
    const Frame core = imageOf({32, 32, 16}, [](int x, int y, int) { return std::hypot(x - 15.5, y - 15.5) <= 16; });
    const SubVolumeStudy study = analyzerOf(core, {{"mask", "cylinder-z"}})->subVolumes({});
    QCOMPARE(study.findings.size(), 1);
    QCOMPARE(entry(study, 4, "count"), 12 * 2);
    for (const int divisions : {4, 2, 1}) QCOMPARE_CLOSE(entry(study, divisions, "porosity"), 1, 1e-12);
  }

  void everyPartOfACrystalIsAlike() {
    Frame film = crystal(Crystal::Sc, {12, 12, 12}, 1);
    film.cell->vectors.z = {0, 0, 30};
    film.cell->origin.z = -9;
    const SubVolumeStudy study = analyzerOf(film, {{"axis", "x"}, {"cutoff", "1.1"}})->subVolumes({});
    QCOMPARE(entry(study, 2, "connected"), 8);
    QCOMPARE_CLOSE(entry(study, 2, "tau_factor"), 1, 1e-5);
    QCOMPARE_CLOSE(entry(study, 2, "number_density"), 1, 0.02);
    QVERIFY_SAYS(textOf(study.findings), "large enough");
  }

  void thePoresOfALatticeHaveItsPorosityInEveryPart() {
    // The boxes' faces cut through spheres whose centres lie in the next box.
    Frame lattice = crystal(Crystal::Sc, {4, 4, 4}, 1);
    lattice.cell->origin = {0.15, 0.15, 0.15};
    const SubVolumeStudy study =
        analyzerOf(lattice, {{"phase", "pores"}, {"radius", "0.45"}, {"probe", "0"}, {"voxel", "0.125"}, {"axis", "z"}})
            ->subVolumes({});
    QCOMPARE(entry(study, 2, "count"), 8);
    QCOMPARE_CLOSE(entry(study, 2, "porosity"), 1 - 4 * std::numbers::pi / 3 * std::pow(0.45, 3), 0.005);
    QVERIFY(entry(study, 2, "tau_factor_sd") < 1e-4);
  }

  void aStopIsObeyed() {
    std::stop_source source;
    const Progress progress{source.get_token(), [&](std::string_view stage, double) {
                              if (stage == "Solving sub-volumes") source.request_stop();
                            }};
    QVERIFY_THROWS_EXCEPTION(Cancelled, analyzerOf(imageOf({16, 16, 16}, Blobs(1)))->subVolumes(progress));
  }
};

MEANDER_SUITE(SubVolumesTest);

}  // namespace meander::test

#include "sub_volumes_test.moc"
