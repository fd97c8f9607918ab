#pragma once

#include <QStringList>

#include <vector>

namespace meander::render {

struct MovieFormat {
  QString suffix;
  QString title;          ///< With the codec, such as "MP4, H.264".
  QStringList arguments;  ///< ffmpeg's, which name the encoder. None for numbered images.
};

/// Empty where it is not installed.
QString ffmpegProgram();

MovieFormat numberedImages(const QString& suffix);

/// For each kind of movie, the best that an ffmpeg with these encoders can write; last, numbered PNG images.
std::vector<MovieFormat> movieFormatsWith(const QStringList& encoders);

/// Those of this machine. The first call asks ffmpeg.
const std::vector<MovieFormat>& movieFormats();

}  // namespace meander::render
