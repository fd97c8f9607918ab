#include "app/cli/analyze.hpp"

#include <fmt/format.h>
#include <tbb/global_control.h>

#include <utility>

#include "app/cli/frame_pool.hpp"
#include "app/cli/result_writer.hpp"
#include "core/api/read_ahead.hpp"

namespace meander::cli {
namespace {

/// What every rank has.
struct Run {
  const Request& request;
  Console& console;
  Progress progress;
  FramePlan plan;
  FramePool pool;

  Run(const Request& wanted, Console& messages, const std::stop_token& stop, std::future<BackendChoice> backend)
      : request(wanted),
        console(messages),
        progress(console.progress(stop)),
        plan(request, console, progress),
        pool(request, std::move(backend)) {}

  /// Frames must be analysed in the order in which this gives them.
  LoadedFrame load(const Job& job, const Progress& reading) {
    LoadedFrame loaded = plan.load(job, reading);
    pool.expect(loaded);
    return loaded;
  }
};

/// Equal on ranks that were given the same command and see the same files.
std::string fingerprintOf(const Request& request) {
  std::string text = jsonRow({}, request.settings, request.options()) + request.output;
  for (const std::string& file : request.files()) text += '\n' + file;
  for (const std::string& path : request.furtherPaths()) text += '\n' + path;
  return std::to_string(std::hash<std::string>()(text));
}

/// An empty message tells that no more jobs will come.
void serveRankZero(Run& run, Ranks& ranks) {
  if (ranks.receive(0, run.progress.stop) != fingerprintOf(run.request)) {
    throw UsageError("the ranks were given different commands, or see different files");
  }
  const auto nextJob = [&](const Progress& progress) -> std::optional<LoadedFrame> {
    const std::string message = ranks.receive(0, progress.stop);
    if (message.empty()) return std::nullopt;
    return run.load(unpack(message).job, progress);
  };
  ReadAhead frames(nextJob, 1);
  while (const auto loaded = frames.next(run.progress)) ranks.send(0, pack(run.pool.analyze(*loaded, run.progress)));
}

ExitCode writeAllFrames(Run& run, Ranks* ranks) {
  const Request& request = run.request;
  const int rankCount = ranks != nullptr ? ranks->size() : 1;
  for (int rank = 1; rank < rankCount; ++rank) ranks->send(rank, fingerprintOf(request));
  const bool severalFrames = !request.sideOutputs.empty() && run.plan.choosesSeveral(run.progress);
  ResultWriter writer(request, run.console, severalFrames);
  const ResumePoint point =
      request.resume ? findResumePoint(request, run.plan, run.pool, run.console, run.progress) : ResumePoint();
  writer.open(point);
  writer.catchUp(point,
                 [&](const Job& job) { return run.pool.analyze(run.plan.load(job, run.progress), run.progress); });

  // Open MPI's launcher can move the start of a line of standard output into standard error, if both come at once.
  if (ranks != nullptr && request.output.empty()) writer.keepNoticesInRows();

  int dealt = 0;
  auto pending = point.pending.begin();
  const auto deal = [&](const Progress& progress) -> std::optional<LoadedFrame> {
    const auto job = pending != point.pending.end() ? *pending++ : run.plan.next(progress);
    if (!job) return std::nullopt;
    if (point.resultOf(*job) != nullptr) return LoadedFrame{*job};
    const int rank = std::exchange(dealt, (dealt + 1) % rankCount);
    if (rank == 0) return run.load(*job, progress);
    ranks->send(rank, pack({.job = *job}));
    return LoadedFrame{*job};
  };
  // Every rank has a frame to solve and one to read.
  ReadAhead frames(deal, [&](const LoadedFrame& last) {
    return rankCount > 1 ? 2 * static_cast<std::size_t>(rankCount) - 1 : run.pool.depthFor(last);
  });
  const std::stop_token& stop = run.progress.stop;
  int collected = 0;
  while (const auto loaded = frames.next(run.progress)) {
    if (const FrameResult* known = point.resultOf(loaded->job)) {
      writer.write(*known, stop);
      continue;
    }
    const int rank = std::exchange(collected, (collected + 1) % rankCount);
    run.console.setSubject(placeOf(loaded->job));
    run.progress.report(rank == 0 ? "Preparing" : "Waiting for other ranks", 0);
    writer.write(rank == 0 ? run.pool.analyze(*loaded, run.progress) : unpack(ranks->receive(rank, stop)), stop);
  }
  for (int rank = 1; rank < rankCount; ++rank) ranks->send(rank, "");
  writer.finish(run.plan, run.progress);
  if (request.timings) run.console.print(run.console.timings());
  return writer.exitCode();
}

}  // namespace

ExitCode analyze(const AnalyzeFlags& flags, Team& team, Console& console, const std::stop_token& stop) {
  const Request request = makeRequest(flags, console.progress(stop));
  if (const auto code = team.join(request, fingerprintOf(request), console, stop)) return *code;
  Ranks* ranks = team.ranks();
  std::optional<tbb::global_control> threads;
  if (flags.analysis.threads) threads.emplace(tbb::global_control::max_allowed_parallelism, *flags.analysis.threads);
  // A GPU takes about as long to start as a large file takes to read.
  Run run(request, console, stop,
          std::async(std::launch::async, chooseBackend, flags.analysis.backend, team.localRank()));
  if (ranks == nullptr || ranks->rank() == 0) return writeAllFrames(run, ranks);
  serveRankZero(run, *ranks);
  return kDone;
}

}  // namespace meander::cli
