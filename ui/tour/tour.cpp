#include "ui/tour/tour.hpp"

#include <QFileInfo>

#include "ui/panels/widgets/text.hpp"
#include "ui/render/view/scene_view.hpp"
#include "ui/tour/own_work.hpp"

namespace meander::tour {
namespace {

constexpr int kStudyLane = 0;

}  // namespace

Tour::Tour(MainWindow& window, BorrowedWindow& borrowed, bool onOwnFile, double tempo)
    : window_(window),
      workspace_(window.workspace()),
      borrowed_(borrowed),
      work_(borrowed.work()),
      tempo_(tempo),
      layer_(std::make_unique<ViewLayer>(window, tempo)),
      spotlight_(std::make_unique<Spotlight>(window)),
      onOwnFile_(onOwnFile) {
  connect(&workspace_, &Workspace::changed, this, &Tour::followDocument);
  connect(&runner_, &JobRunner::jobsChanged, this, &Tour::changed);
  connect(&window.view(), &render::SceneView::fieldPathChanged, this, &Tour::changed);
  connect(&window.view(), &render::SceneView::atomClicked, this, [this](std::int32_t atom) {
    if (!lesson().picksAtoms || atom < 0) return;
    workspace_.presenter.select({});
    pickedAtom_ = atom;
    replay();
  });
  setUp();
}

Tour::~Tour() = default;

void Tour::goTo(Place place) {
  if (place.step != place_.step) sampleBorrowed_ = false;
  place_ = place;
  if (atEndOfStep()) readSteps_.insert(place.step);
  setUp();
}

void Tour::next() {
  if (asking()) return answer(-1);
  if (atEnd()) return;
  goTo(atEndOfStep() ? Place{Script::kMenu, 0} : Place{place_.step, place_.page + 1});
}

void Tour::back() {
  if (place_.page > 0) return goTo({place_.step, place_.page - 1});
  if (place_.step == Script::kRoute) return;
  const int step = atEnd() ? Script::kRoute : Script::kMenu;
  goTo({step, static_cast<int>(script_.steps[step].pages.size()) - 1});
}

void Tour::answer(int choice) {
  choice_ = choice;
  replay();
}

void Tour::replay() {
  runner_.cancel(kStudyLane);
  studied_.reset();
  followDocument();
}

void Tour::setOnOwnFile(bool own) {
  onOwnFile_ = own;
  sampleBorrowed_ = false;
  setUp();
}

void Tour::borrowSample() {
  sampleBorrowed_ = true;
  setUp();
}

void Tour::point(const QString& term) {
  if (std::exchange(pointed_, term) != term) showPicture();
}

void Tour::pin(const QString& term) {
  pinned_ = term == pinned_ ? QString() : term;
  showPicture();
}

QString Tour::ownFileName() const {
  const auto& openFile = work_.source.openFile;
  if (!borrowed_.isBorrowed() || !openFile || !work_.frame || isExample(openFile->path())) return {};
  return QFileInfo(qs(openFile->path())).fileName();
}

bool Tour::showsOwnFile() const {
  return onOwnFile_ && !sampleBorrowed_ && !lesson().exampleOnly && !ownFileName().isEmpty();
}

Facts Tour::facts() const {
  Facts all = lesson().run != nullptr ? pageContent_.facts : factsOfWork(workspace_);
  all.setFlag("sample", !showsOwnFile());
  all.setFlag("interop", window_.view().fieldPath().kind == render::FieldPath::Kind::Interop);
  all.set("axis", QChar(axisName(workspace_.document.shown().axis)));
  all.set("failure", asSentence(failure_));
  all.count("mostAtoms", kMostTourAtoms);
  all.count("mostVoxels", kMostTourVoxels);
  return all;
}

bool Tour::idle() const {
  if (lesson().run == nullptr) return workspace_.idle();
  return (studied_ || obstacle_ != nullptr) && !runner_.busy() && !layer_->moving() && workspace_.idle();
}

void Tour::followDocument() {
  if (lesson().run == nullptr) return emit changed();
  if (awaitsWindow_ && borrowed_.canBorrow()) return setUp();
  if (!isSetUp_) return;
  const Document& document = workspace_.document;
  if (document.failure() && !document.solvingRows()) {
    runner_.cancel(kStudyLane);
    studied_.reset();
    const QString failure = qs(document.failure()->text);
    if (obstacle_ == nullptr || failure != failure_) obstruct("failed", failure);
    return;
  }
  const bool networkOnly = lesson().networkOnly;
  const Inputs inputs{document.structure(), networkOnly ? nullptr : document.solution(),
                      lesson().allFrames ? document.frameRows().size() : 0};
  // A single frame has no rows of frames.
  const bool awaitsFrames = lesson().allFrames && document.frameCount() != inputs.frames && document.frameCount() != 1;
  const bool awaitsSolve = !networkOnly && !(inputs.solution && !inputs.solution->preview && document.rowsComplete());
  if (awaitsFrames || awaitsSolve) {
    if (std::exchange(studied_, std::nullopt)) {
      stale_ = true;
      runner_.cancel(kStudyLane);
      showPicture();
    }
    return;
  }
  // Until a page's first lesson, the structure may still be that of the page before.
  const bool drawn =
      inputs.structure && !inputs.structure->preview && workspace_.presenter.parts().structure == inputs.structure;
  if (inputs == studied_ || !drawn || !(workspace_.presenter.settled() || (networkOnly && studied_))) return;
  studied_ = inputs;
  startStudy();
}

void Tour::startStudy() {
  const Document& document = workspace_.document;
  if (studied_->structure->positions.empty() && !studied_->structure->pores) return obstruct("noAtoms");
  const Subject subject{document.backend(),
                        studied_->structure,
                        studied_->solution,
                        workspace_.presenter.parts().geometry,
                        document.rows(),
                        document.solvedSettings(),
                        document.shown(),
                        choice_.has_value(),
                        pickedAtom_,
                        tempo_,
                        lesson().allFrames ? document.frameRows() : std::vector<Row>()};
  const auto job = [this, subject, run = lesson().run](const JobContext& context) {
    const auto post = [&](const PageContent& pageContent) {
      context.post([this, pageContent] { present(pageContent); });
    };
    try {
      Study study(subject, context, post);
      run(study);
      post(study);
    } catch (const Obstacle& obstacle) {
      context.post([this, obstacle] { obstruct(obstacle.name); });
    }
  };
  runner_.replace(kStudyLane, job, [this](const QString& message) { obstruct("failed", message); });
}

void Tour::present(const PageContent& pageContent) {
  pageContent_ = pageContent;
  stale_ = false;
  obstacle_ = nullptr;
  const bool moves = std::exchange(camera_, pageContent.camera) != pageContent.camera;
  showPicture();
  if (moves) layer_->moveCamera(pageContent.camera);
}

void Tour::obstruct(const QString& name, const QString& failure) {
  pageContent_ = {};
  stale_ = false;
  obstacle_ = &*std::ranges::find(script_.obstacles, name, &Page::lesson);
  failure_ = failure;
  camera_.reset();
  showPicture();
  layer_->moveCamera(render::homeCamera(window_.view().scene()));
}

void Tour::showPicture() {
  // The view stays frozen until the page has something to show.
  if (camera_ || obstacle_ != nullptr) {
    Picture picture = stale_ ? Picture() : pageContent_.picture;
    if (const auto lit = pageContent_.lights.find(litTerm()); lit != pageContent_.lights.end() && !stale_) {
      if (lit->second.marks == Light::Marks::Alone) picture.marks.clear();
      picture = picture + lit->second.picture;
    }
    layer_->display(std::move(picture));
  }
  emit changed();
}

}  // namespace meander::tour
