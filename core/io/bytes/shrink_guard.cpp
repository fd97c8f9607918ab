#include "core/io/bytes/shrink_guard.hpp"

#include <sys/mman.h>

#include <atomic>
#include <csignal>
#include <mutex>

namespace meander::io {

/// Slots are reused and never freed, so the signal handler can walk them without a lock.
struct ShrinkGuard::Slot {
  std::atomic<char*> begin = nullptr;  ///< Null while free.
  std::atomic<std::size_t> size = 0;
  std::atomic<bool> tripped = false;
  Slot* next = nullptr;
};

namespace {

// A signal handler can reach only global state.
std::atomic<ShrinkGuard::Slot*> guardSlots = nullptr;
std::mutex guardMutex;
struct sigaction earlierBusAction;

void onBusError(int signal, siginfo_t* info, void* context) {
  const char* address = static_cast<char*>(info->si_addr);
  for (ShrinkGuard::Slot* slot = guardSlots; slot != nullptr && info->si_code > 0; slot = slot->next) {
    char* begin = slot->begin;
    if (begin == nullptr || address < begin || address >= begin + slot->size) continue;
    slot->tripped = true;
    if (mmap(begin, slot->size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED) return;
  }
  if ((earlierBusAction.sa_flags & SA_SIGINFO) != 0) {
    earlierBusAction.sa_sigaction(signal, info, context);
  } else {
    sigaction(signal, &earlierBusAction, nullptr);
    raise(signal);
  }
}

}  // namespace

ShrinkGuard::ShrinkGuard(void* mapping, std::size_t size) {
  const std::scoped_lock lock(guardMutex);
  // Libraries with crash handlers of their own may have replaced this one since the last file was opened.
  struct sigaction current{};
  sigaction(SIGBUS, nullptr, &current);
  if (current.sa_sigaction != onBusError) {
    struct sigaction action{};
    action.sa_sigaction = onBusError;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGBUS, &action, &earlierBusAction);
  }
  slot_ = guardSlots;
  while (slot_ != nullptr && slot_->begin != nullptr) slot_ = slot_->next;
  if (slot_ == nullptr) guardSlots = slot_ = new Slot{.next = guardSlots};
  slot_->tripped = false;
  slot_->size = size;
  slot_->begin = static_cast<char*>(mapping);
}

ShrinkGuard::~ShrinkGuard() { slot_->begin = nullptr; }

bool ShrinkGuard::tripped() const { return slot_->tripped; }

}  // namespace meander::io
