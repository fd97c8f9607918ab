#pragma once

#include "core/analysis/checks/check.hpp"
#include "core/analysis/checks/setting_sweep.hpp"
#include "core/analysis/scans/sub_volumes.hpp"
#include "core/api/read_ahead.hpp"
#include "core/compute/backend_switch.hpp"

namespace meander {

/// One frame with its settings, and all that can be asked of it. The command line, the window and the C library each
/// work through one. Results are kept, and computed again only after a change that concerns them. Serves one thread at
/// a time. Calls throw Error or Cancelled, and leave it usable.
class Analyzer {
 public:
  /// Several may share the back ends, and then move to the CPU together.
  explicit Analyzer(std::shared_ptr<BackendSwitch> backends) : backends_(std::move(backends)) {}

  void setSettings(const Settings& settings) { settings_ = settings; }
  /// `trajectory`, if the frame is of one, lends it the automatic cutoff of its first frame, and gives the density.
  void setFrame(std::shared_ptr<const Frame> frame, std::shared_ptr<Trajectory> trajectory = nullptr);
  const Settings& settings() const { return settings_; }
  const Frame& frame() const { return *frame_; }
  Phase phase() const { return effectivePhase(settings_, *frame_); }
  /// Throws UsageError, which calls it a `kind` with that name, unless it applies to what conducts.
  void requireApplies(Subjects appliesTo, std::string_view kind, std::string_view name) const;
  BackendSwitch& backends() const { return *backends_; }

  /// If the GPU fails and has a reserve, `work` runs again from its start, on the CPU. So it must keep nothing from
  /// before.
  void withFallBack(const std::function<void()>& work);
  /// Turns to that frame, and runs `work` with the fall-back. A frame that is damaged or past a limit has no results:
  /// the reason is returned, and other frames can still be analysed. Else it returns nothing.
  std::string analyze(const LoadedFrame& loaded, const std::function<void()>& work);
  /// Calls `analyze` for each frame from `first` on, while the next one is read, and hands its outcome to `finished`.
  void forEachFrame(const std::shared_ptr<Trajectory>& trajectory, std::size_t first, const Progress& progress,
                    const std::function<void()>& work,
                    const std::function<void(std::size_t frame, const std::string& failure)>& finished);

  /// Of a volume in which several labels could conduct and none is chosen: those that each get rows of their own. Else
  /// empty. Then `rows` and `checks` cover them all, and calls about one case throw ChoiceNeeded.
  std::vector<double> separateLabels(const Progress& progress = {});
  /// Throws that error if there are any.
  void requireLabelChoice(const Progress& progress = {});
  /// Runs `work` with each of them chosen in turn, or once if there are none. One label's results are kept at a time,
  /// so whoever wants several things of each does best to ask in here.
  void forEachLabel(const Progress& progress, const std::function<void()>& work);
  struct LabelTurn {
    std::size_t index = 0;
    std::string label;  ///< As the rows name it.
  };
  /// Set while `forEachLabel` has chosen one.
  const std::optional<LabelTurn>& labelTurn() const { return labelTurn_; }

  /// The one that is solved.
  Cell cell(const Progress& progress);
  /// Every case that the settings ask for.
  std::vector<Case> cases(const Progress& progress);
  std::shared_ptr<const Solution> solution(Case which, const Monitor& monitor);
  /// The complete row of each case, with what `checks` found for it.
  std::vector<Row> rows(const Progress& progress, std::span<const CheckReport> checks = {});
  /// Solves the case again under nearby choices, or on other grids.
  CheckReport check(Case which, const Progress& progress);
  /// One for each case. Those among `finished` are not run again.
  std::vector<CheckReport> checks(const Progress& progress, std::span<const CheckReport> finished = {});
  /// Solves every periodic axis, whichever the settings ask for. Empty where the cell has no tensor.
  std::optional<ConductivityTensor> tensor(const Progress& progress);
  /// Throws UsageError for a name that is no field of this phase.
  const FieldInfo& fieldNamed(std::string_view name) const;
  std::vector<double> field(std::string_view name, Case which, const Progress& progress);
  /// A paragraph for a paper's methods section.
  std::string methods(Case which, const Progress& progress, std::span<const CheckReport> checks = {});

  /// How the results scatter among parts of the sample.
  const SubVolumeStudy& subVolumes(const Progress& progress);
  /// The rows for each value of `Settings::sweep`; without one, of the number that decides most about the paths.
  const SettingSweep& sweep(const Progress& progress);

  /// The stages of one phase, for tables and pictures. For atoms there is no scan.
  std::shared_ptr<const Scan> scan(const Progress& progress = {});
  std::shared_ptr<const Sample> sample(const Progress& progress = {});
  std::shared_ptr<const PairDistribution> pairDistribution();
  std::shared_ptr<const Structure> structure(const Progress& progress);
  std::shared_ptr<const AtomSolution> atomSolution(Case which, const Monitor& monitor);
  /// The reference holds until the next call.
  PoreGrids& poreGrids(const Progress& progress);
  /// Of the frame's whole trajectory, in the phase `Density`.
  Pathways& pathways(const Progress& progress);

 private:
  /// On the back end that is in use.
  Pipeline& pipeline();

  std::shared_ptr<BackendSwitch> backends_;
  std::optional<Pipeline> pipeline_;
  Settings settings_;
  std::shared_ptr<const Frame> frame_;
  std::shared_ptr<Trajectory> trajectory_;
  std::optional<LabelTurn> labelTurn_;
  std::optional<std::pair<Settings, SubVolumeStudy>> study_;  ///< Of this frame.
  std::optional<std::pair<Settings, SettingSweep>> sweep_;    ///< Likewise.
};

}  // namespace meander
