#include "tests/unit/io/files.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <fstream>

#include "tests/unit/io/frame_rules.hpp"

namespace meander::test {

std::string ScratchFolder::write(const std::string& name, std::string_view bytes) const {
  std::string file = path() + "/" + name;
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

ScratchFile::ScratchFile(std::string_view bytes, const std::string& name) : path_(folder_.write(name, bytes)) {}

std::string fileBytes(const std::filesystem::path& path) {
  std::string bytes(std::filesystem::file_size(path), '\0');
  std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes));
  return bytes;
}

std::string sampleBytes(const std::string& name) { return fileBytes(sourcePath("tests/data/formats") / name); }

std::string compressed(std::string_view bytes, const char* codec) {
  std::string packed(bytes.size() + 4096, '\0');
  std::size_t used = 0;
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
  archive_entry_set_filetype(entry.get(), AE_IFREG);
  archive_write_set_format_raw(writer.get());
  if (archive_write_add_filter_by_name(writer.get(), codec) != ARCHIVE_OK) throw std::logic_error(codec);
  archive_write_set_filter_option(writer.get(), nullptr, "compression-level", "1");
  archive_write_set_bytes_in_last_block(writer.get(), 1);
  archive_write_open_memory(writer.get(), packed.data(), packed.size(), &used);
  archive_write_header(writer.get(), entry.get());
  archive_write_data(writer.get(), bytes.data(), bytes.size());
  archive_write_close(writer.get());
  packed.resize(used);
  return packed;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  if (text.find(from) == std::string::npos) throw std::logic_error("nothing to replace: " + std::string(from));
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string repeated(std::string_view text, std::size_t count) {
  std::string result;
  result.reserve(text.size() * count);
  for (std::size_t i = 0; i < count; ++i) result += text;
  return result;
}

std::shared_ptr<Trajectory> openBytes(std::string_view bytes, const ReadSettings& settings) {
  return io::openSource(std::make_unique<MemorySource>(bytes), "input", settings);
}

std::vector<FramePointer> readFrames(Trajectory& trajectory) {
  std::vector<FramePointer> frames;
  while (trajectory.hasFrame(frames.size())) {
    frames.push_back(trajectory.read(frames.size()));
    if (const std::string rule = brokenRule(*frames.back()); !rule.empty()) throw std::logic_error(rule);
  }
  return frames;
}

std::vector<FramePointer> readBytes(std::string_view bytes, const ReadSettings& settings) {
  return readFrames(*openBytes(bytes, settings));
}

std::string errorOf(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

std::string sentences(const std::vector<Notice>& notices) {
  std::string text;
  for (const Notice& notice : notices)
    text += (notice.level == Notice::Level::Warning ? "Warning: " : "") + notice.text + "\n";
  return text;
}

std::string typesOf(const Frame& frame, std::string AtomType::* part) {
  std::string text;
  for (std::size_t i = 0; i < frame.atomCount(); ++i)
    text += (i > 0 ? " " : "") + frame.typeTable[frame.types[i]].*part;
  return text;
}

std::vector<double> valuesOf(const Frame& frame) {
  std::vector<double> values(frame.image->size());
  for (std::size_t voxel = 0; voxel < values.size(); ++voxel) values[voxel] = frame.image->at(voxel);
  return values;
}

bool sameStructure(const Frame& a, const Frame& b) {
  return a.cell == b.cell && a.positions == b.positions && a.ids == b.ids && a.types == b.types &&
         a.typeTable == b.typeTable && a.radii == b.radii && a.bonds == b.bonds && a.timestep == b.timestep;
}

}  // namespace meander::test
