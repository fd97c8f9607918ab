#pragma once

#include "core/analysis/scans/scan.hpp"

namespace meander {

/// The rule that gives each value of a scan its label, and tells which labels conduct. With separate labels, none does.
class Segmentation {
 public:
  /// The scan outlives it. Throws ChoiceNeeded for an image of many values that the settings do not sort out.
  Segmentation(const Scan& scan, const Settings& settings);

  /// Of one of the scan's values.
  bool conducts(double value) const { return volume_.labels[labelOf(value)].conducts; }
  /// What conducts, and what is doubtful about that.
  const std::vector<Notice>& notices() const { return notices_; }
  Volume volume(const Progress& progress) const;

 private:
  enum class Rule {
    Threshold,  ///< 0 below it, else 1.
    Ranges,     ///< 1 within the chosen ranges, else 0.
    Listed,     ///< Each of `listed_` is a label, and any other values share the next.
  };

  /// Into the labels.
  std::uint8_t labelOf(double value) const;
  bool isChosen(double value) const;
  void makeLabels(const ScanSettings& settings);
  void chooseConductors(const Settings& settings);
  void explain(const Settings& settings);
  void warnOfAbsentLabels();

  const Scan& scan_;
  std::vector<LabelRange> chosen_;          ///< These two in the image's precision.
  std::vector<LabelValue> conductivities_;  ///< By rising label.
  Rule rule_ = Rule::Listed;
  double level_ = 0;
  std::vector<double> listed_;
  Volume volume_;  ///< Without voxels.
  std::vector<Notice> notices_;
};

}  // namespace meander
