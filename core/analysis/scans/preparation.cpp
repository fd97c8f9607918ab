#include "core/analysis/scans/preparation.hpp"

#include "core/analysis/scans/empty_margins.hpp"
#include "core/analysis/scans/segmentation.hpp"

namespace meander {

std::shared_ptr<const Scan> Preparation::scan(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                              const Progress& progress) {
  if (scan_ && scan_->matches(*frame, settings)) return scan_;
  prepared_.reset();
  scan_.reset();
  if (frame->image) scan_ = std::make_shared<const Scan>(frame, settings, progress);
  return scan_;
}

std::shared_ptr<const Frame> Preparation::prepared(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                                   const Progress& progress) {
  if (!scan(frame, settings, progress)) return frame;
  if (prepared_ && settings_ == settings.scan && labels_ == settings.read.labels) return prepared_;
  prepared_.reset();

  const Segmentation segmentation(*scan_, settings);
  Frame result = *frame;
  result.cell = scan_->cell();
  result.volume = std::make_shared<const Volume>(segmentation.volume(progress));
  for (const auto& notices : {scan_->notices(), segmentation.notices(), noticeEmptyMargins(*scan_, *result.volume)})
    result.notices.insert(result.notices.end(), notices.begin(), notices.end());
  settings_ = settings.scan;
  labels_ = settings.read.labels;
  return prepared_ = std::make_shared<const Frame>(std::move(result));
}

}  // namespace meander
