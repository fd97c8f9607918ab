#pragma once

#include "core/analysis/atoms/atom_solution.hpp"
#include "ui/document/results.hpp"
#include "ui/tour/page_content.hpp"

namespace meander::tour {

/// What the window holds when a lesson starts on it. Immutable.
struct Subject {
  std::shared_ptr<Backend> backend;
  std::shared_ptr<const StructureData> structure;
  std::shared_ptr<const SolutionData> solution;  ///< Null for a lesson on the network alone.
  std::shared_ptr<const render::Geometry> geometry;
  std::vector<Row> rows;
  Settings settings;
  Case shown;
  bool answered = false;
  std::int32_t pickedAtom = -1;
  double tempo = 1;            ///< Animations run this many times faster.
  std::vector<Row> frameRows;  ///< The shown case of each frame, for a lesson that asks for them.
};

/// Thrown where the subject cannot show a page. It names a paragraph of resources/tour/obstacles.md.
struct Obstacle {
  const char* name;
};

/// One run of a lesson on the tour's worker thread: it reads the subject, computes on the window's back end, and fills
/// in its page. Calls throw Obstacle, Error or Cancelled.
class Study : public Subject, public PageContent {
 public:
  Study(Subject subject, const Progress& progress, std::function<void(const PageContent&)> present);

  const Progress& progress() const { return progress_; }
  const Cell& cell() const { return structure->cell; }
  std::size_t atomCount() const { return structure->positions.size(); }
  /// Complete, with what needs other solves.
  const Row& row(Case which) const;
  const Row& row() const { return row(shown); }
  const std::vector<float>& field(Field which) const { return solution->fields.at(which).values; }
  /// The nodes that have this role in the shown solve.
  std::vector<std::uint8_t> withRole(Role role) const;

  /// The window's stages belong to its own thread, so these are the same computed again.
  const std::shared_ptr<const Structure>& network();
  const AtomSolution& solved();
  /// The shown case, not yet solved.
  std::unique_ptr<Problem> pose();

  static void require(bool condition, const char* obstacle);
  void requireElectrodes() const;
  void requirePath() const;

  /// Shows the page as it is now, for that long.
  void hold(double seconds);
  /// Shows what `draw` makes of the page as its argument runs from 0 to 1.
  void play(double seconds, const std::function<void(double share)>& draw);

  static constexpr double kFrameSeconds = 1.0 / 30;

 private:
  const Progress& progress_;
  std::function<void(const PageContent&)> present_;
  std::shared_ptr<const Structure> network_;
  std::unique_ptr<AtomSolution> solved_;
};

/// The seconds that `work` takes.
double timed(const std::function<void()>& work);

}  // namespace meander::tour
