#include "app/cli/team.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/output/digest.hpp"
#include "core/output/output_file.hpp"

namespace meander::cli {
namespace {

/// Short, since a script's other ranks may well never come.
constexpr std::chrono::seconds kScriptPatience{2};

/// For each rank on this machine, a link whose text is the digest of its first command. Links appear whole.
std::filesystem::path firstCommandsFolder(const Launch& launch) {
  return launch.sessionFolder / ("meander-" + digestOf(launch.job));
}

/// False if this rank has had a command before. A rank can start MPI only once, and so a loop waits only once.
bool recordFirstCommand(const Launch& launch, const std::string& digest) {
  if (!launch.sessionFolder.empty()) {
    std::error_code error;
    std::filesystem::create_directory(firstCommandsFolder(launch), error);
    std::filesystem::create_symlink(digest, firstCommandsFolder(launch) / std::to_string(launch.rank), error);
    if (!error || error == std::errc::file_exists) return !error;
  }
  // With no record to go by, only a wrapper can be trusted to call once.
  return launch.origin == Launch::Origin::Wrapper;
}

bool aRankBeganWithAnother(const Launch& launch, const std::string& digest) {
  if (launch.sessionFolder.empty()) return false;
  std::error_code error;
  return std::ranges::any_of(std::filesystem::directory_iterator(firstCommandsFolder(launch), error),
                             [&](const auto& link) { return std::filesystem::read_symlink(link, error) != digest; });
}

/// Each rank's pipe has the same name, and other data.
bool readsFromPipe(const Request& request) {
  return std::ranges::any_of(request.files(), [](const std::string& file) {
    std::error_code error;
    return file == "-" || std::filesystem::is_fifo(file, error);
  });
}

/// That of the first output that is a file. Ranks that share an output all see its folder, and may write there.
std::optional<std::filesystem::path> outputFolder(const Request& request) {
  std::vector<std::string> outputs{request.output};
  std::ranges::move(request.furtherPaths(), std::back_inserter(outputs));
  for (const std::string& output : outputs) {
    if (output.empty()) continue;
    if (const auto file = replacedFile(output)) return file->parent_path();
  }
  return std::nullopt;
}

/// Relative names mean other files in another folder.
std::string digestOfCommand(const Launch& launch, const Request& request, const std::string& fingerprint) {
  std::string text = launch.job + '\n' + fingerprint;
  std::error_code error;
  for (const std::string& file : request.files()) text += '\n' + std::filesystem::absolute(file, error).string();
  text += '\n' + std::filesystem::absolute(outputFolder(request).value_or(""), error).string();
  return digestOf(text);
}

}  // namespace

std::optional<ExitCode> Team::join(const Request& request, const std::string& fingerprint, Console& console,
                                   const std::stop_token& stop) {
  launch_ = findLaunch(command_);
  if (!launch_) return std::nullopt;
  const Launch& launch = *launch_;
  if (launch.origin == Launch::Origin::Launcher) {
    ranks_ = joinRanks();
    return std::nullopt;
  }

  const std::string digest = digestOfCommand(launch, request, fingerprint);
  const bool isFirst = launch.origin != Launch::Origin::MpiProgram && recordFirstCommand(launch, digest);
  // Whoever redirects a rank's rows, or feeds it, expects that rank's own answer.
  if (readsFromPipe(request)) return std::nullopt;
  const bool mayShare = isFirst && (!request.output.empty() || launch.printsToLauncher);
  const auto folder = outputFolder(request);
  if (!folder && !mayShare) return std::nullopt;

  const Rendezvous& rendezvous = rendezvous_.emplace(folder.value_or(".") / fmt::format(".meander-{}.ranks", digest));
  const bool isWrapped = launch.origin == Launch::Origin::Wrapper;
  bool shares = false;
  if (!rendezvous.isOpen()) {
    // A read-only working folder. Were it an output's folder, the run would be about to fail.
    shares = mayShare && isWrapped && !folder;
  } else if (rendezvous.leads()) {
    if (mayShare) rendezvous.signIn();
    const auto patience = isWrapped ? Rendezvous::kLongestPatience : kScriptPatience;
    const auto isHopeless = [&] { return aRankBeganWithAnother(launch, digest); };
    shares = mayShare && rendezvous.gather(launch.size, patience, isHopeless, stop);
  } else {
    if (mayShare) rendezvous.signIn();
    if (const auto code = rendezvous.follow(stop)) {
      console.print(fmt::format("Rank {} left this command to another rank, which had the same one.\n", launch.rank));
      return code;
    }
    shares = mayShare;
  }
  if (shares) {
    ranks_ = joinRanks();
    rendezvous_.reset();  // Only now have all ranks read it.
  }
  return std::nullopt;
}

int Team::localRank() const {
  if (ranks_) return ranks_->localRank();
  return launch_ ? launch_->localRank : 0;
}

void Team::report(ExitCode code) {
  if (rendezvous_ && rendezvous_->leads()) rendezvous_->publish(code);
  rendezvous_.reset();
}

void Team::finish(ExitCode code) {
  report(code);
  if (ranks_) ranks_->finish();
}

void Team::abort(ExitCode code) {
  report(code);
  if (ranks_) ranks_->abort(code);
}

}  // namespace meander::cli
