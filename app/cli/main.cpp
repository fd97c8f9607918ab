#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>

#include "app/cli/analyze.hpp"
#include "app/cli/doctor.hpp"
#include "app/cli/info.hpp"
#include "app/cli/interruption.hpp"
#include "core/api/failure.hpp"

namespace meander::cli {
namespace {

int runProgram(int argc, char** argv) {
  CLI::App app("Connectivity, conductivity and tortuosity of atomic structures.", "meander-cli");
  InfoFlags infoFlags;
  AnalyzeFlags analyzeFlags;
  CLI::App* infoCommand = app.add_subcommand("info", "Tell what a file holds");
  addInfoFlags(*infoCommand, infoFlags);
  addAnalyzeFlags(*app.add_subcommand("analyze", "Compute a row for each frame, axis and boundary"), analyzeFlags);
  const CLI::App* doctorCommand =
      app.add_subcommand("doctor", "Report the GPU, the driver and OpenGL, for bug reports");
  app.require_subcommand(0, 1);
  app.allow_extras();  // So that a missing command is told as such.
  app.parse_complete_callback([&app] {
    if (app.get_subcommands().empty()) throw CLI::ValidationError("expected the command info, analyze or doctor");
    if (!app.remaining().empty()) throw CLI::ExtrasError(app.remaining());
  });
  if (const auto code = parseCommandLine(app, argc, argv)) return *code;

  std::signal(SIGXFSZ, SIG_IGN);  // A file-size limit is then a failed write like any other.
  // Before signals are blocked: it takes no stop request, and the program that it starts would inherit the mask.
  if (doctorCommand->parsed()) {
    doctor();
    return kDone;
  }

  const Interruption interruption;
  Console console;
  Team team(std::span(argv, argc));
  ExitCode code = kFailed;
  try {
    if (infoCommand->parsed()) {
      info(infoFlags, console, interruption.token());
      return kDone;
    }
    code = analyze(analyzeFlags, team, console, interruption.token());
    team.finish(code);
    return code;
  } catch (const Cancelled&) {
    if (team.ranks() == nullptr || team.ranks()->rank() == 0) {
      console.print(analyzeFlags.given.output.empty()
                        ? "Interrupted.\n"
                        : "Interrupted. The rows so far are written; --resume finishes a CSV or JSON file.\n");
    }
    team.report(code);
    interruption.passOn();
  } catch (const UsageError& error) {
    console.error(error.what());
    code = kBadUsage;
  } catch (const std::bad_alloc&) {
    console.error(kOutOfMemory);
  } catch (const std::exception& error) {
    console.error(error.what());
  }
  team.abort(code);
  return code;
}

}  // namespace
}  // namespace meander::cli

int main(int argc, char** argv) {
  try {
    return meander::cli::runProgram(argc, argv);
  } catch (const std::exception& error) {  // From the doctor, or before there is a console.
    std::fprintf(stderr, "error: %s\n", error.what());
    return meander::kFailed;
  }
}
