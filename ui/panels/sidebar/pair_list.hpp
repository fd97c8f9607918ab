#pragma once

#include <QVBoxLayout>

#include "core/model/frame.hpp"
#include "core/model/settings.hpp"
#include "ui/panels/widgets/controls.hpp"

namespace meander {

/// Edits a list of values for pairs of types: a row for each, and a button that adds one.
class PairList : public QWidget {
 public:
  PairList(const QString& name, QString title, std::function<void(const std::vector<PairValue>&)> commit);

  /// A new pair gets `startValue`.
  void display(const std::vector<PairValue>& pairs, const std::vector<AtomType>& types, double startValue);

 private:
  struct PairRow {
    QWidget* widget;
    std::array<Choice*, 2> types;
    NumberField* value;
  };

  void appendRow();
  void addPair();
  void change(const std::function<void(std::vector<PairValue>&)>& how);

  QString title_;
  std::function<void(const std::vector<PairValue>&)> commit_;
  std::vector<PairValue> pairs_;
  std::vector<std::string> words_;  ///< What the types can be called.
  double startValue_ = 1;
  QVBoxLayout* layout_;
  std::vector<PairRow> rows_;
};

}  // namespace meander
