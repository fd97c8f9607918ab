#include "ui/panels/state/workspace.hpp"

#include <QFileInfo>

#include <algorithm>

#include "core/model/scan_values.hpp"
#include "core/output/output_file.hpp"
#include "core/output/project.hpp"
#include "ui/document/checks_json.hpp"

namespace meander {

Workspace::Workspace(std::shared_ptr<Backend> backend)
    : document(std::move(backend)), editor(document), presenter(document, editor) {
  nextTurn_.setSingleShot(true);
  connect(&nextTurn_, &QTimer::timeout, this, &Workspace::changed);
  connect(&presenter, &Presenter::failed, this, &Workspace::failed);
  // Starting a running timer would put it off, for as long as changes keep coming.
  const auto start = [this] {
    if (!nextTurn_.isActive()) nextTurn_.start(document.dragging() ? kPanelDelayInDrag : std::chrono::milliseconds(0));
  };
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

void Workspace::open(const Opening& opening) {
  const auto fail = [this, opening](const OpenFailure& failure) { emit openFailed(opening, failure); };
  Project project{opening.path};
  bool isProject = false;
  try {
    isProject = isProjectFile(opening.path);
    if (isProject) project = loadProject(opening.path);
  } catch (const Error& error) {
    return fail({QString::fromUtf8(error.what())});
  }
  ViewState view = viewStateFromJson(project.view);
  if (opening.field) view.viewOptions.field = *opening.field == "concentration" ? "potential" : *opening.field;
  OpenRequest request{project.dataFile, project.settings, view.shown, opening.startFrame,
                      checksFromJson(project.checks)};
  request.label = view.label;
  if (opening.adjust) opening.adjust(request.settings);
  if (!isProject) request.shown.axis = cylinderAxisOf(request.settings.scan.mask).value_or(request.shown.axis);
  if (!request.startFrame) request.startFrame = [frame = project.frame](Trajectory&, const Progress&) { return frame; };
  request.confirm = [this, settingsThen = settings(),
                     viewOptionsThen = viewOptions()](const std::function<void()>& proceed) {
    if (confirmLate_ && (settings() != settingsThen || viewOptions() != viewOptionsThen)) return confirmLate_(proceed);
    proceed();
  };
  const auto adopt = [this, view, isProject, path = opening.path, hasField = isProject || opening.field,
                      savedChecks = request.checks.size()](PendingChoice pending) {
    ViewOptions viewOptions = view.viewOptions;
    if (!hasField && pending != PendingChoice::None)
      viewOptions.field = pending == PendingChoice::Threshold ? kImageField : kLabelField;
    projectPath_ = isProject ? path : std::string();
    savedCamera_ = view.camera;
    editor.reset(viewOptions);
    emit opened(QString::fromStdString(path));
    if (pending == PendingChoice::Threshold) emit thresholdNeeded();
    if (document.checks().size() < savedChecks) {
      emit announced(tr("The data have changed, so some of the project's checks no longer hold"));
    }
  };
  document.open(request, adopt, fail);
}

void Workspace::saveProject(const std::string& path, const render::Camera& camera) {
  const ViewState view{document.shown(), viewOptions(), camera, document.shownLabel()};
  meander::saveProject(
      path, {document.path(), document.frame(), settings(), viewStateToJson(view), checksToJson(document.checks())});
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
