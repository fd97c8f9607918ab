#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <thread>

#include "app/cli/ranks.hpp"
#include "core/model/errors.hpp"

namespace meander::cli {
namespace {

/// A message is its length, then its bytes in pieces that an int can count. MPI's own errors end the job.
class MpiRanks final : public Ranks {
 public:
  MpiRanks() {
    int threading = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &threading);
    if (threading < MPI_THREAD_SERIALIZED) throw Error("this MPI cannot be called from more than one thread");
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &localRank_);
    MPI_Comm_free(&machine);
  }

  int rank() const override { return rank_; }
  int size() const override { return size_; }
  int localRank() const override { return localRank_; }

  void send(int to, std::string_view bytes) override {
    const std::uint64_t length = bytes.size();
    // Before a long message, sleep until the other rank listens; its pieces then move at full speed.
    const auto announce = length > kShortMessage ? MPI_Issend : MPI_Isend;
    complete(kNap, [&](MPI_Request* request) { announce(&length, 1, MPI_UINT64_T, to, 0, MPI_COMM_WORLD, request); });
    movePieces(MPI_Isend, bytes, to);
  }

  std::string receive(int from, const std::stop_token& stop) override {
    poll(kNap, [&](int* arrived) {
      if (stop.stop_requested()) throw Cancelled();
      MPI_Iprobe(from, 0, MPI_COMM_WORLD, arrived, MPI_STATUS_IGNORE);
    });
    std::uint64_t length = 0;
    complete({}, [&](MPI_Request* request) { MPI_Irecv(&length, 1, MPI_UINT64_T, from, 0, MPI_COMM_WORLD, request); });
    std::string bytes(length, '\0');
    movePieces(MPI_Irecv, bytes, from);
    return bytes;
  }

  void finish() override { MPI_Finalize(); }
  void abort(int exitCode) override { MPI_Abort(MPI_COMM_WORLD, exitCode); }

 private:
  static constexpr std::chrono::microseconds kNap{500};
  static constexpr std::size_t kShortMessage = 256;
  static constexpr std::size_t kPieceBytes = std::size_t{1} << 30;

  /// MPI's blocking calls would spin, and would keep the other thread out.
  template <class Test>
  void poll(std::chrono::microseconds nap, const Test& test) {
    for (int done = 0;; nap.count() > 0 ? std::this_thread::sleep_for(nap) : std::this_thread::yield()) {
      const std::scoped_lock lock(mutex_);
      test(&done);
      if (done != 0) return;
    }
  }

  template <class Start>
  void complete(std::chrono::microseconds nap, const Start& start) {
    MPI_Request request = MPI_REQUEST_NULL;
    {
      const std::scoped_lock lock(mutex_);
      start(&request);
    }
    poll(nap, [&](int* done) { MPI_Test(&request, done, MPI_STATUS_IGNORE); });
  }

  template <class Move, class Bytes>
  void movePieces(const Move& move, Bytes& bytes, int other) {
    for (std::size_t at = 0; at < bytes.size(); at += kPieceBytes) {
      const int count = static_cast<int>(std::min(kPieceBytes, bytes.size() - at));
      complete({}, [&](MPI_Request* request) { move(&bytes[at], count, MPI_BYTE, other, 0, MPI_COMM_WORLD, request); });
    }
  }

  std::mutex mutex_;
  int rank_ = 0;
  int size_ = 1;
  int localRank_ = 0;
};

}  // namespace
}  // namespace meander::cli

extern "C" meander::cli::Ranks* meander_start_ranks() { return new meander::cli::MpiRanks; }
