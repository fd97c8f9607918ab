#pragma once

#include <set>

#include "ui/tour/borrowed_window.hpp"
#include "ui/tour/lesson.hpp"
#include "ui/tour/script.hpp"
#include "ui/tour/spotlight.hpp"
#include "ui/tour/view_layer.hpp"

namespace meander::tour {

struct Place {
  int step = 0;
  int page = 0;

  auto operator<=>(const Place&) const = default;
};

/// One visit of the tour: where the user is, and what is shown there. It sets the window for each page, and runs that
/// page's lesson again whenever the results in the window change.
class Tour : public QObject {
  Q_OBJECT

 public:
  /// `borrowed` outlives this. It is borrowed or handed back as each page needs.
  Tour(MainWindow& window, BorrowedWindow& borrowed, bool onOwnFile, double tempo);
  ~Tour() override;

  void goTo(Place place);
  /// First shows the answer to a question that is still open. The route and each chapter lead to the list of chapters,
  /// which is the end.
  void next();
  void back();
  /// -1 asks for the answer without a guess.
  void answer(int choice);
  void replay();
  void setOnOwnFile(bool own);
  /// Shows the sample in place of the user's file until the step changes.
  void borrowSample();
  /// A term is lit while it is pointed at, else while it is pinned. Pinning it again lets it go.
  void point(const QString& term);
  void pin(const QString& term);

  const Script& script() const { return script_; }
  Place place() const { return place_; }
  const Page& page() const { return script_.steps[place_.step].pages[place_.page]; }
  bool atEnd() const { return place_.step == Script::kMenu; }
  bool atEndOfStep() const { return place_.page + 1 == std::ssize(script_.steps[place_.step].pages); }
  /// Whether the step's last page has been visited.
  bool hasRead(int step) const { return readSteps_.contains(step); }
  /// Empty where the user has no file of their own open.
  QString ownFileName() const;
  /// False also on a page that shows a sample in place of the chosen file.
  bool showsOwnFile() const;
  /// Why this page cannot be shown, or null.
  const Page* obstacle() const { return obstacle_; }
  std::optional<int> choice() const { return choice_; }
  bool asking() const { return obstacle_ == nullptr && page().asks() && !choice(); }
  const PageContent& pageContent() const { return pageContent_; }
  /// The lesson's, and those of the window.
  Facts facts() const;
  /// True while the numbers belong to settings that have since changed.
  bool stale() const { return stale_; }
  QString litTerm() const { return pointed_.isEmpty() ? pinned_ : pointed_; }
  const QString& pinnedTerm() const { return pinned_; }
  /// The page has been shown to its end, and nothing moves.
  bool idle() const;
  QWidget* spotlitControl() const { return spotlight_->target(); }

 signals:
  void changed();

 private:
  /// What a lesson last ran on.
  struct Inputs {
    std::shared_ptr<const StructureData> structure;
    std::shared_ptr<const SolutionData> solution;
    std::size_t frames = 0;

    bool operator==(const Inputs&) const = default;
  };

  const Lesson& lesson() const { return lessonNamed(page().lesson); }
  // tour_setup.cpp
  void setUp();
  void setUpLesson();
  void showUsersWork();
  Document::Source sourceOfPage();
  void setUpDocument(const Document::Source& source, const ViewOptions& viewOptions);
  void setUpWindow();
  // tour.cpp
  void followDocument();
  void startStudy();
  void present(const PageContent& pageContent);
  void obstruct(const QString& name, const QString& failure = {});
  void showPicture();

  MainWindow& window_;
  Workspace& workspace_;
  BorrowedWindow& borrowed_;
  const BorrowedWindow::Work& work_;
  const Script script_ = loadScript();
  const double tempo_;
  std::map<Example, std::shared_ptr<OpenFile>> examples_;
  std::unique_ptr<ViewLayer> layer_;
  std::unique_ptr<Spotlight> spotlight_;

  Place place_;
  std::set<int> readSteps_;
  bool onOwnFile_;
  bool sampleBorrowed_ = false;
  std::optional<int> choice_;
  std::int32_t pickedAtom_ = -1;
  QString pointed_;
  QString pinned_;

  bool awaitsWindow_ = false;  ///< The page is set up once the user's file has opened.
  bool isSetUp_ = false;       ///< False where the page failed before anything could be put in the window.
  std::optional<Inputs> studied_;
  PageContent pageContent_;
  std::optional<render::Camera> camera_;  ///< The last that the page asked for.
  bool stale_ = false;
  const Page* obstacle_ = nullptr;
  QString failure_;
  JobRunner runner_;
};

/// The tour animates no larger file.
inline constexpr std::size_t kMostTourAtoms = 1'000'000;
inline constexpr std::size_t kMostTourVoxels = 20'000'000;

}  // namespace meander::tour
