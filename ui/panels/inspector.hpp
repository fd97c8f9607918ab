#pragma once

#include <QFrame>
#include <QLabel>

#include "ui/panels/state/workspace.hpp"

namespace meander {

/// A card over the view with the selected atom's values and neighbours, a voxel's values, or the distance between
/// two atoms. Hidden while none or more are selected.
class Inspector : public QFrame {
 public:
  Inspector(Workspace& workspace, QWidget* parent);

 private:
  void refresh();
  void showAtom(const SceneParts& parts);
  void showDistance(const StructureData& structure, std::int32_t first, std::int32_t second);
  void showVoxel(const SceneParts& parts);
  void display(const QString& title, const QList<std::pair<QString, QString>>& lines);
  void findNeighbours(const std::shared_ptr<const StructureData>& structure);
  void showNeighbours(const StructureData& structure, const std::vector<Neighbour>& neighbours);

  Workspace& workspace_;
  std::int32_t node_ = -1;
  std::weak_ptr<const StructureData> structure_;
  QLabel* title_;
  QLabel* names_;
  QLabel* values_;
  QLabel* neighbourTitle_;
  QLabel* neighbours_;
  QLabel* hint_;
};

}  // namespace meander
