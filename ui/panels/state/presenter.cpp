#include "ui/panels/state/presenter.hpp"

#include <ranges>

#include "ui/panels/state/compose_scene.hpp"
#include "ui/panels/state/crop_box.hpp"

namespace meander {
namespace {

constexpr int kPartsLane = 0;
constexpr std::chrono::milliseconds kPatience{300};

/// How well a case shows the sample. Current across a wire or a film flows between electrodes, but does not wrap.
int meritOf(const Row& row) {
  if (row.connected != true) return 0;
  return 1 + (row.tauFactor ? 1 : 0) + (row.wraps != false ? 2 : 0);
}
constexpr int kGreatestMerit = 4;

}  // namespace

Presenter::Presenter(Document& document, Editor& editor) : document_(document), editor_(editor) {
  nextTurn_.setSingleShot(true);
  patience_.setSingleShot(true);
  patience_.setInterval(kPatience);
  connect(&nextTurn_, &QTimer::timeout, this, &Presenter::followRows);
  connect(&nextTurn_, &QTimer::timeout, this, &Presenter::followUnsolved);
  connect(&patience_, &QTimer::timeout, this, &Presenter::followUnsolved);
  connect(&editor, &Editor::changed, this, &Presenter::followViewOptions);
  connect(&document, &Document::changed, this, &Presenter::followDocument);
  connect(&document, &Document::progressed, this, [this] {
    followUnsolved();
    if (showsLive() && scene_.field != document_.live()->snapshot) compose();
  });
  connect(&document, &Document::opened, this, [this] {
    runner_.cancel(kPartsLane);
    wanted_ = {.viewOptions = editor_.viewOptions()};
    lastStatistics_.clear();
    awaitsFirstScene_ = true;
    followViewOptions();
  });
}

bool Presenter::settled() const {
  if (!seeksPathIn_.expired() && document_.solvingRows()) return false;
  return !document_.opening() && !document_.solving() && !runner_.busy() && !nextTurn_.isActive();
}

void Presenter::select(std::vector<std::int32_t> nodes) {
  selection_ = nodes.empty() ? nullptr : std::make_shared<const std::vector<std::int32_t>>(std::move(nodes));
  followViewOptions();
}

std::span<const std::int32_t> Presenter::selection() const {
  return selection_ ? std::span(*selection_) : std::span<const std::int32_t>();
}

void Presenter::requestResults(const OptionalResults& optionalResults) {
  if (std::exchange(resultsForPanels_, optionalResults) != optionalResults) followViewOptions();
}

void Presenter::seekPath() {
  seeksPathIn_ = document_.source().openFile;
  openedWith_ = document_.shown();
}

void Presenter::followRows() {
  const std::vector<Row>& rows = document_.rows();
  const bool complete = document_.rowsComplete() && !rows.empty();
  const bool noPath = complete && std::ranges::max(rows | std::views::transform(meritOf)) == 0;
  if (std::exchange(hasNoPath_, noPath) != noPath) followViewOptions();

  if (seeksPathIn_.expired()) return;
  const Row* shown = document_.row(document_.shown());
  const bool stands = seeksPathIn_.lock() != document_.source().openFile || document_.shown() != openedWith_ ||
                      (shown != nullptr && meritOf(*shown) == kGreatestMerit);
  if (stands || complete) seeksPathIn_.reset();
  if (stands || !complete || shown == nullptr) return;
  const Row& best = *std::ranges::max_element(
      rows, {}, [&](const Row& row) { return std::pair(meritOf(row), row.which.axis == openedWith_.axis); });
  if (meritOf(best) > meritOf(*shown)) document_.setShown(best.which);
}

void Presenter::followViewOptions() {
  const ViewOptions& viewOptions = editor_.viewOptions();
  OptionalResults optionalResults = viewOptions.optionalResults();
  optionalResults.profile = resultsForPanels_.profile;
  optionalResults.bottlenecks = resultsForPanels_.bottlenecks;
  optionalResults.atomValues |= resultsForPanels_.atomValues || selection_ != nullptr;
  optionalResults.poreSizes = resultsForPanels_.poreSizes;
  optionalResults.interfaces = resultsForPanels_.interfaces;
  optionalResults.wayToPath = hasNoPath_;
  document_.setOptionalResults(optionalResults);
  wanted_.viewOptions = viewOptions;
  prepare();
  compose();
}

void Presenter::followDocument() {
  if (parts_.showsImage()) compose();
  if (document_.solution()) {
    solutionMissing_ = false;
    patience_.stop();
    wanted_.structure = document_.solution()->structure;
    wanted_.details = document_.details();
    prepare();
  } else if (!std::exchange(solutionMissing_, true)) {
    patience_.start();
  }
  nextTurn_.start();
}

void Presenter::followUnsolved() {
  const auto& live = document_.live();
  const bool liveAtOnce = live && live->structure == parts_.structure && !document_.dragging() &&
                          solvedFieldNamed(editor_.viewOptions().field.toStdString()) == live->field;
  const bool waits =
      patience_.isActive() && document_.solving() && !document_.gate().holdsBack() && !awaitsFirstScene_ && !liveAtOnce;
  if (!document_.solution() && document_.structure() && !waits) {
    wanted_.structure = document_.structure();
    wanted_.details = {};
    prepare();
  }
  if (settled()) compose();
}

void Presenter::prepare() {
  // A job is left to finish, so that a drag shows frames however fast it moves.
  if (!wanted_.structure || runner_.busy() || (parts_.suit(wanted_) && !awaitsFirstScene_)) return;
  const auto job = [this, inputs = wanted_, previous = parts_](const JobContext& context) {
    context.post([this, parts = prepareParts(inputs, previous, context)] { accept(parts); });
  };
  runner_.replace(kPartsLane, job, [this](const QString& message) { emit failed(message); });
}

void Presenter::accept(const SceneParts& parts) {
  const bool regridded = (parts.pores || parts_.pores) && parts.geometry != parts_.geometry;
  const bool sameSample = parts_.structure && parts.structure->sample == parts_.structure->sample && !regridded;
  // A voxel of the image stays selected while the threshold moves.
  const bool sameImage = parts.showsImage() && parts_.showsImage() && parts.structure->frame == parts_.structure->frame;
  if (!sameImage && (!sameSample || parts.showsImage() != parts_.showsImage())) selection_.reset();
  if (parts.phase() != parts_.phase()) lastStatistics_.clear();
  parts_ = parts;
  if (parts_.field && parts_.field->statistics.count > 0)
    lastStatistics_[parts_.viewOptions.field] = parts_.field->statistics;
  if (std::exchange(awaitsFirstScene_, false)) emit firstScene(sceneOfParts());
  runner_.cancel(kPartsLane);
  followViewOptions();  // The selection may have gone, and with it a wish.
}

bool Presenter::showsLive() const {
  const auto& live = document_.live();
  return live && live->structure == parts_.structure && !parts_.showsImage() && !wanted_.details.solution &&
         solvedFieldNamed(editor_.viewOptions().field.toStdString());
}

render::Scene Presenter::sceneOfParts() {
  const ViewOptions& viewOptions = editor_.viewOptions();
  if (!parts_.showsImage()) {
    imageScene_ = {};
    return composeScene(parts_, viewOptions);
  }
  // The parts of the last file stay in view until the new one has its own.
  const auto& structure = document_.structure();
  if (!structure || structure->frame != parts_.structure->frame) return scene_;
  ViewOptions shown = viewOptions;
  shown.field = parts_.viewOptions.field;
  const VoxelBox before = imageScene_.region();
  render::Scene scene = imageScene_.compose({structure->image, structure->uncroppedCell,
                                             keptVoxels(*structure->image, document_.settings()),
                                             labelSchemeOf(document_, viewOptions), shown});
  scene.style.lengthUnit = QString::fromStdString(structure->frame->lengthUnit);
  if (imageScene_.region() != before) selection_.reset();
  return scene;
}

void Presenter::compose() {
  const render::Scene before = std::exchange(scene_, sceneOfParts());
  if (!parts_.showsImage()) followSolve(before);
  if (editor_.viewOptions().cropBox && parts_.structure)
    scene_.overlays.cropBox = cropBoxOf(*parts_.structure, document_.settings());
  scene_.overlays.highlighted = selection_;
  emit changed();
}

void Presenter::followSolve(const render::Scene& before) {
  ViewOptions viewOptions = editor_.viewOptions();
  // A live field needs a range before its own values are known: the last solve's, or the potential's 0 to 1.
  const auto field = solvedFieldNamed(viewOptions.field.toStdString());
  const bool ranged = ((field == Field::Gradient && document_.phase() == Phase::Atoms) || field == Field::Flux) &&
                      lastStatistics_.contains(viewOptions.field);
  document_.setLiveField(ranged ? *field : Field::Potential);

  const bool sameShape = before.geometry == scene_.geometry && before.pores == scene_.pores;
  const bool awaitsField = field && !(parts_.details.solution && parts_.details.solution->fields.contains(*field));
  if (showsLive()) {
    const LiveState& live = *document_.live();
    const bool ownField = ranged && live.field == field;
    if (!ownField) viewOptions.field = "potential";
    if (ownField || live.field == Field::Potential) {
      scene_.colouring =
          continuousColouring(viewOptions.field, viewOptions.fieldStyle(),
                              ownField ? lastStatistics_[viewOptions.field] : unitStatistics(), parts_.phase());
      scene_.colouring.noData = viewOptions.noData;
      // The legend keeps its width, and so the sample its place.
      if (before.colouring.kind == scene_.colouring.kind) scene_.colouring.noDataLabel = before.colouring.noDataLabel;
      scene_.field = live.snapshot;
      scene_.style.hideNoData = parts_.pores ? !viewOptions.closedPores : sameShape && before.style.hideNoData;
      if (before.field != live.snapshot) ++liveFrames_;
    }
  } else if (awaitsField && sameShape && !settled()) {
    // Between the last live frame and the answer.
    scene_.colouring = before.colouring;
    scene_.field = before.field;
    scene_.style.hideNoData = before.style.hideNoData;
  }
  // A result that is only being solved again keeps its electrodes.
  const auto& electrodes = before.overlays.electrodes;
  if (viewOptions.showElectrodes && electrodes && !parts_.details.solution && sameShape &&
      document_.shown() == Case{electrodes->axis, Boundary::Electrodes} && document_.rowsComplete()) {
    scene_.overlays.electrodes = electrodes;
  }
}

}  // namespace meander
