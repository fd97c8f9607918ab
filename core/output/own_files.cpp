#include "core/output/own_files.hpp"

#include <algorithm>
#include <array>
#include <fstream>

namespace meander {
namespace {

/// An output begins with `start`, and has `later` near it.
struct Signature {
  std::string_view start;
  std::string_view later;
};

constexpr auto kSignatures = std::to_array<Signature>({
    // Rows as CSV, as JSON and as a table; what `info` writes.
    {"file,frame,timestep,phase,axis,boundary,", ""},
    {R"({"file":)", R"("frame":)"},
    {"", "\n\naxis  boundary  "},
    {"File      ", "\nFormat    "},
    // Atoms as CSV, as a dump and as XYZ; atoms or voxels for VTK.
    {"id,type,x,y,z,", ",cluster,coordination,role_"},
    {"ITEM: ", " cluster coordination role_"},
    {"", ":cluster:I:1:coordination:I:1:role_"},
    {"<?xml version=\"1.0\"?>\n<VTKFile ", "\n<FieldData>\n<DataArray type=\"Int64\" Name=\"timestep\" "},
    // The other tables. All those of one solve begin alike.
    {"axis,boundary,", ""},
    {"from,to,shift_a,shift_b,shift_c,", ""},
    {"cluster,atoms,fraction,dimensionality,", ""},
    {"coordination,atoms", ""},
    {"r,g,neighbours", ""},
    {"diameter,fraction,density,cumulative", ""},
    {"label_a,label_b,area,", ""},
    {"lag,time,msd_x,", ""},
});

}  // namespace

std::optional<std::string> headOf(const std::filesystem::path& path) {
  constexpr std::size_t kHeadBytes = std::size_t{1} << 18;
  std::ifstream stream(path, std::ios::binary);
  if (!stream) return std::nullopt;
  std::string head(kHeadBytes, '\0');
  stream.read(head.data(), std::ssize(head));
  head.resize(stream.gcount());
  return head;
}

bool isOwnOutput(std::string_view head) {
  constexpr std::size_t kNear = 8192;
  const std::string_view opening = head.substr(0, kNear);
  return std::ranges::any_of(kSignatures, [opening](const Signature& signature) {
    return opening.starts_with(signature.start) && opening.find(signature.later) != std::string_view::npos;
  });
}

}  // namespace meander
