#pragma once

#include "ui/panels/state/label_scheme.hpp"
#include "ui/panels/state/workspace.hpp"
#include "ui/panels/widgets/form.hpp"

namespace meander {

/// A line for each label of a volume: whether it conducts, its colour, name and share, and its conductivity.
class LabelList : public Form {
 public:
  explicit LabelList(Workspace& workspace);

  /// Call it before `refresh`.
  void setScheme(LabelScheme scheme) { scheme_ = std::move(scheme); }

 private:
  void addLine(QGridLayout& grid, std::size_t index);
  /// Null past the last.
  const ShownLabel* labelAt(std::size_t index) const;
  /// Where each label is analysed by itself, none counts as chosen.
  bool isChosen(const ShownLabel& label) const;
  QString shareText(double value) const;
  std::optional<double> givenConductivity(double value) const;

  void setConducts(std::size_t index, bool on);
  void setConductivity(std::size_t index, std::optional<double> conductivity);
  void editStyle(std::size_t index, const QString& what, const std::function<void(LabelStyle&)>& change);

  Workspace& workspace_;
  LabelScheme scheme_;
};

}  // namespace meander
