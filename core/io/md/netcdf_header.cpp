#include "core/io/md/netcdf_header.hpp"

#include "core/io/limits.hpp"
#include "core/io/parsing/binary.hpp"

namespace meander::io {
namespace {

/// Keeps sums and products of sizes from overflowing.
constexpr std::uint64_t kMostNetcdfValues = std::uint64_t{1} << 36;
constexpr std::uint64_t kMostNetcdfEntries = 10'000;

std::uint64_t paddedToFour(std::uint64_t bytes) { return (bytes + 3) / 4 * 4; }

class NetcdfScanner {
 public:
  explicit NetcdfScanner(Cursor& cursor) : cursor_(cursor), fields_{cursor, std::endian::big} {}

  NetcdfHeader read() {
    const std::string_view magic = cursor_.bytes(4, "the header");
    version_ = magic.starts_with("CDF") ? magic[3] : 0;
    if (version_ != 1 && version_ != 2 && version_ != 5)
      throw InputError(cursor_.located(0, "expected the header of a NetCDF 3 file"));
    NetcdfHeader header;
    header.records = count(std::numeric_limits<std::uint64_t>::max(), "the number of records");
    std::vector<std::uint64_t> lengths(listLength());
    for (std::uint64_t& length : lengths) {
      const std::string dimension = name();
      length = header.dimensions[dimension] = count(kMaxAtomsInFile, "the length of a dimension");
    }
    header.attributes = attributes();
    std::vector<std::uint64_t> recordParts;
    for (std::uint64_t left = listLength(); left > 0; --left) {
      const std::string key = name();
      const auto& added = header.variables[key] = variable(lengths);
      if (added.hasRecords) recordParts.push_back(added.type.bytesOf(added.count));
    }
    // The records of a lone variable are not padded.
    for (const std::uint64_t bytes : recordParts)
      header.recordBytes += recordParts.size() > 1 ? paddedToFour(bytes) : bytes;
    return header;
  }

 private:
  std::uint64_t count(std::uint64_t most, std::string_view what) const {
    if (version_ == 5) return fields_.within<std::uint64_t>(0, most, what);
    return fields_.within<std::uint32_t>(0, static_cast<std::uint32_t>(std::min<std::uint64_t>(most, ~0U)), what);
  }

  std::uint64_t listLength() const {
    fields_.within(0, 12, "the tag of a list");
    return count(kMostNetcdfEntries, "the length of a list");
  }

  std::string_view paddedBytes(std::uint64_t size, std::string_view what) const {
    return cursor_.bytes(paddedToFour(size), what).substr(0, size);
  }

  std::string name() const { return std::string(paddedBytes(count(kMebibyte, "the length of a name"), "a name")); }

  /// Characters are the only unsigned bytes before CDF-5.
  SampleType type() const {
    using enum SampleType::Kind;
    static constexpr SampleType kTypes[] = {{Signed, 8},    {Unsigned, 8}, {Signed, 16},  {Signed, 32},
                                            {Real, 32},     {Real, 64},    {Unsigned, 8}, {Unsigned, 16},
                                            {Unsigned, 32}, {Signed, 64},  {Unsigned, 64}};
    SampleType found = kTypes[fields_.within<std::int32_t>(1, std::size(kTypes), "the number of a type") - 1];
    found.swapped = std::endian::native != std::endian::big;
    return found;
  }

  NetcdfHeader::Attributes attributes() const {
    NetcdfHeader::Attributes found;
    for (std::uint64_t left = listLength(); left > 0; --left) {
      const std::string key = name();
      const SampleType stored = type();
      const std::string_view bytes = paddedBytes(stored.bytesOf(count(kMebibyte, "the length of a value")), "a value");
      if (stored.bits == 8) {
        found.texts[key] = bytes.substr(0, bytes.find('\0'));
      } else if (!bytes.empty()) {
        found.numbers[key] = stored.valueAt(&bytes.front(), 0);
      }
    }
    return found;
  }

  NetcdfHeader::Variable variable(const std::vector<std::uint64_t>& lengths) const {
    NetcdfHeader::Variable found;
    for (std::uint64_t left = count(kMostNetcdfEntries, "the number of axes"); left > 0; --left) {
      const std::uint64_t dimension = count(kMostNetcdfEntries, "a dimension");
      if (dimension >= lengths.size() || lengths[dimension] > kMostNetcdfValues / found.count)
        throw InputError(cursor_.located(0, "a variable has a dimension that is not declared, or is too large"));
      // The dimension of the records has the length 0.
      found.hasRecords = found.hasRecords || lengths[dimension] == 0;
      found.count *= std::max<std::uint64_t>(lengths[dimension], 1);
    }
    found.attributes = attributes();
    found.type = type();
    count(std::numeric_limits<std::uint64_t>::max(), "a variable's size");  // Wrong beyond 4 GiB, and not needed.
    found.offset = version_ == 1 ? fields_.next<std::uint32_t>("a variable's offset")
                                 : fields_.within<std::uint64_t>(0, std::uint64_t{1} << 50, "a variable's offset");
    return found;
  }

  Cursor& cursor_;
  BinaryFields fields_;
  int version_ = 0;
};

}  // namespace

NetcdfHeader readNetcdfHeader(Cursor& cursor) { return NetcdfScanner(cursor).read(); }

}  // namespace meander::io
