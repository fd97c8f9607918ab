#include "ui/render/view/movie_formats.hpp"

#include <QLibraryInfo>
#include <QProcess>
#include <QStandardPaths>

namespace meander::render {
namespace {

QStringList installedEncoders() {
  QProcess ffmpeg;
  ffmpeg.start(ffmpegProgram(), {"-hide_banner", "-encoders"});
  ffmpeg.waitForFinished();
  // Each line reads " V....D libx264   Description".
  QStringList encoders;
  for (const QString& line : QString::fromUtf8(ffmpeg.readAllStandardOutput()).split(u'\n'))
    encoders << line.section(u' ', 1, 1, QString::SectionSkipEmpty);
  return encoders;
}

}  // namespace

QString ffmpegProgram() {
  // A conda environment holds one beside Qt, whether or not it is activated.
  const QString besideQt =
      QStandardPaths::findExecutable("ffmpeg", {QLibraryInfo::path(QLibraryInfo::PrefixPath) + "/bin"});
  return besideQt.isEmpty() ? QStandardPaths::findExecutable("ffmpeg") : besideQt;
}

MovieFormat numberedImages(const QString& suffix) {
  return {suffix, QStringLiteral("Numbered %1 images").arg(suffix.toUpper()), {}};
}

std::vector<MovieFormat> movieFormatsWith(const QStringList& encoders) {
  std::vector<MovieFormat> formats;
  // Left to itself, ffmpeg takes whichever encoder its build prefers, and passes over the options of another.
  const auto offer = [&](const char* suffix, const char* title, const char* encoder, const QString& options) {
    if (!encoders.contains(encoder) || (!formats.empty() && formats.back().suffix == suffix)) return;
    formats.push_back({suffix, title, QStringList{"-c:v", encoder} + options.split(u' ')});
  };
  // Players want colour at half resolution, which needs even sides.
  const QString video =
      "-vf crop=trunc(iw/2)*2:trunc(ih/2)*2:0:0,scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 ";
  const QString mp4 = video + "-movflags +faststart ";
  offer("mp4", "MP4, H.264", "libx264", mp4 + "-crf 17");
  offer("mp4", "MP4, H.264", "libopenh264", mp4 + "-b:v 20M");
  offer("mp4", "MP4, MPEG-4 Part 2", "mpeg4", mp4 + "-q:v 2");
  offer("webm", "WebM, VP9", "libvpx-vp9", video + "-crf 24 -b:v 0");
  offer("webm", "WebM, VP8", "libvpx", video + "-crf 8 -b:v 20M");
  offer("gif", "GIF", "gif", "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse");
  formats.push_back(numberedImages("png"));
  return formats;
}

const std::vector<MovieFormat>& movieFormats() {
  static const std::vector<MovieFormat> kFormats =
      movieFormatsWith(ffmpegProgram().isEmpty() ? QStringList() : installedEncoders());
  return kFormats;
}

}  // namespace meander::render
