// The jobs that run only on request: checks, and the study of sub-volumes.
#include "core/analysis/checks/grid_check.hpp"
#include "ui/document/document.hpp"

namespace meander {

void Document::startCheck() {
  if (!solution()) return;
  runner_.cancel(CheckLane);
  std::vector<Case> cases = requestedCases(settings(), structure_->cell.periodic);
  std::ranges::stable_partition(cases, [this](Case which) { return which == shown(); });
  const std::vector<CheckReport> known = checksOfRows();
  // A job for each, so that one that is interrupted loses little.
  for (const Case which : cases) {
    if (std::ranges::count(known, which, &CheckReport::which) > 0) continue;
    const auto job = [this, which, openFile = openFile_, request = request_](const JobContext& context) {
      Analyzer& analyzer = openFile->analyzer(request, context);
      const FinishedCheck finished{.frame = request.frame,
                                   .frameDigest = frameDigestOf(analyzer),
                                   .settings = analyzer.settings(),
                                   .tauFactor = analyzer.solution(which, monitorOf(context))->row().tauFactor,
                                   .report = analyzer.check(which, context)};
      context.post([this, finished] { acceptCheck(finished); });
    };
    runner_.append(CheckLane, job, [this, which](const QString& message) {
      if (which == shown()) check_ = {which, {}, {Notice::warning(Notice::Topic::Solver, message.toStdString())}};
    });
  }
}

void Document::startSubVolumes() {
  if (!solution()) return;
  const auto job = [this, openFile = openFile_, request = request_](const JobContext& context) {
    context.post([this, study = openFile->analyzer(request, context).subVolumes(context)] { subVolumes_ = study; });
  };
  runner_.replace(SubVolumeLane, job, [this](const QString& message) {
    subVolumes_ = {{}, {Notice::warning(Notice::Topic::Solver, message.toStdString())}};
  });
}

void Document::acceptCheck(FinishedCheck finished) {
  std::erase_if(checks_, [&](const FinishedCheck& earlier) {
    return earlier.concerns(finished.frame, finished.settings, finished.report.which);
  });
  if (finished.report.which == shown()) check_ = finished.report;
  checks_.push_back(std::move(finished));
  recallChecks();
  emit changed();
}

std::vector<CheckReport> Document::checksOfRows() const {
  std::vector<CheckReport> reports;
  for (const FinishedCheck& finished : checks_) {
    const Row* checked = row(finished.report.which);
    if (checked != nullptr && finished.belongsTo(*checked, solvedSettings())) reports.push_back(finished.report);
  }
  return reports;
}

void Document::recallChecks() {
  for (const CheckReport& report : checksOfRows()) {
    addExtrapolation(report, *std::ranges::find(rows_, report.which, &Row::which));
    if (!check_ && solution() && report.which == solution()->row.which) check_ = report;
  }
}

void Document::markChecksSaved() {
  for (FinishedCheck& finished : checks_) finished.saved = true;
}

}  // namespace meander
