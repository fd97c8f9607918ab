#include "ui/render/view/movie_writer.hpp"

#include <QDeadlineTimer>
#include <QDir>
#include <QFileInfo>
#include <QProcess>
#include <QTemporaryDir>

#include <filesystem>

#include "core/model/errors.hpp"
#include "ui/render/view/figure.hpp"

namespace meander::render {
namespace {

/// An encoder that takes no frame for this long has hung. In milliseconds.
constexpr int kEncoderPatience = 300'000;

/// How often a wait for the encoder looks for a stop. In milliseconds.
constexpr int kEncoderPoll = 50;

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

  QString draftPath() const { return draftFolder->filePath("movie." + format.suffix); }

  /// The process belongs to the thread that adds the first frame.
  void startEncoder() {
    encoder.emplace();
    encoder->start(ffmpegProgram(),
                   QStringList{"-loglevel", "error", "-f", "rawvideo", "-pix_fmt", "rgb0", "-video_size",
                               QStringLiteral("%1x%2").arg(size.width()).arg(size.height()), "-framerate",
                               QString::number(framesPerSecond), "-i", "pipe:0"}
                       << format.arguments << draftPath());
    if (!encoder->waitForStarted()) throw encoderFailure();
  }

  /// Calls `wait` until it succeeds.
  void await(const std::function<bool()>& wait, const Progress& progress) {
    const QDeadlineTimer deadline(kEncoderPatience);
    while (!wait()) {
      progress.throwIfStopped();
      if (deadline.hasExpired() || encoder->state() == QProcess::NotRunning) throw encoderFailure();
    }
  }

  QFileInfo file;
  MovieFormat format;
  int framesPerSecond = 0;
  int frames = 0;
  QSize size;
  std::optional<QTemporaryDir> draftFolder;  ///< Beside a movie, so that renaming it is atomic. None for images.
  std::optional<QProcess> encoder;
};

MovieWriter::MovieWriter(const QString& path, int framesPerSecond) : parts_(std::make_unique<Parts>()) {
  parts_->file = QFileInfo(path);
  const QString suffix = parts_->file.suffix().toLower();
  parts_->framesPerSecond = std::max(framesPerSecond, 1);
  if (isImageSuffix(suffix)) {
    parts_->format = numberedImages(suffix);
    return;
  }
  const auto format = std::ranges::find(movieFormats(), suffix, &MovieFormat::suffix);
  if (format == movieFormats().end()) {
    throw parts_->failure(
        "its name must end in .png, .jpg or .tif or, with an ffmpeg that has their encoders, in .mp4, .webm or .gif");
  }
  parts_->format = *format;
  parts_->draftFolder.emplace(parts_->file.absoluteDir().filePath(".meander-XXXXXX"));
  if (!parts_->draftFolder->isValid()) throw parts_->failure(parts_->draftFolder->errorString());
}

MovieWriter::~MovieWriter() {
  if (!parts_->encoder) return;
  parts_->encoder->kill();
  parts_->encoder->waitForFinished();
}

const MovieFormat& MovieWriter::format() const { return parts_->format; }

void MovieWriter::add(const QImage& frame, const Progress& progress) {
  Parts& parts = *parts_;
  if (parts.frames == 0) parts.size = frame.size();
  if (frame.isNull() || frame.size() != parts.size) throw parts.failure("its frames must all have one size");
  if (parts.draftFolder) {
    if (!parts.encoder) parts.startEncoder();
    const QImage pixels = withoutTransparency(frame).convertToFormat(QImage::Format_RGBX8888);
    if (parts.encoder->write(reinterpret_cast<const char*>(pixels.constBits()), pixels.sizeInBytes()) < 0)
      throw parts.encoderFailure();
    while (parts.encoder->bytesToWrite() > 0)
      parts.await([&] { return parts.encoder->waitForBytesWritten(kEncoderPoll); }, progress);
  } else {
    const QString number = QString::number(parts.frames).rightJustified(4, u'0');
    writeImage(frame,
               parts.file.dir().filePath(parts.file.completeBaseName() + u'-' + number + u'.' + parts.file.suffix()));
  }
  ++parts.frames;
}

void MovieWriter::finish(const Progress& progress) {
  Parts& parts = *parts_;
  if (parts.frames == 0) throw parts.failure("there are no frames");
  if (!parts.encoder) return;
  parts.encoder->closeWriteChannel();
  parts.await([&] { return parts.encoder->waitForFinished(kEncoderPoll); }, progress);
  if (parts.encoder->exitStatus() != QProcess::NormalExit || parts.encoder->exitCode() != 0)
    throw parts.encoderFailure();
  parts.encoder.reset();
  std::error_code error;
  std::filesystem::rename(QFileInfo(parts.draftPath()).filesystemFilePath(), parts.file.filesystemFilePath(), error);
  if (error) throw parts.failure(QString::fromStdString(error.message()));
  parts.draftFolder->remove();
}

}  // namespace meander::render
