#include <fmt/format.h>

#include <pugixml.hpp>

#include "core/io/limits.hpp"
#include "core/io/volumes/volume_reader.hpp"
#include "core/io/volumes/vtk_grid.hpp"

namespace meander::io {
namespace {

/// Such as "UInt8" or "Float32".
std::optional<SampleType> vtiType(std::string_view name) {
  using enum SampleType::Kind;
  for (const auto& [prefix, kind] : {std::pair{"UInt", Unsigned}, {"Int", Signed}, {"Float", Real}}) {
    for (const int bits : {8, 16, 32, 64}) {
      const SampleType type{kind, bits};
      if (name == fmt::format("{}{}", prefix, bits) && type.isReadable()) return type;
    }
  }
  return std::nullopt;
}

/// The first bytes of another stream, since one appended array runs into the next.
class LimitedStream final : public ByteStream {
 public:
  LimitedStream(StreamPointer whole, std::uint64_t bytes) : whole_(std::move(whole)), left_(bytes) {}

  std::size_t read(std::span<char> out) override {
    const std::size_t count = whole_->read(out.first(std::min<std::uint64_t>(out.size(), left_)));
    left_ -= count;
    return count;
  }

 private:
  StreamPointer whole_;
  std::uint64_t left_;
};

class VtiFile {
 public:
  VtiFile(const Cursor& cursor, std::string_view bytes) : cursor_(cursor), fileBytes_(bytes.size()) {
    parseXml(bytes);
    const pugi::xml_node image = root_.child("ImageData");
    const pugi::xml_node piece = image.child("Piece");
    if (!piece) fail("expected VTK's ImageData with a Piece");
    const auto extent = vtkNumbers<6>(cursor, image.attribute("WholeExtent").value(), "WholeExtent");
    if (piece.next_sibling("Piece") || vtkNumbers<6>(cursor, piece.attribute("Extent").value(), "Extent") != extent)
      fail("the image is saved in pieces; save it as one piece");
    grid_.points = pointsOfExtent(extent);
    if (const auto attribute = image.attribute("Spacing")) {
      const auto spacing = vtkNumbers<3>(cursor, attribute.value(), "Spacing");
      for (int k = 0; k < 3; ++k) grid_.edges[k] = voxelEdge(spacing[k], "");
    }
    if (const auto attribute = image.attribute("Direction"))
      grid_.skewed = isSkewedMatrix(vtkNumbers<9>(cursor, attribute.value(), "Direction"));
    listArrays(piece.child("PointData"), false);
    listArrays(piece.child("CellData"), true);
  }

  Frame read(const ReadSettings& settings) const {
    const std::size_t chosen = chooseArray(cursor_, grid_.arrays, settings);
    const auto [array, onCells] = nodes_[chosen];
    const std::size_t voxels = checkedVoxelCount(cursor_, grid_.countsOf(onCells));
    if (std::string_view(array.attribute("format").value()) == "ascii") {
      const std::string_view text = array.text().get();
      checkVoxelsFound(cursor_, voxels, (text.size() + 1) / 2);
      return readStream(cursor_, grid_.headerOf(chosen, onCells, kNumberStreamType), *numberStream(cursor_, text));
    }
    const SampleType type = inFileOrder(*vtiType(array.attribute("type").value()));
    return readStream(cursor_, grid_.headerOf(chosen, onCells, type), *binaryValues(array, type, voxels));
  }

 private:
  /// Appended raw bytes are not XML, so the document is closed before them.
  void parseXml(std::string_view bytes) {
    xml_ = bytes.substr(0, bytes.find("<AppendedData"));
    if (xml_.size() < bytes.size()) {
      const std::size_t tagEnd = bytes.find('>', xml_.size());
      const std::size_t mark = bytes.find('_', tagEnd);
      if (mark == std::string_view::npos) fail("cut off: the appended data is missing");
      xml_.append(bytes.substr(xml_.size(), tagEnd + 1 - xml_.size())).append("</AppendedData></VTKFile>");
      appended_ = bytes.substr(mark + 1);
      appended_ = appended_.substr(0, appended_.rfind("</AppendedData"));
    }
    const pugi::xml_parse_result result =
        document_.load_buffer_inplace(xml_.data(), xml_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result)
      fail(fmt::format("the XML is damaged or cut off at byte {} ({})", result.offset, result.description()));
    root_ = document_.child("VTKFile");
  }

  void listArrays(pugi::xml_node section, bool onCells) {
    for (const pugi::xml_node array : section.children("DataArray")) {
      if (nodes_.size() == kMaxColumns)
        throw LimitError(cursor_.located(0, fmt::format("there are more than {} arrays", kMaxColumns)));
      grid_.addArray(array.attribute("Name").as_string("unnamed"), onCells,
                     array.attribute("NumberOfComponents").as_llong(1),
                     vtiType(array.attribute("type").value()).has_value());
      nodes_.emplace_back(array, onCells);
    }
  }

  SampleType inFileOrder(const SampleType& type) const {
    return std::string_view(root_.attribute("byte_order").value()) == "BigEndian" ? bigEndian(type)
                                                                                  : littleEndian(type);
  }

  /// The array's sizes, followed by its values.
  StreamPointer storedBytes(pugi::xml_node array) const {
    const std::string_view format = array.attribute("format").value();
    if (format == "binary") return base64Stream(cursor_, array.text().get());
    if (format != "appended") fail("expected the format ascii, binary or appended, found " + excerpt(format));
    const std::uint64_t offset = array.attribute("offset").as_ullong();
    if (offset > appended_.size()) fail("cut off: the array starts after the end of the file");
    const bool isRaw = std::string_view(root_.child("AppendedData").attribute("encoding").value()) == "raw";
    return isRaw ? plainStream(appended_.substr(offset)) : base64Stream(cursor_, appended_.substr(offset));
  }

  std::uint64_t readSize(ByteStream& stream) const {
    const bool isWide = std::string_view(root_.attribute("header_type").value()) == "UInt64";
    const SampleType type = inFileOrder({.bits = isWide ? 64 : 32});
    std::array<char, sizeof(std::uint64_t)> bytes{};
    if (stream.read({bytes.data(), type.bytesOf(1)}) < type.bytesOf(1)) fail("cut off: the array's size is missing");
    return static_cast<std::uint64_t>(std::min(type.valueAt(bytes.data(), 0), 0x1p53));
  }

  StreamPointer binaryValues(pugi::xml_node array, const SampleType& type, std::size_t voxels) const {
    StreamPointer stream = storedBytes(array);
    const std::string_view compressor = root_.attribute("compressor").value();
    if (compressor.empty()) {
      const std::uint64_t bytes = std::min(readSize(*stream), fileBytes_);
      checkVoxelsFound(cursor_, voxels, bytes / type.bytesOf(1));
      return std::make_unique<LimitedStream>(std::move(stream), bytes);
    }
    if (compressor != "vtkZLibDataCompressor")
      fail(fmt::format("the array is packed by {}; save it with zlib, or without compression", excerpt(compressor)));
    const std::uint64_t blocks = readSize(*stream);
    readSize(*stream);  // Of a block, unpacked
    readSize(*stream);  // Of the last block
    std::uint64_t packedBytes = 0;
    for (std::uint64_t block = 0; block < blocks; ++block)
      packedBytes = std::min(packedBytes + readSize(*stream), fileBytes_);
    checkDeflatedSize(cursor_, type.bytesOf(voxels), packedBytes);
    return inflatedStream(cursor_, std::make_unique<LimitedStream>(std::move(stream), packedBytes));
  }

  [[noreturn]] void fail(std::string_view cause) const { throw InputError(cursor_.located(0, cause)); }

  const Cursor& cursor_;
  std::uint64_t fileBytes_;
  std::string xml_;  ///< The document points into it.
  std::string_view appended_;
  pugi::xml_document document_;
  pugi::xml_node root_;
  VtkGrid grid_;
  std::vector<std::pair<pugi::xml_node, bool>> nodes_;  ///< Of the grid's arrays, and whether each is on the cells.
};

Frame readVti(const Cursor& cursor, std::string_view bytes, const ReadSettings& settings) {
  return VtiFile(cursor, bytes).read(settings);
}

bool looksLikeVti(std::string_view head) {
  const std::string_view opening = trimmed(head.substr(0, 4096));
  return opening.starts_with('<') && opening.find("<ImageData", opening.find("<VTKFile")) != std::string_view::npos;
}

}  // namespace

const Format kVti = volumeFormat<readVti>("vti", "VTK XML image", "*.vti", looksLikeVti);

}  // namespace meander::io
