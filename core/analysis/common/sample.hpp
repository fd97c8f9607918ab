#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "core/analysis/scans/crop.hpp"
#include "core/model/frame.hpp"
#include "core/model/settings.hpp"

namespace meander {

/// The atoms of a frame that take part, called nodes, and the cell that they are analysed in. Immutable.
class Sample {
 public:
  /// Throws InputError for a condition on a column that the frame lacks, UsageError for one that cannot be parsed.
  Sample(std::shared_ptr<const Frame> frame, const SampleSettings& settings);

  const Frame& frame() const { return *frame_; }
  /// The user's cell, else the file's, else the bounding box. Faces that the atoms place lie half a layer outside.
  const Cell& cell() const { return cell_; }
  /// That cell before any crop.
  const Cell& wholeCell() const { return crop_ ? crop_->whole() : cell_; }
  /// True if the file fixes both faces along that axis: it is not periodic, shrink-wrapped, cropped or overridden.
  bool hasFixedFaces(int axis) const;
  const std::vector<Notice>& notices() const { return notices_; }

  std::size_t nodeCount() const { return selectsAll_ ? frame_->atomCount() : atoms_.size(); }
  /// A node's index in the frame. Rises with `node`.
  std::size_t atomOf(std::size_t node) const { return selectsAll_ ? node : static_cast<std::size_t>(atoms_[node]); }

  /// Per node, as in the frame unless a crop has moved them.
  std::span<const Vec3> positions() const { return selectsAll_ ? frame_->positions : positions_; }
  std::span<const std::int32_t> types() const { return selectsAll_ ? frame_->types : types_; }
  std::span<const double> radii() const { return selectsAll_ ? frame_->radii : radii_; }
  /// The nodes of each type of the frame.
  std::vector<std::size_t> typeCounts() const;
  /// The file's bonds between nodes.
  std::vector<std::array<std::int32_t, 2>> bonds() const;
  /// Empty, or one for each of those.
  std::vector<double> bondConductances() const;

  /// True for ten or more nodes at one z, unless the user has said what is periodic.
  bool mayBeFlat() const { return mayBeFlat_; }

  /// The same atoms in a cell whose origin is moved by `offset`.
  Sample withOriginMoved(const Vec3& offset) const;
  /// The nodes of some types, with a flag for each type of the frame.
  Sample withTypes(const std::vector<bool>& kept) const;
  /// The nodes in a box of this cell, moved into it along the axes that it cuts. With a `margin`, also those around it,
  /// whose spheres may reach in; an atom can then be several nodes.
  Sample cropped(const AtomCrop& crop, double margin = 0) const;

 private:
  /// Without nodes.
  Sample(const Cell& cell, std::shared_ptr<const Frame> frame)
      : frame_(std::move(frame)), cell_(cell), selectsAll_(false) {}
  void addNode(std::size_t atom, const Vec3& position);
  bool isSevered(const std::array<std::int32_t, 2>& bond) const;

  std::shared_ptr<const Frame> frame_;
  Cell cell_;
  std::vector<Notice> notices_;
  std::optional<AtomCrop> crop_;
  bool selectsAll_ = true;
  bool mayBeFlat_ = false;
  std::vector<std::int32_t> atoms_;
  std::vector<Vec3> positions_;
  std::vector<std::int32_t> types_;
  std::vector<double> radii_;
  std::map<std::int32_t, std::int32_t> repeated_;  ///< From an atom that is left out to the one on the same site.
};

}  // namespace meander
