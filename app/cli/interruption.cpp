#include "app/cli/interruption.hpp"

#include <pthread.h>

#include <csignal>

namespace meander::cli {
namespace {

/// Wakes the watcher so that it can end. Otherwise ignored by default.
constexpr int kWakeSignal = SIGURG;

void endBySignal(int signal) {
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  std::signal(signal, SIG_DFL);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(signal);
}

}  // namespace

Interruption::Interruption() {
  sigset_t watched;
  sigemptyset(&watched);
  sigaddset(&watched, kWakeSignal);
  sigaddset(&watched, SIGINT);
  sigaddset(&watched, SIGTERM);
  struct sigaction hangUp{};
  sigaction(SIGHUP, nullptr, &hangUp);
  if (hangUp.sa_handler != SIG_IGN) sigaddset(&watched, SIGHUP);  // Not under nohup.
  pthread_sigmask(SIG_BLOCK, &watched, nullptr);

  watcher_ = std::jthread([this, watched](const std::stop_token& done) {
    int signal = 0;
    while (sigwait(&watched, &signal) == 0 && !done.stop_requested()) {
      if (signal == kWakeSignal) continue;
      if (signal_.exchange(signal) != 0) endBySignal(signal);
      source_.request_stop();
    }
  });
}

Interruption::~Interruption() {
  watcher_.request_stop();
  pthread_kill(watcher_.native_handle(), kWakeSignal);
}

void Interruption::passOn() const {
  if (signal_ != 0) endBySignal(signal_);
}

}  // namespace meander::cli
