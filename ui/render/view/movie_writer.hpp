#pragma once

#include <QImage>

#include <memory>

#include "core/model/progress.hpp"
#include "ui/render/view/movie_formats.hpp"

namespace meander::render {

/// Writes frames of one size as a movie or as numbered images. Serves one thread, which may be any. Throws WriteError.
class MovieWriter {
 public:
  /// With an image's suffix, "name.png" gives name-0000.png, name-0001.png and so on.
  MovieWriter(const QString& path, int framesPerSecond);
  /// Without `finish`, a movie is dropped and an older file of its name stays whole.
  ~MovieWriter();

  const MovieFormat& format() const;
  /// Both wait for the encoder, and throw Cancelled if they are stopped meanwhile.
  void add(const QImage& frame, const Progress& progress = {});
  void finish(const Progress& progress = {});

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace meander::render
