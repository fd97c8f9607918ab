#include "ui/panels/state/workspace.hpp"

#include <QFileInfo>

#include <algorithm>

#include "core/model/scan_values.hpp"
#include "core/output/output_file.hpp"
#include "ui/document/checks_json.hpp"

namespace meander {

Workspace::Workspace(std::shared_ptr<Backend> backend)
    : document(std::move(backend)), editor(document), presenter(document, editor) {
  nextTurn_.setSingleShot(true);
  connect(&nextTurn_, &QTimer::timeout, this, &Workspace::changed);
  connect(&presenter, &Presenter::failed, this, &Workspace::failed);
  const auto start = [this] { tellPanels(); };
  connect(&document, &Document::changed, &nextTurn_, start);
  connect(&editor, &Editor::changed, &nextTurn_, start);
  connect(&presenter, &Presenter::changed, &nextTurn_,
          [this, start, shown = std::weak_ptr<const SolutionData>()]() mutable {
            const auto& solution = presenter.parts().details.solution;
            // Just after the view has drawn it.
            if (std::exchange(shown, solution).lock() != solution && document.dragging()) nextTurn_.start(4);
            start();
          });
}

void Workspace::tellPanels() {
  // Starting a running timer would put it off, for as long as changes keep coming.
  if (!nextTurn_.isActive()) nextTurn_.start(document.dragging() ? kPanelDelayInDrag : std::chrono::milliseconds(0));
}

void Workspace::open(const Opening& opening) {
  const auto fail = [this, opening](const OpenFailure& failure) { emit openFailed(opening, failure); };
  Project project = opening.sample.value_or(Project{opening.path});
  bool isProject = false;
  try {
    isProject = isProjectFile(opening.path);
    if (isProject && !opening.sample) {
      const StudyProject study = loadStudy(opening.path);
      project = study.samples[study.shown];
    }
  } catch (const Error& error) {
    return fail({QString::fromUtf8(error.what())});
  }
  const bool hasView = project.view != Project().view;
  ViewState view = viewStateFromJson(project.view);
  if (opening.field) view.viewOptions.field = *opening.field == "concentration" ? "potential" : *opening.field;
  OpenRequest request{project.dataFile, project.settings, view.shown, opening.startFrame,
                      checksFromJson(project.checks)};
  request.label = view.label;
  request.files = project.files;
  if (opening.adjust) opening.adjust(request.settings);
  if (!hasView) request.shown.axis = cylinderAxisOf(request.settings.scan.mask).value_or(request.shown.axis);
  if (!request.startFrame && (isProject || hasView || project.frame > 0))
    request.startFrame = [frame = project.frame](Trajectory&, const Progress&) { return frame; };
  request.confirm = [this, opening, settingsThen = settings(),
                     viewOptionsThen = viewOptions()](const std::function<void()>& proceed) {
    const auto replace = [onReplace = opening.onReplace, proceed] {
      if (onReplace) onReplace();
      proceed();
    };
    const bool edited = settings() != settingsThen || viewOptions() != viewOptionsThen;
    if (confirmLate_ && edited && !opening.switches) return confirmLate_(replace);
    replace();
  };
  const auto adopt = [this, view, isProject, hasView, path = opening.path, switches = opening.switches,
                      hasField = hasView || opening.field, savedChecks = request.checks.size()](PendingChoice pending) {
    ViewOptions viewOptions = view.viewOptions;
    if (!hasField && pending != PendingChoice::None)
      viewOptions.field = pending == PendingChoice::Threshold ? kImageField : kLabelField;
    if (!switches) projectPath_ = isProject ? path : std::string();
    savedCamera_ = view.camera;
    if (!hasView) presenter.seekPath();
    editor.reset(viewOptions);
    emit opened(switches ? QString() : QString::fromStdString(path));
    if (pending == PendingChoice::Threshold) emit thresholdNeeded();
    if (document.checks().size() < savedChecks) {
      emit announced(tr("The data have changed, so some of the project's checks no longer hold"));
    }
  };
  document.open(request, adopt, fail);
}

Project Workspace::sample(const std::optional<render::Camera>& camera) const {
  const ViewState view{document.shown(), viewOptions(), camera, document.shownLabel()};
  return {document.path(),
          document.frame(),
          settings(),
          viewStateToJson(view),
          checksToJson(document.checks()),
          document.source().openFile->files()};
}

void Workspace::saveProject(const std::string& path, const render::Camera& camera, StudyProject study) {
  Project shown = sample(camera);
  shown.name = study.samples[study.shown].name;
  study.samples[study.shown] = shown;
  saveStudy(path, study);
  projectPath_ = path;
  editor.markSaved();
  document.markChecksSaved();
  emit projectSaved(QString::fromStdString(path));
  nextTurn_.start(0);
}

bool Workspace::hasUnsavedWork() const {
  return document.isOpen() && (editor.hasChanges() || !std::ranges::all_of(document.checks(), &FinishedCheck::saved));
}

render::Camera Workspace::startCamera(const render::Scene& scene) const {
  return savedCamera_ ? *savedCamera_ : render::homeCamera(scene);
}

void Workspace::refuseToOverwriteInput(const std::string& path) const {
  std::vector<std::string> inputs = heldInputs_;
  if (studyInputs_ && QFileInfo::exists(QString::fromStdString(path)))
    std::ranges::move(studyInputs_(), std::back_inserter(inputs));
  inputs.insert(inputs.end(), {document.path(), settings().bulkFile, settings().read.topology, settings().scan.mask});
  for (const std::string& input : inputs) {
    if (!input.empty() && isSameFile(path, input)) {
      throw WriteError(path + ": this file is being analysed; choose another name");
    }
  }
}

bool Workspace::write(const QString& path, const std::function<void()>& writer) {
  try {
    refuseToOverwriteInput(path.toStdString());
    writer();
  } catch (const Error& error) {
    emit failed(QString::fromUtf8(error.what()));
    return false;
  }
  emit announced(tr("Saved %1").arg(path));
  return true;
}

void Workspace::writeLater(const QString& path, Document::Task writer) {
  try {
    refuseToOverwriteInput(path.toStdString());
  } catch (const Error& error) {
    emit failed(QString::fromUtf8(error.what()));
    return;
  }
  const auto task = [this, path, writer = std::move(writer)](OpenFile& openFile, const FrameRequest& request,
                                                             const JobContext& context) {
    writer(openFile, request, context);
    context.post([this, path] { emit announced(tr("Saved %1").arg(path)); });
  };
  document.runTask(task, [this](const QString& message) { emit failed(message); });
}

QString Workspace::suggestedName(const QString& what) const {
  const QString stem = QFileInfo(QString::fromStdString(document.path())).baseName();
  return what.isEmpty() ? stem : stem + '-' + QString(what).replace('/', '-');
}

}  // namespace meander
