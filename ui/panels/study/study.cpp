#include "ui/panels/study/study.hpp"

#include <QDir>
#include <QRegularExpression>

#include <algorithm>
#include <set>

#include "core/output/output_file.hpp"
#include "ui/document/gathering.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

/// Its name, or the last `depth` parts of its path.
QString titleAtDepth(const Project& sample, int depth) {
  if (!sample.name.empty()) return qs(sample.name);
  return QDir::cleanPath(QFileInfo(qs(sample.dataFile)).absoluteFilePath()).section('/', -depth);
}

/// Such as ".dump" for "a.dump.gz". A number, as in "dump.100", is none.
std::string kindOfFile(const Project& sample) {
  static const QRegularExpression kIgnored(R"((\.[0-9*%]+)*(\.(gz|bz2|xz|zst))?$)");
  return extensionOf(qs(sample.dataFile).remove(kIgnored).toStdString());
}

}  // namespace

std::function<std::size_t(Trajectory&, const Progress&)> nearestFrame(std::size_t frame) {
  return [frame](Trajectory& file, const Progress& progress) {
    return file.hasFrame(frame, progress) ? frame : file.frameCount(progress) - 1;
  };
}

Study::Study(Workspace& space, std::function<render::Camera()> camera) : workspace(space), camera_(std::move(camera)) {
  connect(&workspace, &Workspace::opened, this, &Study::followOpening);
  connect(&workspace, &Workspace::changed, this, &Study::capture);
  connect(&workspace.document, &Document::opened, this, [this] { drawn_ = false; });
  connect(&workspace.presenter, &Presenter::firstScene, this, [this] { drawn_ = true; });
  workspace.setStudyInputs([this] {
    std::vector<std::string> files;
    for (const Sample& sample : samples_) std::ranges::move(filesOf(sample.saved), std::back_inserter(files));
    return files;
  });
}

const Study::Sample* Study::find(int id) const {
  const std::size_t place = placeOf(id);
  return place < samples_.size() ? &samples_[place] : nullptr;
}

Study::Sample* Study::editable(int id) { return const_cast<Sample*>(find(id)); }

std::size_t Study::placeOf(int id) const { return std::ranges::find(samples_, id, &Sample::id) - samples_.begin(); }

void Study::capture() {
  Sample* sample = editable(shown_);
  if (sample == nullptr || !ownsWorkspace()) return;
  const auto camera = drawn_ ? std::optional(camera_()) : viewStateFromJson(sample->saved.view).camera;
  Project now = workspace.sample(camera);
  now.name = sample->saved.name;
  // Until it has been drawn, a new file has no view of its own: it is still to be given its first.
  if (!drawn_ && !workspace.editor.hasChanges()) now.view = sample->saved.view;
  sample->saved = now;
}

void Study::giveTitles() {
  // Files of one name are told apart by their folders, and copies of one sample by a number.
  constexpr int kDeepest = 4;
  for (Sample& sample : samples_) sample.title.clear();
  for (int depth = 1; depth <= kDeepest; ++depth) {
    std::map<QString, std::set<QString>> paths;
    for (const Sample& sample : samples_)
      paths[titleAtDepth(sample.saved, depth)].insert(titleAtDepth(sample.saved, kDeepest));
    for (Sample& sample : samples_) {
      const QString title = titleAtDepth(sample.saved, depth);
      if (sample.title.isEmpty() && paths[title].size() == 1) sample.title = title;
    }
  }
  std::set<QString> taken;
  for (Sample& sample : samples_) {
    const QString stem = sample.title;
    for (int copy = 2; !taken.insert(sample.title).second; ++copy)
      sample.title = QString("%1 (%2)").arg(stem, QString::number(copy));
  }
}

int Study::insert(std::size_t place, const std::vector<Project>& more) {
  const int first = lastId_ + 1;
  for (const Project& saved : more)
    samples_.insert(samples_.begin() + static_cast<std::ptrdiff_t>(place++), {++lastId_, saved});
  giveTitles();
  return first;
}

void Study::markChanged() {
  changed_ = true;
  workspace.tellPanels();
}

void Study::show(int id, const std::function<void()>& then) {
  const Sample* sample = find(id);
  if (sample == nullptr || !ownsWorkspace()) return;
  if (id != shown_) return switchTo(*sample, then);
  // Going back to the shown one only has to stop another from opening.
  if (std::exchange(wanted_, id) != id) workspace.document.cancelOpening();
  if (then) then();
}

void Study::showNext(int places) {
  if (samples_.empty()) return;
  const auto count = std::ssize(samples_);
  // From the one that is being opened or has failed to, so that quick steps add up and a bad file can be passed.
  const auto from = static_cast<std::ptrdiff_t>(placeOf(find(wanted_) != nullptr ? wanted_ : shown_));
  show(samples_[((from + places) % count + count) % count].id);
}

void Study::switchTo(const Sample& sample, const std::function<void()>& then) {
  wanted_ = sample.id;
  Opening opening{.path = sample.saved.dataFile, .sample = sample.saved, .switches = true};
  if (beside() != nullptr) {
    // A comparison goes on from the same side, with the same field.
    ViewState view = viewStateFromJson(sample.saved.view);
    view.shown = workspace.document.shown();
    view.viewOptions.field = workspace.viewOptions().field;
    view.camera = camera_();
    view.camera->span = 0;
    opening.sample->view = viewStateToJson(view);
  }
  if (sample.saved.frame > 0) opening.startFrame = nearestFrame(sample.saved.frame);
  opening.onReplace = [this, then, id = sample.id, opened = *opening.sample] {
    capture();
    changed_ = changed_ || workspace.hasUnsavedWork();
    const int before = std::exchange(shown_, find(id) != nullptr ? id : insert(samples_.size(), {opened}));
    if (beside_ == shown_) beside_ = before;
    wanted_ = shown_;
    Project& saved = editable(shown_)->saved;
    saved.view = opened.view;
    whenOpened_ = [this, then, asked = opened.settings, now = saved.settings] {
      // Settings for all may have come while it was being read, and reading options may have been typed.
      if (now != asked) workspace.document.setSettings(now);
      changed_ = changed_ || workspace.settings() != now;
      if (then) then();
    };
  };
  workspace.open(opening);
}

void Study::showBeside(const Sample* sample) {
  beside_ = sample != nullptr && sample->id != shown_ ? sample->id : 0;
  workspace.tellPanels();
}

void Study::duplicate() {
  if (shown() == nullptr) return;
  capture();
  const int copy = insert(placeOf(shown_) + 1, {shown()->saved});
  markChanged();
  show(copy);
}

void Study::remove(int id) {
  if (samples_.size() < 2 || find(id) == nullptr) return;
  const auto erase = [this, id] {
    const std::size_t place = placeOf(id);
    if (place == samples_.size()) return;
    const Sample gone = samples_[place];
    samples_.erase(samples_.begin() + static_cast<std::ptrdiff_t>(place));
    if (beside_ == id) beside_ = 0;
    giveTitles();
    undoName_ = tr("Removing %1").arg(gone.title);
    undo_ = [this, place, gone] { insert(std::min(place, samples_.size()), {gone.saved}); };
    markChanged();
    emit workspace.announced(tr("Removed %1 from the study; its file stays").arg(gone.title));
  };
  if (id != shown_) return erase();
  const std::size_t place = placeOf(id);
  switchTo(samples_[place + 1 < samples_.size() ? place + 1 : place - 1], erase);
}

void Study::rename(int id, const QString& name) {
  Sample* sample = editable(id);
  if (sample == nullptr || name.trimmed() == sample->title) return;
  sample->saved.name = name.trimmed().toStdString();
  giveTitles();
  markChanged();
}

void Study::setFrame(int id, std::size_t frame) {
  if (Sample* sample = editable(id)) sample->saved.frame = frame;
  workspace.tellPanels();
}

Settings Study::withShownSettings(const Sample& sample, bool withTopology) const {
  const Project& model = shown()->saved;
  const ReadSettings& own = sample.saved.settings.read;
  Settings settings = model.settings;
  ReadSettings& read = settings.read;
  if (!withTopology) read.topology = own.topology;
  if (kindOfFile(sample.saved) != kindOfFile(model)) {
    read.format = own.format;
    read.columns = own.columns;
    read.atomStyle = own.atomStyle;
    read.shape = own.shape;
    read.dtype = own.dtype;
    read.dataset = own.dataset;
  }
  return settings;
}

bool Study::hasOtherSettings(const Sample& sample) const {
  const Settings& own = sample.saved.settings;
  return own != shown()->saved.settings && own != withShownSettings(sample, false);
}

void Study::applySettingsToAll(const std::function<bool(const Sample&)>& lacksTopology) {
  if (shown() == nullptr) return;
  capture();
  std::map<int, Settings> before;
  for (Sample& sample : samples_) {
    const Settings settings = withShownSettings(sample, lacksTopology(sample));
    if (settings != sample.saved.settings) before[sample.id] = std::exchange(sample.saved.settings, settings);
  }
  if (before.empty()) return emit workspace.announced(tr("All samples have these settings already"));
  undoName_ = tr("Settings for All");
  undo_ = [this, before] {
    for (const auto& [id, settings] : before) {
      if (Sample* sample = editable(id)) sample->saved.settings = settings;
      if (id == shown_)
        workspace.editor.editSettings(tr("settings"), Notice::Topic::File, [&](Settings& next) { next = settings; });
    }
  };
  markChanged();
  emit workspace.announced(
      tr("Gave these settings to %1").arg(countText(std::ssize(before), tr("other sample"), tr("other samples"))));
}

void Study::undo() {
  if (!undo_) return;
  undoName_.clear();
  std::exchange(undo_, {})();
  markChanged();
}

void Study::setTableOptions(const TableOptions& options) {
  tableOptions_ = options;
  workspace.tellPanels();
}

StudyProject Study::project() {
  capture();
  StudyView view{.table = tableOptions_};
  if (beside() != nullptr) view.beside = placeOf(beside_);
  StudyProject project{.shown = placeOf(shown_), .view = studyViewToJson(view)};
  for (const Sample& sample : samples_) project.samples.push_back(sample.saved);
  return project;
}

void Study::save(const std::string& path) {
  workspace.saveProject(path, camera_(), project());
  changed_ = false;
}

}  // namespace meander
