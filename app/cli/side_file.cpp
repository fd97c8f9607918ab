#include "app/cli/side_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <set>
#include <sstream>

#include "app/cli/saved_rows.hpp"
#include "core/output/own_files.hpp"
#include "core/output/vtk_image.hpp"

namespace meander::cli {
namespace {

/// The length of the first frames of a dump or an XYZ file, as `writeAtoms` lays them out.
std::optional<std::uint64_t> measureFrames(std::istream& stream, AtomFormat format, std::size_t frames) {
  const bool isDump = format == AtomFormat::LammpsDump;
  const auto skipLines = [&](std::uint64_t lines) {
    for (; lines > 0 && stream.good(); --lines) stream.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  };
  for (std::size_t frame = 0; frame < frames; ++frame) {
    std::uint64_t atoms = 0;
    // The items before the count vary, and each has one line of value.
    std::string item;
    while (isDump && std::getline(stream, item) && item != "ITEM: NUMBER OF ATOMS") skipLines(1);
    stream >> atoms;
    skipLines((isDump ? 6 : 2) + atoms);
    if (!stream.good()) return std::nullopt;
  }
  return stream.tellg();
}

/// The first three columns tell the tables apart. Later ones may vary from frame to frame.
bool isHeaderOf(const Table& table, std::span<const std::string> header) {
  const std::size_t count = std::min<std::size_t>(3, table.columns.size());
  return header.size() >= count &&
         std::ranges::equal(std::span(table.columns).first(count), header.first(count), {}, &Column::name);
}

}  // namespace

SideFile::SideFile(const Request& request, std::size_t index, bool several)
    : request_(request),
      index_(index),
      path_(request.sideOutputs[index].path),
      format_(atomFormatOf(path_)),
      holdsFields_(request.sideOutputs[index].output->kind == Output::Kind::Voxels),
      several_(several) {}

std::vector<std::string> SideFile::filesAtStake() const {
  if (!isNumbered()) return {path_};
  const std::filesystem::path named = path_;
  std::vector<std::string> files;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(named.parent_path() / ".", error)) {
    // Of "out.12.vtp", the stem's extension is ".12".
    const std::filesystem::path stem = entry.path().stem();
    const std::string number = stem.extension();
    const bool hasNumber = number.size() > 1 && number.find_first_not_of("0123456789", 1) == std::string::npos;
    if (hasNumber && stem.stem() == named.stem() && entry.path().extension() == named.extension()) {
      files.push_back(named.parent_path() / entry.path().filename());
    }
  }
  std::ranges::sort(files);
  return files;
}

void SideFile::create() {
  file_.emplace(path_);
  // For numbered files that was only a trial, to fail before any work is done.
  if (isNumbered()) file_.reset();
}

std::uint64_t SideFile::measureKept(std::span<const Job> kept, const FrameResult& following) {
  std::optional<std::uint64_t> bytes;
  std::error_code error;
  if (isNumbered()) {
    if (std::filesystem::exists(numberedPath(kept.back(), kept.size() - 1), error)) bytes = 0;
  } else if (std::filesystem::is_regular_file(path_, error) && isOwnOutput(headOf(path_).value_or(""))) {
    std::ifstream stream(path_, std::ios::binary);
    bytes =
        format_ == AtomFormat::Csv ? measureCsv(stream, kept, following) : measureFrames(stream, format_, kept.size());
  }
  if (!bytes) {
    throw UsageError(fmt::format("cannot resume {}: it lacks frames that {} has. Leave out --resume to start afresh.",
                                 path_, request_.output));
  }
  return *bytes;
}

void SideFile::continueAfter(std::uint64_t keptBytes, std::size_t keptFrames) {
  frames_ = keptFrames;
  if (!isNumbered()) file_.emplace(path_, keptBytes);
}

void SideFile::append(const FrameResult& result, Console& console, const std::stop_token& stop) {
  if (isNumbered()) {
    const std::string path = numberedPath(result.job, frames_);
    request_.protectInputs(path);
    file_.emplace(path);
  }
  file_->cancelWith(stop);
  if (holdsFields_) writeVtkImage(*file_, result.fields, result.header.timestep);
  for (const Table& table : result.sideTables[index_]) {
    if (format_ == AtomFormat::Csv) {
      appendCsv(table, result.job, console);
    } else {
      writeAtoms(*file_, format_, table, result.cell, result.header);
    }
  }
  file_->commit();
  ++frames_;
}

bool SideFile::isNumbered() const {
  return several_ && (holdsFields_ || format_ == AtomFormat::VtkPolyData || format_ == AtomFormat::VtkUnstructuredGrid);
}

std::string SideFile::numberedPath(const Job& job, std::size_t ordinal) const {
  std::filesystem::path path = path_;
  return path.replace_extension(
      fmt::format(".{}{}", request_.inputs.size() > 1 ? ordinal : job.frame, path.extension().string()));
}

std::vector<ConstantColumn> SideFile::constantsOf(const Job& job) const {
  std::vector<ConstantColumn> constants;
  if (request_.readsSeveralFiles()) constants.push_back({"file", job.file});
  if (several_) constants.push_back({"frame", std::to_string(job.frame)});
  return constants;
}

std::optional<std::uint64_t> SideFile::measureCsv(std::istream& stream, std::span<const Job> kept,
                                                  const FrameResult& following) {
  using Key = std::vector<std::string>;
  const auto keyOf = [&](const Job& job) {
    Key texts;
    for (const ConstantColumn& constant : constantsOf(job)) texts.push_back(constant.text);
    std::istringstream line(csvHeader(texts));
    std::uint64_t length = 0;
    return *readCsvLine(line, length);
  };
  std::set<Key> keptKeys;
  for (const Job& job : kept) keptKeys.insert(keyOf(job));
  const std::size_t keySize = keptKeys.begin()->size();

  std::uint64_t offset = 0;
  header_ = readCsvLine(stream, offset).value_or(Key());
  if (header_.size() <= keySize || header_.back() != "frame") return std::nullopt;
  const bool namesFiles = header_[header_.size() - 2] == "file";
  if (namesFiles != request_.readsSeveralFiles()) return std::nullopt;
  const std::vector<Table>& tables = following.sideTables[index_];
  if (!tables.empty() && !isHeaderOf(tables.front(), header_)) return std::nullopt;
  std::uint64_t keptBytes = offset;
  Key last;
  while (const auto line = readCsvLine(stream, offset)) {
    if (line->size() != header_.size()) return std::nullopt;
    last.assign(line->end() - std::ssize(*keptKeys.begin()), line->end());
    if (!keptKeys.contains(last)) break;
    keptBytes = offset;
  }
  // A frame may add no line, as where there is no path to trace.
  const bool expectsLines = std::ranges::any_of(tables, &Table::rowCount);
  if (expectsLines && last != keyOf(following.job)) return std::nullopt;
  return keptBytes;
}

void SideFile::appendCsv(const Table& table, const Job& job, Console& console) {
  const auto constants = constantsOf(job);
  if (header_.empty()) {
    header_ = csvColumnNames(table, constants);
    file_->write(csvHeader(header_));
  }
  for (const Column& column : table.columns) {
    if (std::ranges::find(header_, column.name) != header_.end()) continue;
    console.notice(
        Notice::warning(Notice::Topic::File,
                        fmt::format("{} lacks the column {}, since its first frame had none.", path_, column.name)));
  }
  writeCsvLines(*file_, header_, table, constants);
}

}  // namespace meander::cli
