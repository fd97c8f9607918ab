#include <fmt/format.h>
#include <matio.h>

#include <utility>

#include "core/io/limits.hpp"
#include "core/io/volumes/hdf5_file.hpp"
#include "core/io/volumes/matlab_layout.hpp"
#include "core/io/volumes/slabs.hpp"
#include "core/io/volumes/volume_reader.hpp"

namespace meander::io {
namespace {

constexpr std::size_t kMatlabHeaderBytes = 128;
constexpr int kMatlabVersion5 = 0x0100;  // Also of versions 6 and 7.
constexpr int kMatlabVersion73 = 0x0200;

using MatlabVariable = std::unique_ptr<matvar_t, void (*)(matvar_t*)>;

/// The header ends in its version, and two letters that tell the byte order.
SampleType matlabWord(std::string_view head, int bits) {
  return head[kMatlabHeaderBytes - 2] == 'I' ? littleEndian({.bits = bits}) : bigEndian({.bits = bits});
}

int matlabVersionOf(std::string_view head) {
  if (head.size() < kMatlabHeaderBytes) return 0;
  const std::string_view order = head.substr(kMatlabHeaderBytes - 2, 2);
  if (order != "IM" && order != "MI") return 0;
  return static_cast<int>(matlabWord(head, 16).valueAt(&head[kMatlabHeaderBytes - 4], 0));
}

std::optional<SampleType> matlabSampleType(const matvar_t& variable) {
  if (variable.class_type < MAT_C_DOUBLE || variable.class_type > MAT_C_UINT64 || variable.isComplex != 0)
    return std::nullopt;
  SampleType type{.bits = 8 * static_cast<int>(Mat_SizeOfClass(variable.class_type))};
  for (const matio_classes kind : {MAT_C_INT8, MAT_C_INT16, MAT_C_INT32, MAT_C_INT64}) {
    if (variable.class_type == kind) type.kind = SampleType::Kind::Signed;
  }
  if (variable.class_type == MAT_C_DOUBLE || variable.class_type == MAT_C_SINGLE) type.kind = SampleType::Kind::Real;
  return type;
}

/// matio over a file of version 5 to 7, with its complaints kept instead of printed.
class MatlabFile {
 public:
  explicit MatlabFile(const Cursor& cursor)
      : cursor_(cursor), local_(cursor.source(), cursor.path(), cursor.progress()), session_(cursor.progress()) {
    Mat_LogInitFunc("meander", keepComplaint);
    complaint().clear();
    file_.reset(Mat_Open(local_.path().c_str(), MAT_ACC_RDONLY));
    check(file_ != nullptr);
  }

  /// Null after the last.
  MatlabVariable nextVariable() { return {Mat_VarReadNextInfo(file_.get()), Mat_VarFree}; }

  void read(matvar_t& variable, std::size_t first, std::size_t count, char* samples) {
    complaint().clear();
    const int status =
        Mat_VarReadDataLinear(file_.get(), &variable, samples, static_cast<int>(first), 1, static_cast<int>(count));
    check(status == 0 && complaint().empty());
  }

  void check(bool isSound) const {
    if (isSound) return;
    const std::string reason = complaint().empty() ? "" : fmt::format(" (matio: {:?})", complaint());
    throw InputError(cursor_.located(0, "the file is damaged" + reason));
  }

 private:
  static std::string& complaint() {
    thread_local std::string text;
    return text;
  }

  static void keepComplaint(int level, const char* text) {
    if (level <= MATIO_LOG_LEVEL_CRITICAL && complaint().empty()) complaint() = text;
  }

  const Cursor& cursor_;
  LocalFile local_;
  Hdf5Session session_;  ///< matio's log is global, and it calls HDF5.
  std::unique_ptr<mat_t, int (*)(mat_t*)> file_{nullptr, Mat_Close};
};

/// matio unpacks a variable from its start for each part, so the parts are few.
class MatlabStream final : public ByteStream {
 public:
  MatlabStream(MatlabFile& file, matvar_t& variable, const SampleType& type, std::size_t voxels)
      : file_(file), variable_(variable), type_(type), voxels_(voxels) {}

  std::size_t read(std::span<char> out) override {
    std::size_t count = 0;
    while (count < out.size() && (!held_.empty() || loadPart())) {
      const std::size_t more = held_.copy(&out[count], out.size() - count);
      held_.remove_prefix(more);
      count += more;
    }
    return count;
  }

 private:
  bool loadPart() {
    constexpr std::size_t kMostParts = 8;
    const std::size_t count = std::min(voxels_ - loaded_, std::max(4 * kMebibyte, voxels_ / kMostParts + 1));
    if (count == 0) return false;
    part_.resize(type_.bytesOf(count));
    file_.read(variable_, loaded_, count, part_.data());
    loaded_ += count;
    held_ = {part_.data(), part_.size()};
    return true;
  }

  MatlabFile& file_;
  matvar_t& variable_;
  SampleType type_;
  std::size_t voxels_;
  std::size_t loaded_ = 0;
  std::vector<char> part_;
  std::string_view held_;
};

struct MatlabArrays {
  std::vector<ArrayEntry> entries;
  std::vector<matvar_t*> variables;

  /// A structure's fields are named as in MATLAB: scan.labels.
  void add(matvar_t& variable, const std::string& name) {
    const ArrayShape shape(variable.dims, variable.dims + (variable.dims != nullptr ? variable.rank : 0));
    if (variable.class_type == MAT_C_STRUCT && shape == ArrayShape{1, 1} && variable.data != nullptr) {
      for (unsigned k = 0; k < Mat_VarGetNumberOfFields(&variable); ++k) {
        matvar_t* field = Mat_VarGetStructFieldByIndex(&variable, k, 0);
        if (field != nullptr && field->name != nullptr) add(*field, name + "." + field->name);
      }
      return;
    }
    entries.push_back({name, shape, matlabSampleType(variable) ? "" : "is no full array of real numbers"});
    variables.push_back(&variable);
  }
};

Frame readMatlab(const Cursor& cursor, std::string_view bytes, const ReadSettings& settings) {
  const int version = matlabVersionOf(bytes);
  if (version == kMatlabVersion73) return readHdf5Volume(cursor, settings, Hdf5Dialect::Matlab);
  if (version != kMatlabVersion5) throw InputError(cursor.located(0, "expected a MATLAB file of version 5 to 7.3"));

  const std::size_t count = checkMatlabVariables(cursor, bytes.substr(kMatlabHeaderBytes), matlabWord(bytes, 32));
  MatlabFile file(cursor);
  std::vector<MatlabVariable> variables;
  MatlabArrays arrays;
  while (variables.size() < count) {
    const MatlabVariable& variable = variables.emplace_back(file.nextVariable());
    file.check(variable != nullptr);
    // The variable without a name holds the insides of objects.
    if (variable->name != nullptr && *variable->name != '\0') arrays.add(*variable, variable->name);
  }
  const std::size_t chosen = chooseArray(cursor, arrays.entries, settings);
  matvar_t& variable = *arrays.variables[chosen];
  const VolumeHeader header = arrayHeader(arrays.entries[chosen], *matlabSampleType(variable), true, 1);
  const std::size_t voxels = checkedVoxelCount(cursor, header.counts());
  MatlabStream stream(file, variable, header.type, voxels);
  return readStream(cursor, header, stream);
}

bool looksLikeMatlab(std::string_view head) {
  const int version = matlabVersionOf(head);
  return head.starts_with("MATLAB") && (version == kMatlabVersion5 || version == kMatlabVersion73);
}

}  // namespace

const Format kMatlab = volumeFormat<readMatlab>("matlab", "MATLAB volume", "*.mat", looksLikeMatlab);

}  // namespace meander::io
