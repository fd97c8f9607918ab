// How the tour sets the window for a page.
#include "ui/panels/drawer/drawer.hpp"
#include "ui/panels/sidebar/sidebar.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/tour/tour.hpp"

namespace meander::tour {
namespace {

/// In a narrower window the sidebar makes way for the view, unless the page points at it.
constexpr int kWidthForSidebar = 1700;

/// Solves one case alone, and puts atoms on a coarse grid unless the user has chosen one. A null `frame` stands for the
/// packing.
void keepPoresQuick(FrameRequest& request, const Frame* frame) {
  constexpr double kVoxelsAcross = 45;
  constexpr double kPackingVoxel = 0.2;
  Settings& settings = request.settings;
  settings.axis = settings.axis.value_or(request.shown.axis);
  settings.boundary = request.shown.boundary;
  if (frame == nullptr) {
    settings.pores.voxel = kPackingVoxel;
  } else if (!settings.pores.voxel && frame->atomCount() > 0) {
    const Triple<Vec3> edges = (frame->cell ? *frame->cell : boundingCell(frame->positions)).vectors;
    settings.pores.voxel =
        numberText(std::max({norm(edges.x), norm(edges.y), norm(edges.z)}) / kVoxelsAcross, 2).toDouble();
  }
}

}  // namespace

void Tour::setUp() {
  runner_.cancelAll();
  if (borrowed_.canBorrow()) layer_->freeze();
  pageContent_ = {};
  studied_.reset();
  camera_.reset();
  choice_.reset();
  pickedAtom_ = -1;
  pointed_ = pinned_ = QString();
  obstacle_ = nullptr;
  stale_ = isSetUp_ = false;
  awaitsWindow_ = lesson().run != nullptr && !borrowed_.canBorrow();
  if (lesson().run == nullptr) {
    showUsersWork();
  } else if (!awaitsWindow_) {
    borrowed_.borrow();
    setUpLesson();
  }
  emit changed();
}

void Tour::showUsersWork() {
  if (borrowed_.isBorrowed()) {
    const auto& openFile = work_.source.openFile;
    const bool hasOwnFile = openFile && openFile->path() != examplePath(Example::StretchedGold);
    borrowed_.handBack();
    // Until the user opens a file, the route keeps its sample and its τ. The program itself starts on another.
    const bool isUntouched =
        window_.study().samples().size() <= 1 && !window_.study().hasUnsavedWork() && workspace_.projectPath().empty();
    if (!hasOwnFile && isUntouched) window_.openSample({}, Example::Gold);
  }
  layer_->display({});
  spotlight_->aimAt(findControl(window_, lesson().control));
}

void Tour::setUpLesson() {
  const bool isImage = showsOwnFile() && work_.frame->isVolume();
  const bool isLarge = showsOwnFile() && (isImage ? work_.frame->image->size() > kMostTourVoxels
                                                  : work_.frame->atomCount() > kMostTourAtoms);
  if (isLarge || (isImage && lesson().phase == Phase::Atoms)) {
    setUpDocument(work_.source, work_.viewOptions);
    obstruct(isLarge ? "tooLarge" : "noAtoms");
  } else {
    try {
      setUpDocument(sourceOfPage(), lesson().viewOptions);
      isSetUp_ = true;
    } catch (const Error& error) {
      obstruct("failed", qs(error.what()));
    }
  }
  workspace_.document.setSolvesAllFrames(isSetUp_ && lesson().allFrames);
  setUpWindow();
}

Document::Source Tour::sourceOfPage() {
  const auto example = [this](Example which) {
    if (!examples_.contains(which)) {
      examples_[which] = std::make_shared<OpenFile>(workspace_.document.backends(), builtInSample(which));
    }
    return examples_.at(which);
  };
  Document::Source source = showsOwnFile() ? work_.source : Document::Source{example(lesson().example)};
  FrameRequest& request = source.request;
  if (!showsOwnFile()) {
    adjustForExample(lesson().example, request.settings);
    request.settings.bulkFile = example(Example::Crystal)->path();
  }
  if (!lesson().refersToDense) request.settings.bulkFile.clear();
  if (lesson().firstFrame) request.frame = 0;
  request.settings.phase = lesson().phase;
  request.settings.boundary.reset();
  // The lessons explain slabs, and a packing would have walls.
  if (showsOwnFile() && (request.settings.electrodes.kind || (work_.frame && !work_.frame->radii.empty())))
    request.settings.electrodes.kind = ElectrodeKind::Slabs;
  request.shown.boundary = lesson().boundary;
  if (lesson().allFrames) {
    request.settings.axis = request.shown.axis;
    request.settings.boundary = request.shown.boundary;
  }
  if (lesson().phase == Phase::Pores) keepPoresQuick(request, showsOwnFile() ? work_.frame.get() : nullptr);
  return source;
}

void Tour::setUpDocument(const Document::Source& source, const ViewOptions& viewOptions) {
  Document& document = workspace_.document;
  const auto setViewOptions = [&] {
    workspace_.editor.editViewOptions({}, [&](ViewOptions& next) { next = viewOptions; });
  };
  document.setSolverDelay({});
  document.setPaused(false);
  workspace_.presenter.select({});
  // Work that was cancelled starts again only with a new beginning.
  const bool stopped = !document.rowsComplete() && !document.solvingRows();
  if (document.source().openFile != source.openFile || stopped) return document.adopt(source, setViewOptions);
  document.setSettings(source.request.settings);
  document.setFrame(source.request.frame);
  document.setShown(source.request.shown);
  setViewOptions();
}

void Tour::setUpWindow() {
  QWidget* control = isSetUp_ ? findControl(window_, lesson().control) : nullptr;
  const QString drawerPage = isSetUp_ ? lesson().drawerPage : QString();
  window_.sidebar().setVisible(window_.width() >= kWidthForSidebar || window_.sidebar().isAncestorOf(control));
  window_.drawer().setPage(drawerPage);
  window_.drawer().setOpen(!drawerPage.isEmpty());
  for (auto* header : sectionHeaders(window_)) header->setChecked(false);
  spotlight_->aimAt(control);
}

}  // namespace meander::tour
