#include "ui/render/view/movie_writer.hpp"

#include <QDir>
#include <QFileInfo>
#include <QLibraryInfo>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

#include <filesystem>

#include "core/model/errors.hpp"
#include "ui/render/view/figure.hpp"

namespace meander::render {
namespace {

/// An encoder that takes no frame for this long has hung. In milliseconds.
constexpr int kEncoderPatience = 300'000;

/// A conda environment holds one beside Qt, whether or not it is activated.
QString ffmpegProgram() {
  const QString besideQt =
      QStandardPaths::findExecutable("ffmpeg", {QLibraryInfo::path(QLibraryInfo::PrefixPath) + "/bin"});
  return besideQt.isEmpty() ? QStandardPaths::findExecutable("ffmpeg") : besideQt;
}

QStringList encoderArguments(const QString& suffix) {
  if (suffix == "gif") return {"-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse"};
  // Players want colour at half resolution, which needs even sides.
  QStringList arguments{"-vf",         "crop=trunc(iw/2)*2:trunc(ih/2)*2:0:0,scale=out_color_matrix=bt709",
                        "-pix_fmt",    "yuv420p",
                        "-colorspace", "bt709"};
  if (suffix == "mp4") return arguments << "-crf" << "17" << "-movflags" << "+faststart";
  return arguments << "-crf" << "24" << "-b:v" << "0";
}

}  // namespace

struct MovieWriter::Parts {
  WriteError failure(const QString& cause) const {
    return WriteError(QStringLiteral("Cannot write %1: %2").arg(file.filePath(), cause).toStdString());
  }

  WriteError encoderFailure() {
    encoder->waitForFinished(1000);
    const QString said = QString::fromLocal8Bit(encoder->readAllStandardError()).trimmed();
    return failure("ffmpeg failed: " + (said.isEmpty() ? encoder->errorString() : said));
  }

  QString draftPath() const { return draftFolder->filePath("movie." + suffix); }

  /// The process belongs to the thread that adds the first frame.
  void startEncoder() {
    encoder.emplace();
    encoder->start(ffmpegProgram(),
                   QStringList{"-loglevel", "error", "-f", "rawvideo", "-pix_fmt", "rgb0", "-video_size",
                               QStringLiteral("%1x%2").arg(size.width()).arg(size.height()), "-framerate",
                               QString::number(framesPerSecond), "-i", "pipe:0"}
                       << encoderArguments(suffix) << draftPath());
    if (!encoder->waitForStarted()) throw encoderFailure();
  }

  QFileInfo file;
  QString suffix;
  int framesPerSecond = 0;
  int frames = 0;
  QSize size;
  std::optional<QTemporaryDir> draftFolder;  ///< Beside a movie, so that renaming it is atomic. None for images.
  std::optional<QProcess> encoder;
};

QStringList MovieWriter::movieSuffixes() {
  return ffmpegProgram().isEmpty() ? QStringList() : QStringList{"mp4", "webm", "gif"};
}

MovieWriter::MovieWriter(const QString& path, int framesPerSecond) : parts_(std::make_unique<Parts>()) {
  parts_->file = QFileInfo(path);
  parts_->suffix = parts_->file.suffix().toLower();
  parts_->framesPerSecond = std::max(framesPerSecond, 1);
  if (QStringList{"png", "jpg", "jpeg", "tif", "tiff"}.contains(parts_->suffix)) return;
  if (!movieSuffixes().contains(parts_->suffix)) {
    throw parts_->failure("its name must end in .png, .jpg or .tif or, with ffmpeg installed, in .mp4, .webm or .gif");
  }
  parts_->draftFolder.emplace(parts_->file.absoluteDir().filePath(".meander-XXXXXX"));
  if (!parts_->draftFolder->isValid()) throw parts_->failure(parts_->draftFolder->errorString());
}

MovieWriter::~MovieWriter() {
  if (!parts_->encoder) return;
  parts_->encoder->kill();
  parts_->encoder->waitForFinished();
}

void MovieWriter::add(const QImage& frame) {
  Parts& parts = *parts_;
  if (parts.frames == 0) parts.size = frame.size();
  if (frame.isNull() || frame.size() != parts.size) throw parts.failure("its frames must all have one size");
  if (parts.draftFolder) {
    if (!parts.encoder) parts.startEncoder();
    const QImage pixels = withoutTransparency(frame).convertToFormat(QImage::Format_RGBX8888);
    if (parts.encoder->write(reinterpret_cast<const char*>(pixels.constBits()), pixels.sizeInBytes()) < 0)
      throw parts.encoderFailure();
    while (parts.encoder->bytesToWrite() > 0) {
      if (!parts.encoder->waitForBytesWritten(kEncoderPatience)) throw parts.encoderFailure();
    }
  } else {
    const QString number = QString::number(parts.frames).rightJustified(4, u'0');
    writeImage(frame,
               parts.file.dir().filePath(parts.file.completeBaseName() + u'-' + number + u'.' + parts.file.suffix()));
  }
  ++parts.frames;
}

void MovieWriter::finish() {
  Parts& parts = *parts_;
  if (parts.frames == 0) throw parts.failure("there are no frames");
  if (!parts.encoder) return;
  parts.encoder->closeWriteChannel();
  if (!parts.encoder->waitForFinished(kEncoderPatience) || parts.encoder->exitStatus() != QProcess::NormalExit ||
      parts.encoder->exitCode() != 0) {
    throw parts.encoderFailure();
  }
  parts.encoder.reset();
  std::error_code error;
  std::filesystem::rename(QFileInfo(parts.draftPath()).filesystemFilePath(), parts.file.filesystemFilePath(), error);
  if (error) throw parts.failure(QString::fromStdString(error.message()));
  parts.draftFolder->remove();
}

}  // namespace meander::render
