#include "core/compute/pore_backend.hpp"
#include "tests/validation/harness.hpp"

namespace meander::test {

/// What holds for every operation on a back end's objects, whatever it computes.
class OperationsTest : public QObject {
  Q_OBJECT

  static std::unique_ptr<Network> dilutedCrystal(int cells) {
    Random random(4);
    const Frame frame =
        filtered(crystal(Crystal::Fcc, {cells, cells, cells}, 1), [&](const Vec3&) { return random.chance(0.6); });
    return backend()->connect({.cell = *frame.cell, .positions = frame.positions, .cutoff = 0.85}, {});
  }

  static std::unique_ptr<PoreGrid> oneSphere() {
    const Cell cell{{}, {{4, 0, 0}, {0, 4, 0}, {0, 0, 4}}, {true, true, true}};
    const std::vector<Vec3> centres{{2, 2, 2}};
    const std::vector<double> radii{1.5};
    return backend()->voxelise({{cell, {12, 12, 12}}, centres, radii}, {});
  }

  /// Whether the operation throws Cancelled on a stop, and then runs without one.
  template <class Object, class Op>
  static bool stopsAndGoesOn(Object& object, const Op& operation) {
    const std::stop_source stop;
    stop.request_stop();
    try {
      object.run(operation, stop.get_token());
      return false;
    } catch (const Cancelled&) {
      object.run(operation);
      return true;
    }
  }

 private slots:
  void thoseOnAtomsStop() {
    const auto network = dilutedCrystal(6);
    QVERIFY(stopsAndGoesOn(*network, op::Edges{}));
    QVERIFY(stopsAndGoesOn(*network, op::ReadNetworkField{NetworkField::Position}));
    const auto problem = network->pose({{}, 0.85});
    QVERIFY(stopsAndGoesOn(*problem, op::Advance{200}));
    QVERIFY(stopsAndGoesOn(*problem, op::Measure{}));
    QVERIFY(stopsAndGoesOn(*problem, op::EdgeCurrents{}));
    QVERIFY(stopsAndGoesOn(*problem, op::ReadAtomField{Field::Flux}));

    const auto undisturbed = network->pose({{}, 0.85});
    QCOMPARE(problem->advance(0).iterations, undisturbed->advance(200).iterations);
    QVERIFY(problem->run(op::Measure{}).meanDescent == undisturbed->run(op::Measure{}).meanDescent);
  }

  void thoseOnPoresStop() {
    const auto grid = oneSphere();
    QVERIFY(stopsAndGoesOn(*grid, op::Clearances{}));
    QVERIFY(stopsAndGoesOn(*grid, op::LargestCavityDiameter{}));
    QVERIFY(stopsAndGoesOn(*grid, op::PoreLimitingDiameter{kPeriodicX}));
    QVERIFY(stopsAndGoesOn(*grid, op::PoreSizes{0, 100}));
    const auto pores = grid->open(0.1, {});
    QVERIFY(stopsAndGoesOn(*pores, op::OpenCentres{}));
    QVERIFY(stopsAndGoesOn(*pores, op::OpenVolumes{}));
    const auto problem = pores->pose({});
    QVERIFY(stopsAndGoesOn(*problem, op::Advance{200}));
    QVERIFY(stopsAndGoesOn(*problem, op::Measure{}));
    QVERIFY(stopsAndGoesOn(*problem, op::MeanGeodesic{}));
    QVERIFY(stopsAndGoesOn(*problem, op::ConnectedExtent{}));
    QVERIFY(stopsAndGoesOn(*problem, op::ReadVoxelField{Field::Flux}));
  }

  void aSolveStoppedInMidStepReachesTheSameCurrent() {
    const auto network = dilutedCrystal(8);
    const double current = network->pose({{}, 0.85})->advance(200).current;
    const auto problem = network->pose({{}, 0.85});
    QVERIFY(!problem->advance(2).finished);
    QVERIFY(stopsAndGoesOn(*problem, op::Advance{200}));
    QVERIFY(problem->advance(0).converged);
    QCOMPARE_CLOSE(problem->advance(0).current, current, 1e-8);
  }

  void arraysHaveTheLengthsOfTheSummary() {
    const auto network = dilutedCrystal(6);
    QCOMPARE(std::ssize(network->run(op::Edges{})), network->summary().edges);
    QCOMPARE(std::ssize(network->run(op::Clusters{})), network->summary().clusters);
    QCOMPARE(oneSphere()->run(op::PoreSizes{0, 0}).size(), 0U);
  }

  /// The CPU throws std::invalid_argument, and the GPU's client DeviceError.
  void aCallOfAnotherNameOrSizeIsRefused() {
    const auto grid = oneSphere();
    double result = -1;
    const auto place = [&](std::size_t) -> void* { return &result; };
    const char* cavity = op::LargestCavityDiameter::kName;
    QVERIFY_THROWS_EXCEPTION(std::exception, grid->dispatch({op::MeanGeodesic::kName, nullptr, 0, 8, place}, {}));
    QVERIFY_THROWS_EXCEPTION(std::exception, grid->dispatch({cavity, nullptr, 0, 4, place}, {}));
    QVERIFY_THROWS_EXCEPTION(std::exception, grid->dispatch({cavity, &result, 8, 8, place}, {}));
    QVERIFY_THROWS_EXCEPTION(std::exception, grid->run(op::PoreSizes{-1, 10}));
    QCOMPARE(result, -1.0);
    grid->dispatch({cavity, nullptr, 0, 8, place}, {});
    QCOMPARE_CLOSE(result, 4 * std::sqrt(3.0) - 3, 1e-3);
  }
};

MEANDER_SUITE(OperationsTest);

}  // namespace meander::test

#include "operations_test.moc"
