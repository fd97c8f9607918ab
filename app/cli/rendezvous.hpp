#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "app/exit_code.hpp"

namespace meander::cli {

/// Where the ranks that have one command find each other without MPI, whose start hangs unless every rank comes.
/// It is a file that they all see. The rank that creates it leads: it alone decides, so that no two disagree.
class Rendezvous {
 public:
  /// The longest that a leader may wait for the next rank.
  static constexpr std::chrono::seconds kLongestPatience{10};

  explicit Rendezvous(std::filesystem::path path);
  Rendezvous(const Rendezvous&) = delete;
  Rendezvous& operator=(const Rendezvous&) = delete;
  ~Rendezvous();

  /// False where the folder cannot be written.
  bool isOpen() const { return descriptor_ >= 0; }
  bool leads() const { return leads_; }

  /// Tells that this rank is ready to start MPI.
  void signIn() const;

  /// For the leader. True if `size` ranks have signed in; they are then told to start MPI. It gives up once no rank has
  /// come for `patience`, or `isHopeless`. Throws Cancelled.
  bool gather(int size, std::chrono::seconds patience, const std::function<bool()>& isHopeless,
              const std::stop_token& stop) const;
  /// For a leader that ran the command alone.
  void publish(ExitCode code) const;

  /// For the others: empty if they are to start MPI, else the leader's exit code once it has one.
  /// Throws Error if the leader is lost, and Cancelled.
  std::optional<ExitCode> follow(const std::stop_token& stop) const;

 private:
  void append(char mark) const;
  std::string marks() const;
  bool leaderHoldsLock() const;

  std::filesystem::path path_;
  int descriptor_ = -1;
  bool leads_ = false;
};

}  // namespace meander::cli
