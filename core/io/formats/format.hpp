#pragma once

#include <memory>

#include "core/io/parsing/cursor.hpp"
#include "core/model/frame.hpp"
#include "core/model/settings.hpp"

namespace meander::io {

/// Knows one format, and what one file's earlier frames imply for its later ones.
class FrameReader {
 public:
  explicit FrameReader(const ReadSettings& settings) : settings_(settings) {}
  virtual ~FrameReader() = default;

  /// Comes first, for a format in which the end of the file bears on every frame.
  virtual void survey(ByteSource&, const Progress&) {}
  /// Moves past frame `index`, checking as much as is cheap. Frames are skimmed in order.
  virtual void skim(Cursor& cursor, std::size_t index) = 0;
  /// The cursor covers a frame that was skimmed without fault.
  virtual Frame parse(Cursor& cursor, std::size_t index) = 0;
  /// The first frame as a trajectory's topology: the atoms as they are listed, whatever their symmetry.
  virtual Frame parseAtomList(Cursor& cursor) { return parse(cursor, 0); }
  /// Moves from the start of a damaged frame to the start of the next. False if none can be found.
  virtual bool resynchronise(Cursor&) { return false; }
  /// After a frame: does another begin?
  virtual bool hasMore(Cursor& cursor) {
    const Place start = cursor.place();
    const bool more = cursor.skipBlankLines();
    cursor.moveTo(start);
    return more;
  }

 protected:
  const ReadSettings& settings() const { return settings_; }

 private:
  const ReadSettings& settings_;
};

struct Format {
  std::string_view name;
  std::string_view title;
  std::string_view patterns;  ///< Separated by spaces.
  /// Given the file's first bytes, which may stop in mid-line.
  bool (*recognises)(std::string_view head);
  /// The settings outlive the reader.
  std::unique_ptr<FrameReader> (*makeReader)(const ReadSettings& settings);
  bool binary = false;
  bool isVolume = false;  ///< It holds voxels, not atoms.
};

template <class Reader>
std::unique_ptr<FrameReader> makeReader(const ReadSettings& settings) {
  return std::make_unique<Reader>(settings);
}

extern const Format kNpy;
extern const Format kTiff;
extern const Format kPng;
extern const Format kNpz;
extern const Format kMatlab;
extern const Format kHdf5;
extern const Format kMrc;
extern const Format kNrrd;
extern const Format kMetaImage;
extern const Format kVtk;
extern const Format kVti;
extern const Format kRaw;
extern const Format kLammpsDump;
extern const Format kLammpsBinary;
extern const Format kLammpsData;
extern const Format kPoscar;
extern const Format kGro;
extern const Format kXyz;
extern const Format kCif;
extern const Format kPdb;
extern const Format kTextTable;
extern const Format kXtc;
extern const Format kTrr;
extern const Format kDcd;
extern const Format kAmberNetcdf;
extern const Format kGsd;
extern const Format kTpr;
extern const Format kPsf;
extern const Format kPrmtop;
extern const Format kMol2;
extern const Format kSdf;

/// The format that `settings` name, or else the one that `head` shows.
const Format& chooseFormat(std::string_view head, const std::string& path, const ReadSettings& settings);

}  // namespace meander::io
