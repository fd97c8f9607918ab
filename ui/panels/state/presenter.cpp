#include "ui/panels/state/presenter.hpp"

#include "ui/panels/state/compose_scene.hpp"

namespace meander {
namespace {

constexpr int kPartsLane = 0;
constexpr std::chrono::milliseconds kPatience{300};

}  // namespace

Presenter::Presenter(Document& document, Editor& editor) : document_(document), editor_(editor) {
  nextTurn_.setSingleShot(true);
  patience_.setSingleShot(true);
  patience_.setInterval(kPatience);
  connect(&nextTurn_, &QTimer::timeout, this, &Presenter::followUnsolved);
  connect(&patience_, &QTimer::timeout, this, &Presenter::followUnsolved);
  connect(&editor, &Editor::changed, this, &Presenter::followLook);
  connect(&document, &Document::changed, this, &Presenter::followDocument);
  connect(&document, &Document::progressed, this, [this] {
    followUnsolved();
    if (showsLive() && scene_.field != document_.live()->snapshot) compose();
  });
  connect(&document, &Document::opened, this, [this] {
    runner_.cancel(kPartsLane);
    wanted_ = {.look = editor_.look()};
    lastStatistics_.clear();
    awaitsFirstScene_ = true;
    followLook();
  });
}

bool Presenter::settled() const {
  return !document_.opening() && !document_.solving() && !runner_.busy() && !nextTurn_.isActive();
}

void Presenter::select(std::vector<std::int32_t> nodes) {
  selection_ = nodes.empty() ? nullptr : std::make_shared<const std::vector<std::int32_t>>(std::move(nodes));
  followLook();
}

std::span<const std::int32_t> Presenter::selection() const {
  return selection_ ? std::span(*selection_) : std::span<const std::int32_t>();
}

void Presenter::wishFor(const Wishes& wishes) {
  if (std::exchange(panelWishes_, wishes) != wishes) followLook();
}

void Presenter::followLook() {
  const Look& look = editor_.look();
  Wishes wishes = look.wishes();
  wishes.profile = panelWishes_.profile;
  wishes.bottlenecks = panelWishes_.bottlenecks;
  wishes.atomValues |= panelWishes_.atomValues || selection_ != nullptr;
  wishes.poreSizes = panelWishes_.poreSizes;
  document_.setWishes(wishes);
  wanted_.look = look;
  prepare();
  compose();
}

void Presenter::followDocument() {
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
                          solvedFieldNamed(editor_.look().field.toStdString()) == live->field;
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
  if (!parts_.structure || parts.structure->sample != parts_.structure->sample || regridded) selection_.reset();
  if (parts.phase() != parts_.phase()) lastStatistics_.clear();
  parts_ = parts;
  if (parts_.field && parts_.field->statistics.count > 0) lastStatistics_[parts_.look.field] = parts_.field->statistics;
  if (std::exchange(awaitsFirstScene_, false)) emit firstScene(composeScene(parts_, editor_.look()));
  runner_.cancel(kPartsLane);
  followLook();  // The selection may have gone, and with it a wish.
}

bool Presenter::showsLive() const {
  const auto& live = document_.live();
  return live && live->structure == parts_.structure && !wanted_.details.solution &&
         solvedFieldNamed(editor_.look().field.toStdString());
}

void Presenter::compose() {
  Look look = editor_.look();
  // A live field needs a range before its own values are known: the last solve's, or the potential's 0 to 1.
  const auto field = solvedFieldNamed(look.field.toStdString());
  const bool ranged = ((field == Field::Gradient && document_.phase() == Phase::Atoms) || field == Field::Flux) &&
                      lastStatistics_.contains(look.field);
  document_.setLiveField(ranged ? *field : Field::Potential);

  const render::Scene before = std::exchange(scene_, composeScene(parts_, look));
  const bool sameShape = before.geometry == scene_.geometry && before.pores == scene_.pores;
  const bool awaitsField = field && !(parts_.details.solution && parts_.details.solution->fields.contains(*field));
  if (showsLive()) {
    const LiveState& live = *document_.live();
    const bool ownField = ranged && live.field == field;
    if (!ownField) look.field = "potential";
    if (ownField || live.field == Field::Potential) {
      scene_.colouring = continuousColouring(look.field, look.fieldStyle(),
                                             ownField ? lastStatistics_[look.field] : unitStatistics(), parts_.phase());
      scene_.colouring.noData = look.noData;
      // The legend keeps its width, and so the sample its place.
      if (before.colouring.kind == scene_.colouring.kind) scene_.colouring.noDataLabel = before.colouring.noDataLabel;
      scene_.field = live.snapshot;
      scene_.style.hideNoData = !look.closedPores;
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
  if (look.showElectrodes && electrodes && !parts_.details.solution && sameShape &&
      document_.shown() == Case{electrodes->axis, Boundary::Electrodes} && document_.rowsComplete()) {
    scene_.overlays.electrodes = electrodes;
  }
  scene_.overlays.highlighted = selection_;
  emit changed();
}

}  // namespace meander
