#pragma once

#include "app/cli/console.hpp"
#include "app/cli/launch.hpp"
#include "app/cli/ranks.hpp"
#include "app/cli/rendezvous.hpp"
#include "app/cli/request.hpp"

namespace meander::cli {

/// The processes that run one command together: all ranks of a job if they all have that command, else this one alone.
class Team {
 public:
  /// The program's name and arguments.
  explicit Team(std::span<char* const> command) : command_(command) {}

  /// `fingerprint` is equal on ranks with the same command. Where only some ranks have it, one runs it, and this gives
  /// the others its exit code. Throws Error and Cancelled.
  std::optional<ExitCode> join(const Request& request, const std::string& fingerprint, Console& console,
                               const std::stop_token& stop);

  /// Null where this process works alone.
  Ranks* ranks() const { return ranks_.get(); }
  /// Among the job's ranks on this machine, whether or not they work together.
  int localRank() const;

  /// Gives the exit code to the ranks that wait for this one. `finish` and `abort` do it too.
  void report(ExitCode code);
  /// A run ends with one of these. `abort` ends the whole team.
  void finish(ExitCode code);
  void abort(ExitCode code);

 private:
  std::span<char* const> command_;
  std::optional<Launch> launch_;
  std::optional<Rendezvous> rendezvous_;
  std::unique_ptr<Ranks> ranks_;
};

}  // namespace meander::cli
