#include "core/api/analyzer.hpp"

#include <fmt/format.h>

#include "core/analysis/checks/grid_check.hpp"
#include "core/analysis/common/physical_units.hpp"
#include "core/analysis/scans/label_choice.hpp"
#include "core/api/failure.hpp"

namespace meander {
namespace {

/// A report that names no labels, as in an older project, counts only where there is one set of rows.
const CheckReport* reportOn(const Row& row, std::span<const CheckReport> checks, bool isOnlyLabel) {
  const auto found = std::ranges::find_if(checks, [&](const CheckReport& report) {
    return report.which == row.which && (report.labels == row.labels || (report.labels.empty() && isOnlyLabel));
  });
  return found != checks.end() ? &*found : nullptr;
}

}  // namespace

void Analyzer::setFrame(std::shared_ptr<const Frame> frame, std::shared_ptr<Trajectory> trajectory) {
  if (frame != frame_ || trajectory != trajectory_) {
    study_.reset();
    sweep_.reset();
  }
  frame_ = std::move(frame);
  trajectory_ = std::move(trajectory);
}

Pipeline& Analyzer::pipeline() {
  const std::shared_ptr<Backend> backend = backends_->current();
  if (!pipeline_ || &pipeline_->backend() != backend.get()) pipeline_.emplace(backend);
  pipeline_->followSeries(trajectory_);
  return *pipeline_;
}

void Analyzer::withFallBack(const std::function<void()>& work) {
  while (true) {
    try {
      return work();
    } catch (const DeviceError& error) {
      if (!backends_->fallBack(error)) throw;
    }
  }
}

std::string Analyzer::analyze(const LoadedFrame& loaded, const std::function<void()>& work) {
  if (!loaded.frame) return loaded.failure;
  setFrame(loaded.frame, loaded.trajectory);
  const std::string failure = localFailureOf([&] { withFallBack(work); });
  return failure.empty() || failure.starts_with(loaded.job.file) ? failure : placeOf(loaded.job) + ": " + failure;
}

void Analyzer::forEachFrame(const std::shared_ptr<Trajectory>& trajectory, std::size_t first, const Progress& progress,
                            const std::function<void()>& work,
                            const std::function<void(std::size_t, const std::string&)>& finished) {
  const auto readNext = [trajectory, next = first](const Progress& reading) mutable -> std::optional<LoadedFrame> {
    if (!trajectory->hasFrame(next, reading)) return std::nullopt;
    LoadedFrame loaded{.job = {.frame = next, .file = trajectory->fileOf(next)}, .trajectory = trajectory};
    loaded.failure = localFailureOf([&] { loaded.frame = trajectory->read(next, reading); });
    ++next;
    return loaded;
  };
  ReadAhead frames(readNext, 1);
  while (const auto loaded = frames.next(progress)) finished(loaded->job.frame, analyze(*loaded, work));
}

std::vector<double> Analyzer::separateLabels(const Progress& progress) {
  const auto image = scan(progress);
  return image ? meander::separateLabels(*image, settings_) : std::vector<double>();
}

void Analyzer::requireLabelChoice(const Progress& progress) {
  if (const auto image = scan(progress)) meander::requireLabelChoice(*image, settings_);
}

void Analyzer::forEachLabel(const Progress& progress, const std::function<void()>& work) {
  const std::vector<double> labels = separateLabels(progress);
  if (labels.empty()) return work();
  const auto chooseNone = [](Analyzer* analyzer) {
    analyzer->settings_.read.labels.clear();
    analyzer->labelTurn_.reset();
  };
  const std::unique_ptr<Analyzer, decltype(chooseNone)> atTheEnd(this);
  for (std::size_t k = 0; k < labels.size(); ++k) {
    settings_.read.labels = {{labels[k], labels[k]}};
    labelTurn_ = {k, labelText(*frame_->image, labels[k])};
    work();
  }
}

Cell Analyzer::cell(const Progress& progress) {
  if (!separateLabels(progress).empty()) return scan(progress)->cell();
  return pipeline().cell(frame_, settings_, progress);
}

std::vector<Case> Analyzer::cases(const Progress& progress) {
  return requestedCases(settings_, cell(progress).periodic);
}

std::shared_ptr<const Solution> Analyzer::solution(Case which, const Monitor& monitor) {
  return pipeline().solution(frame_, settings_, which, monitor);
}

std::vector<Row> Analyzer::rows(const Progress& progress, std::span<const CheckReport> checks) {
  std::vector<Row> all;
  forEachLabel(progress, [&] {
    for (Row& row : pipeline().rows(frame_, settings_, Monitor{progress})) {
      if (const CheckReport* report = reportOn(row, checks, !labelTurn_)) addExtrapolation(*report, row);
      if (labelTurn_) {
        row.notices.push_back(
            Notice::info(Notice::Topic::File,
                         "No label is chosen, so each has rows of its own. Give --labels or --conductivity "
                         "for one set of rows."));
      }
      all.push_back(std::move(row));
    }
  });
  return all;
}

CheckReport Analyzer::check(Case which, const Progress& progress) {
  CheckReport report = checkResult(pipeline(), frame_, settings_, which, progress);
  if (const auto& volume = sample(progress)->frame().volume) report.labels = volume->conducting;
  return report;
}

std::vector<CheckReport> Analyzer::checks(const Progress& progress, std::span<const CheckReport> finished) {
  std::vector<CheckReport> reports;
  forEachLabel(progress, [&] {
    for (const Row& row : rows(progress)) {
      const CheckReport* known = reportOn(row, finished, !labelTurn_);
      reports.push_back(known != nullptr ? *known : check(row.which, progress));
    }
  });
  return reports;
}

std::optional<ConductivityTensor> Analyzer::tensor(const Progress& progress) {
  Settings everyAxis = settings_;
  everyAxis.axis.reset();
  everyAxis.boundary = Boundary::Periodic;
  everyAxis.bulkFile.clear();
  for (const Row& row : pipeline().rows(frame_, everyAxis, Monitor{progress})) {
    if (row.tensor) return row.tensor;
  }
  return std::nullopt;
}

void Analyzer::requireApplies(Subjects appliesTo, std::string_view kind, std::string_view name) const {
  const Subjects subject = subjectOf(settings_, *frame_);
  if (overlap(appliesTo, subject)) return;
  if (subject == kDensity) throw UsageError(fmt::format("a density has no {} '{}'", kind, name));
  throw UsageError(fmt::format("the {} have no {} '{}'", nameOf(phase()), kind, name));
}

const FieldInfo& Analyzer::fieldNamed(std::string_view name) const {
  const FieldInfo* info = findField(name);
  if (info == nullptr) throw UsageError(fmt::format("no field is named '{}'", name));
  requireApplies(info->appliesTo, "field", name);
  return *info;
}

std::vector<double> Analyzer::field(std::string_view name, Case which, const Progress& progress) {
  const FieldInfo& info = fieldNamed(name);
  return solution(which, Monitor{progress})->values(info, progress);
}

std::string Analyzer::methods(Case which, const Progress& progress, std::span<const CheckReport> checks) {
  const auto solved = solution(which, Monitor{progress});
  const std::vector<Row> all = rows(progress, checks);
  const auto complete = std::ranges::find(all, which, &Row::which);
  const Row& row = complete != all.end() ? *complete : solved->row();
  return solved->methods(settings_, row) + describePhysicalConductivity(settings_, row);
}

const SubVolumeStudy& Analyzer::subVolumes(const Progress& progress) {
  if (!study_ || study_->first != settings_)
    study_.emplace(settings_, studySubVolumes(pipeline(), backends_->current(), frame_, settings_, progress));
  return study_->second;
}

const SettingSweep& Analyzer::sweep(const Progress& progress) {
  if (!sweep_ || sweep_->first != settings_) {
    Pipeline own(backends_->current(), trajectory_);
    sweep_.emplace(settings_, sweepSetting(own, frame_, settings_, progress));
  }
  return sweep_->second;
}

std::shared_ptr<const Scan> Analyzer::scan(const Progress& progress) {
  return pipeline().scan(frame_, settings_, progress);
}

std::shared_ptr<const Sample> Analyzer::sample(const Progress& progress) {
  return pipeline().sample(frame_, settings_, progress);
}

std::shared_ptr<const PairDistribution> Analyzer::pairDistribution() {
  return pipeline().pairDistribution(frame_, settings_);
}

std::shared_ptr<const Structure> Analyzer::structure(const Progress& progress) {
  return pipeline().structure(frame_, settings_, progress);
}

std::shared_ptr<const AtomSolution> Analyzer::atomSolution(Case which, const Monitor& monitor) {
  return pipeline().solve(frame_, settings_, which, monitor);
}

PoreGrids& Analyzer::poreGrids(const Progress& progress) { return pipeline().poreGrids(frame_, settings_, progress); }

Pathways& Analyzer::pathways(const Progress& progress) { return pipeline().pathways(*frame_, settings_, progress); }

}  // namespace meander
