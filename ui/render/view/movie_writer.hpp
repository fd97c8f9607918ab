#pragma once

#include <QImage>
#include <QStringList>

#include <memory>

namespace meander::render {

/// Writes frames of one size as a movie or as numbered images. Serves one thread, which may be any. Throws WriteError.
class MovieWriter {
 public:
  /// The movie suffixes that can be written here: "mp4", "webm" and "gif" where the ffmpeg program is found.
  static QStringList movieSuffixes();

  /// With an image's suffix, "name.png" gives name-0000.png, name-0001.png and so on.
  MovieWriter(const QString& path, int framesPerSecond);
  /// Without `finish`, a movie is dropped and an older file of its name stays whole.
  ~MovieWriter();

  void add(const QImage& frame);
  void finish();

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace meander::render
