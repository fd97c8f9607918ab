/// Times the stages of the pipeline on a file's first frame, which stays in memory. It takes the flags of the two
/// programs. It prints the device's name, and then, for each line on its standard input, makes the first row afresh and
/// prints a line of JSON.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tbb/global_control.h>

#include <CLI/CLI.hpp>
#include <chrono>
#include <iostream>

#include "app/flags/analysis_flags.hpp"
#include "core/analysis/pipeline.hpp"
#include "core/output/rows.hpp"

namespace {

using namespace meander;

/// Cuts the time into the stages that the pipeline reports. The solver's first state ends its set-up.
class StageClock {
 public:
  Monitor monitor() {
    Monitor monitor;
    monitor.onProgress = [this](std::string_view stage, double) {
      if (stage == reported_) return;
      reported_ = stage;
      enter(stage.starts_with("Solving") ? "Setting up" : stage);
    };
    monitor.onIteration = [this](const Case&, const SolverState& state, LiveSolve&) {
      if (state.iterations == 0) enter("Iterating");
    };
    return monitor;
  }

  /// Pairs of a name and its seconds.
  std::string stop() {
    enter({});
    return fmt::format("[{}]", fmt::join(finished_, ", "));
  }

 private:
  using Clock = std::chrono::steady_clock;

  void enter(std::string_view stage) {
    const Clock::time_point now = Clock::now();
    finished_.push_back(fmt::format("[{:?}, {}]", stage_, std::chrono::duration<double>(now - since_).count()));
    stage_ = stage;
    since_ = now;
  }

  std::string reported_;
  std::string stage_ = "Preparing";
  Clock::time_point since_ = Clock::now();
  std::vector<std::string> finished_;
};

std::string timeOneRow(const std::shared_ptr<Backend>& backend, const std::shared_ptr<const Frame>& frame,
                       const Settings& settings) {
  const Case which{settings.axis.value_or(0), settings.boundary.value_or(Boundary::Electrodes)};
  Pipeline pipeline(backend);
  StageClock clock;
  const Monitor monitor = clock.monitor();
  const auto finish = [&](const Row& row, double expectedBytes = 0) {
    const std::string stages = clock.stop();
    const std::string json = jsonRow(row, settings);
    return fmt::format(R"({{"stages": {}, "expected_bytes": {}, "row": {}}})", stages, expectedBytes,
                       json.substr(0, json.find('\n')));
  };
  if (!frame->isVolume()) return finish(pipeline.solve(frame, settings, which, monitor)->row());
  monitor.report("Segmenting", 0);
  pipeline.sample(frame, settings);
  monitor.report("Preparing", 0);
  const auto space = pipeline.poreGrids(frame, settings, monitor).space(which, monitor);
  return finish(PoreSolution(space, which, monitor, PoreSolution::Columns::Transport).row(),
                space->geometry().choices().volumeBytes);
}

}  // namespace

int main(int argc, char** argv) try {
  CLI::App app("Times the stages of one row, once for each line of input.", "stage_timer");
  std::string path;
  AnalysisFlags flags;
  app.add_option("file", path)->required();
  addAnalysisFlags(app, flags);
  if (const auto code = parseCommandLine(app, argc, argv)) return *code;

  std::optional<tbb::global_control> threads;
  if (flags.threads) threads.emplace(tbb::global_control::max_allowed_parallelism, *flags.threads);
  const Settings settings = flags.settings();
  const auto frame = openTrajectory(path, settings.read)->read(0);
  const auto backend = chooseBackend(flags.backend).backend;
  std::cout << backend->device() << '\n';
  // Reading flushes what was printed.
  for (std::string line; std::getline(std::cin, line);) std::cout << timeOneRow(backend, frame, settings) << '\n';
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return EXIT_FAILURE;
}
