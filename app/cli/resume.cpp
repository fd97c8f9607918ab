#include "app/cli/resume.hpp"

#include <fmt/format.h>

#include <fstream>
#include <utility>

#include "app/cli/saved_rows.hpp"

namespace meander::cli {
namespace {

struct SavedFrame {
  std::string file;
  std::string frame;
  std::uint64_t offset = 0;
  bool converged = true;
  bool connected = false;
  std::vector<SavedRow> rows;  ///< Only of the frames that are solved again.
};

[[noreturn]] void refuseResume(const Request& request, std::string_view reason) {
  throw UsageError(
      fmt::format("cannot resume {}: {}. Repeat the earlier command, or leave out --resume to start afresh.",
                  request.output, reason));
}

/// Leaves the stream at the first row. What is there of the file's start must be what this program writes.
std::uint64_t skipHeader(std::istream& stream, RowFormat format) {
  const std::string expected = format == RowFormat::Csv ? csvRowHeader() : R"({"file":)";
  std::string start(expected.size(), '\0');
  stream.read(start.data(), std::ssize(start));
  start.resize(stream.gcount());
  if (!expected.starts_with(start)) throw InputError("it does not begin like the rows of this version and format");
  stream.clear();
  const std::uint64_t offset = format == RowFormat::Csv ? start.size() : 0;
  stream.seekg(static_cast<std::streamoff>(offset));
  return offset;
}

/// Keeps the rows of the last frame, and of one before it: the first with a path, since settings show best there.
std::vector<SavedFrame> readSavedFrames(const Request& request) {
  std::error_code error;
  if (!std::filesystem::exists(request.output, error)) return {};
  if (!std::filesystem::is_regular_file(request.output, error)) throw InputError("it is not a plain file");
  std::ifstream stream(request.output, std::ios::binary);
  if (!stream) throw InputError("it cannot be read");
  std::vector<SavedFrame> frames;
  std::size_t witness = 0;
  std::uint64_t offset = skipHeader(stream, request.format);
  for (std::uint64_t start = offset; auto row = readSavedRow(stream, request.format, offset); start = offset) {
    if (frames.empty() || frames.back().file != (*row)["file"] || frames.back().frame != (*row)["frame"]) {
      if (frames.size() > 1) {
        const bool isBetter = frames.back().connected && !frames[witness].connected;
        frames[isBetter ? std::exchange(witness, frames.size() - 1) : frames.size() - 1].rows = std::vector<SavedRow>();
      }
      frames.push_back({(*row)["file"], (*row)["frame"], start});
    }
    frames.back().converged &= (*row)["converged"] != "false";
    frames.back().connected |= (*row)["connected"] == "true";
    frames.back().rows.push_back(std::move(*row));
  }
  return frames;
}

bool isSavedAs(const Request& request, const Job& job, const SavedFrame& saved) {
  if (saved.frame != std::to_string(job.frame)) return false;
  // The name as it is written, which may be escaped.
  const Row row{.file = request.files[job.file]};
  const std::string line = request.format == RowFormat::Csv ? csvRow(row) : jsonRow(row, {});
  return savedRowsOf(line, request.format).front().at("file") == saved.file;
}

void requireSameRows(const Request& request, const SavedFrame& saved, const FrameResult& result, bool mayLackRows) {
  if (!result.failure.empty()) refuseResume(request, "a frame in it now fails: " + result.failure);
  const std::string place = placeOf(request, result.job);
  const auto rows = savedRowsOf(result.rows, request.format);
  for (std::size_t k = 0; k < std::min(rows.size(), saved.rows.size()); ++k) {
    if (const auto difference = differenceOf(saved.rows[k], rows[k])) {
      refuseResume(request, fmt::format("for {}, {}", place, *difference));
    }
  }
  if (mayLackRows ? saved.rows.size() > rows.size() : saved.rows.size() != rows.size()) {
    refuseResume(request,
                 fmt::format("{} has {} rows there, and would have {} now", place, saved.rows.size(), rows.size()));
  }
}

}  // namespace

std::optional<ResumePoint> findResumePoint(const Request& request, FramePlan& plan, FrameAnalyzer& analyzer,
                                           Console& console, const Progress& progress) {
  std::vector<SavedFrame> frames;
  try {
    frames = readSavedFrames(request);
  } catch (const InputError& error) {
    refuseResume(request, error.what());
  }
  if (frames.empty()) return std::nullopt;

  const auto analyze = [&](const Job& job) { return analyzer.analyze(plan.load(job, progress), progress); };
  ResumePoint point{.keptBytes = frames.back().offset};
  for (const SavedFrame& saved : frames) {
    progress.report("Resuming", static_cast<double>(point.kept.size()) / static_cast<double>(frames.size()));
    std::optional<Job> job;
    while ((job = plan.next(progress)) && !isSavedAs(request, *job, saved)) {
      // Only a frame that fails may be missing.
      const FrameResult skipped = analyze(*job);
      if (skipped.failure.empty()) {
        refuseResume(request, fmt::format("it has {}, frame {} where this command would write {}", saved.file,
                                          saved.frame, placeOf(request, *job)));
      }
      console.error(skipped.failure);
    }
    if (!job)
      refuseResume(request,
                   fmt::format("it has {}, frame {}, which this command does not reach", saved.file, saved.frame));
    if (&saved == &frames.back()) {
      point.redone = analyze(*job);
      requireSameRows(request, saved, point.redone, true);
    } else {
      if (!saved.rows.empty()) requireSameRows(request, saved, analyze(*job), false);
      point.kept.push_back(*job);
      point.converged &= saved.converged;
    }
  }
  return point;
}

}  // namespace meander::cli
