#pragma once

#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

namespace meander::cli {

/// The processes that an MPI launcher started together. Safe on any thread; waiting leaves the processor idle.
class Ranks {
 public:
  virtual ~Ranks() = default;
  virtual int rank() const = 0;
  virtual int size() const = 0;
  /// Among the ranks on this machine.
  virtual int localRank() const = 0;

  /// Messages from one rank to another keep their order.
  virtual void send(int to, std::string_view bytes) = 0;
  /// Throws Cancelled.
  virtual std::string receive(int from, const std::stop_token& stop) = 0;

  /// Each rank ends with one of these. `abort` ends all the others too.
  virtual void finish() = 0;
  virtual void abort(int exitCode) = 0;
};

/// Loads and starts MPI, which returns only once every rank of the job has called it. Throws Error.
std::unique_ptr<Ranks> joinRanks();

}  // namespace meander::cli

/// What the MPI module exports. The caller owns the result.
extern "C" meander::cli::Ranks* meander_start_ranks();
