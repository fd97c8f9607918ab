#include "app/cli/rendezvous.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <thread>
#include <utility>

#include "core/model/errors.hpp"

namespace meander::cli {
namespace {

// The file is a list of marks: one for each rank that is ready, then the signal to start or the exit code's digit.
constexpr char kReadyMark = '+';
constexpr char kStartMark = '!';

void pauseBetweenLooks(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Cancelled();
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
}

}  // namespace

Rendezvous::Rendezvous(std::filesystem::path path) : path_(std::move(path)) {
  constexpr int kAccess = O_RDWR | O_APPEND | O_SYNC | O_NOFOLLOW | O_CLOEXEC;
  // The file may go between the two calls, as its leader ends. Bounded, since NFS may remember a name as missing.
  constexpr int kMostAttempts = 100;
  for (int attempt = 0; attempt < kMostAttempts && descriptor_ < 0; ++attempt) {
    descriptor_ = ::open(path_.c_str(), kAccess | O_CREAT | O_EXCL, 0600);
    leads_ = descriptor_ >= 0;
    if (leads_ || errno != EEXIST) break;
    descriptor_ = ::open(path_.c_str(), kAccess);
  }
  // The system frees it however the process ends, which is how the others learn of a leader that was killed.
  if (leads_) ::flock(descriptor_, LOCK_EX);
}

Rendezvous::~Rendezvous() {
  if (leads_) ::unlink(path_.c_str());
  if (isOpen()) ::close(descriptor_);
}

void Rendezvous::signIn() const { append(kReadyMark); }

bool Rendezvous::gather(int size, std::chrono::seconds patience, const std::function<bool()>& isHopeless,
                        const std::stop_token& stop) const {
  std::ptrdiff_t ready = 0;
  auto lastArrival = std::chrono::steady_clock::now();
  while (true) {
    const auto now = std::chrono::steady_clock::now();
    const std::ptrdiff_t count = std::ranges::count(marks(), kReadyMark);
    if (count >= size) break;
    if (std::exchange(ready, count) != count) lastArrival = now;
    if (now - lastArrival > patience || isHopeless()) return false;
    pauseBetweenLooks(stop);
  }
  append(kStartMark);
  return marks().find(kStartMark) != std::string::npos;
}

void Rendezvous::publish(ExitCode code) const { append(static_cast<char>('0' + code)); }

std::optional<ExitCode> Rendezvous::follow(const std::stop_token& stop) const {
  // A free lock is no proof at once: the leader may not have it yet, or locks may not reach across machines.
  constexpr auto kLongestSilence = 2 * kLongestPatience;
  std::string seen;
  auto lastSign = std::chrono::steady_clock::now();
  while (true) {
    const auto now = std::chrono::steady_clock::now();
    const bool isLocked = leaderHoldsLock();
    const std::string current = marks();
    if (current.find(kStartMark) != std::string::npos) return std::nullopt;
    if (const std::size_t digit = current.find_first_of("0123456789"); digit != std::string::npos) {
      return static_cast<ExitCode>(current[digit] - '0');
    }
    if (std::exchange(seen, current) != current || isLocked) lastSign = now;
    if (now - lastSign > kLongestSilence) {
      ::unlink(path_.c_str());
      throw Error("another rank of this job took this command on, and gives no sign of still running it");
    }
    pauseBetweenLooks(stop);
  }
}

/// A mark that is lost to a full disk only keeps the ranks from sharing.
void Rendezvous::append(char mark) const { [[maybe_unused]] const auto written = ::write(descriptor_, &mark, 1); }

std::string Rendezvous::marks() const {
  // NFS shows what other machines wrote once the file is opened anew.
  if (const int again = ::open(path_.c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC); again >= 0) ::close(again);
  std::string text;
  std::array<char, 4096> piece{};
  while (true) {
    const ssize_t count = ::pread(descriptor_, piece.data(), piece.size(), std::ssize(text));
    if (count <= 0) return text;
    text.append(piece.data(), count);
  }
}

bool Rendezvous::leaderHoldsLock() const {
  if (::flock(descriptor_, LOCK_SH | LOCK_NB) != 0) return errno == EWOULDBLOCK;
  ::flock(descriptor_, LOCK_UN);
  return false;
}

}  // namespace meander::cli
