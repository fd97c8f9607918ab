#include "ui/panels/study/recovery.hpp"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

#include "ui/panels/study/offer_bar.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

/// In the copy's view: the project that the work is saved to.
const QString kProjectKey = "recovered_project";

QJsonObject viewOf(const StudyProject& project) {
  return QJsonDocument::fromJson(QByteArray::fromStdString(project.view)).object();
}

QString subjectOf(const StudyProject& project) {
  if (const QString path = viewOf(project)[kProjectKey].toString(); !path.isEmpty()) return QFileInfo(path).fileName();
  QString shown = QFileInfo(qs(project.samples[project.shown].dataFile)).fileName();
  if (project.samples.size() == 1) return shown;
  return QObject::tr("%1 and %2")
      .arg(shown,
           countText(std::ssize(project.samples) - 1, QObject::tr("other sample"), QObject::tr("other samples")));
}

}  // namespace

QString Recovery::folder() {
  return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/Meander/recovery";
}

Recovery::Recovery(MainWindow& window, std::chrono::milliseconds interval)
    : window_(window),
      bar_(window.addOfferBar("recovery")),
      path_(folder() + '/' + QUuid::createUuid().toString(QUuid::Id128) + ".meander"),
      lock_(path_ + ".lock") {
  connect(&turns_, &QTimer::timeout, this, &Recovery::keepCopy);
  turns_.start(interval);
  offerLeftCopy();
}

Recovery::~Recovery() {
  delete bar_;
  if (std::uncaught_exceptions() == 0) QFile::remove(path_);
}

void Recovery::keepCopy() {
  Study& study = window_.study();
  if (study.samples().empty()) return;
  StudyProject project = study.project();
  // The example that the window starts on is nobody's work.
  if (project.samples.size() == 1 && isBuiltInSample(project.samples.front().dataFile) && !study.hasUnsavedWork()) {
    if (std::exchange(kept_, std::nullopt)) QFile::remove(path_);
    return;
  }
  if (const std::string& saved = study.workspace.projectPath(); !saved.empty()) {
    QJsonObject view = viewOf(project);
    view[kProjectKey] = QFileInfo(qs(saved)).absoluteFilePath();
    project.view = QJsonDocument(view).toJson(QJsonDocument::Compact).toStdString();
  }
  if (project == kept_) return;
  try {
    QDir().mkpath(folder());
    if (!lock_.isLocked() && !lock_.tryLock()) throw WriteError("cannot write in " + folder().toStdString());
    saveStudy(path_.toStdString(), project);
    kept_ = std::move(project);
  } catch (const Error& error) {
    if (!std::exchange(complained_, true))
      emit study.workspace.announced(tr("No copy is kept for the case of a crash: %1").arg(qs(error.what())));
  }
}

void Recovery::offerLeftCopy() {
  for (const QFileInfo& file : QDir(folder()).entryInfoList({"*.meander"}, QDir::Files, QDir::Time)) {
    auto lock = std::make_unique<QLockFile>(file.filePath() + ".lock");
    lock->setStaleLockTime(0);  // However old, a lock holds while its process lives.
    if (file.filePath() == path_ || !lock->tryLock()) continue;
    StudyProject project;
    try {
      project = loadStudy(file.filePath().toStdString());
    } catch (const Error&) {
      continue;  // It may be a later version's.
    }
    leftPath_ = file.filePath();
    leftLock_ = std::move(lock);
    const auto restore = [this, project] {
      window_.whenSaved([this, project] {
        window_.study().restore(project, viewOf(project)[kProjectKey].toString().toStdString(), [this] {
          // Its own copy comes first, so that there is one at every moment.
          keepCopy();
          if (kept_) dropLeftCopy();
          bar_->hide();
        });
      });
    };
    const auto discard = [this] {
      dropLeftCopy();
      offerLeftCopy();
    };
    bar_->offer(
        tr("Meander did not end normally. Your work on %1 was kept as it stood on %2.")
            .arg(subjectOf(project), QLocale(QLocale::English).toString(file.lastModified(), "d MMMM 'at' HH:mm")),
        {tr("Restore"), restore}, {tr("Discard"), discard});
    return;
  }
}

void Recovery::dropLeftCopy() {
  QFile::remove(leftPath_);
  leftLock_.reset();
}

}  // namespace meander
