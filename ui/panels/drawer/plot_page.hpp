#pragma once

#include "ui/panels/drawer/page.hpp"
#include "ui/panels/widgets/form.hpp"
#include "ui/render/charts/plot_view.hpp"

namespace meander {

/// A plot, with its controls and its two exports beside it.
class PlotPage : public Page {
 public:
  /// `sideWidth` is in characters.
  PlotPage(Workspace& space, const QString& name, const QString& title, int sideWidth = 30);

 protected:
  /// The numbers behind the plot, as they are exported. Without rows while there are none.
  virtual Table table() const = 0;
  virtual render::Plot plotOf(const Table& numbers) const = 0;

  void refresh() override;
  /// A wrapped line of explanation among the controls.
  void addNote(const std::function<QString()>& text);
  /// "r (Å)", or "r" where the unit is unknown.
  QString withUnit(const QString& quantity) const;
  /// Empty where there is no such column.
  static std::vector<double> numbersOf(const Table& numbers, std::string_view column);

  render::PlotView& view;
  Form& form;

 private:
  QList<QWidget*> exports_;
};

}  // namespace meander
