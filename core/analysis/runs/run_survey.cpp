#include "core/analysis/runs/run_survey.hpp"

#include "core/analysis/common/wording.hpp"
#include "core/analysis/runs/run_clock.hpp"
#include "core/analysis/runs/unwrapper.hpp"
#include "core/analysis/scans/surroundings.hpp"
#include "core/model/plural.hpp"

namespace meander {
namespace {

/// With that many, the sampling error of a mean squared displacement is under 0.6%.
constexpr std::size_t kMostFollowed = 65'536;
constexpr std::size_t kMostOfHost = 4096;
constexpr auto kAboutRun = Notice::Topic::Run;

/// The frame's atoms that are nodes of the sample, or those that are not.
std::vector<std::size_t> atomsOf(const Sample& sample, bool selected) {
  std::vector<bool> isNode(sample.frame().atomCount());
  for (std::size_t node = 0; node < sample.nodeCount(); ++node) isNode[sample.atomOf(node)] = true;
  std::vector<std::size_t> atoms;
  for (std::size_t atom = 0; atom < isNode.size(); ++atom) {
    if (isNode[atom] == selected) atoms.push_back(atom);
  }
  return atoms;
}

/// One frame's atoms before and after the crop.
struct Selection {
  std::shared_ptr<const Sample> whole;
  std::shared_ptr<const Sample> cropped;

  Selection(std::shared_ptr<const Frame> frame, const Settings& settings)
      : whole(std::make_shared<const Sample>(std::move(frame), settings.sample)),
        cropped(croppedSample(whole, settings.scan.crop)) {}
};

class Surveyor {
 public:
  Surveyor(const Selection& first, const Settings& settings, std::string_view format, std::size_t frames)
      : expectedFrames_(frames),
        clock_(first.whole->frame(), format, settings.run.frameTime),
        mobile_(*first.whole, atomsOf(*first.cropped, true), kMostFollowed),
        host_(*first.whole, atomsOf(*first.whole, false), kMostOfHost),
        average_(first.whole->cell(), frames) {
    const Frame& frame = first.whole->frame();
    if (first.cropped->nodeCount() == 0)
      throw InputError(fmt::format("{}, frame {}: there are no atoms{} to follow", frame.file, frame.index,
                                   describeSelection(settings.sample)));
    survey_.heading = {
        .file = frame.file, .index = frame.index, .timestep = frame.timestep, .lengthUnit = frame.lengthUnit};
    survey_.notices = first.cropped->notices();
    const double density = static_cast<double>(frame.atomCount()) / first.whole->cell().volume();
    survey_.spacing =
        first.whole->mayBeFlat() ? 1 / std::sqrt(density * first.whole->cell().thickness(2)) : 1 / std::cbrt(density);
    if (settings.phase == Phase::Density) survey_.visits.emplace(*first.cropped, survey_.spacing);
    if (first.cropped->nodeCount() > kMostFollowed) {
      survey_.notices.push_back(Notice::info(
          kAboutRun, fmt::format("Displacements are those of an even sample of {} atoms.", kMostFollowed)));
    }
    record(first, 0);
  }

  void add(const Selection& next) {
    mobile_.follow(*next.whole);
    host_.follow(*next.whole);
    record(next, clock_.tickOf(next.whole->frame()));
  }

  std::size_t frames() const { return survey_.frames; }

  RunSurvey finish() && {
    survey_.atoms /= static_cast<double>(survey_.frames);
    survey_.displacements = average_.result(clock_.elapsedTicks(), clock_.tickLength(), clock_.unit());
    if (!mobile_.isReliable()) {
      survey_.displacements.isUnwrapped = false;
      survey_.displacements.diffusivities = {};
    }
    if (!clock_.isEven()) {
      warn(survey_.notices, kAboutRun, "The frames are unevenly spaced in time, so the displacements leave some out.");
    }
    if (greatestDrift_ > 0.01 * survey_.spacing) {
      survey_.notices.push_back(Notice::info(
          kAboutRun,
          fmt::format("The other atoms drift as a whole, by up to {:.3g}, so positions are taken relative to them.",
                      greatestDrift_)));
    }
    return std::move(survey_);
  }

 private:
  void record(const Selection& selection, std::optional<std::int64_t> tick) {
    const Vec3 drift = host_.isReliable() ? commonDrift(host_.displacements()) : Vec3{};
    greatestDrift_ = std::max(greatestDrift_, norm(drift));
    std::vector<Vec3> displacements = mobile_.displacements();
    for (Vec3& displacement : displacements) displacement = displacement - drift;
    average_.add(tick, std::move(displacements));
    if (survey_.visits) survey_.visits->add(*selection.cropped, drift, survey_.frames < expectedFrames_ / 2 ? 0 : 1);
    survey_.atoms += static_cast<double>(selection.cropped->nodeCount());
    ++survey_.frames;
  }

  std::size_t expectedFrames_;
  RunClock clock_;
  Unwrapper mobile_;
  Unwrapper host_;
  DisplacementAverage average_;
  double greatestDrift_ = 0;
  RunSurvey survey_;
};

}  // namespace

RunSurvey surveyRun(Trajectory& trajectory, const Settings& settings, const Progress& progress) {
  const std::size_t count = trajectory.frameCount(progress);
  // A frame's own share of the reading would make the bar run back and forth.
  const Progress reading{progress.stop};
  std::optional<Surveyor> surveyor;
  std::string firstFailure;
  for (std::size_t index = 0; index < count; ++index) {
    progress.report("Following the atoms", static_cast<double>(index) / static_cast<double>(count));
    std::shared_ptr<const Frame> frame;
    try {
      frame = trajectory.read(index, reading);
    } catch (const InputError& error) {
      if (firstFailure.empty()) firstFailure = error.what();
      continue;
    }
    if (frame->isVolume()) throw InputError(fmt::format("{} is a volume, and has no atoms to follow", frame->file));
    const Selection selection(std::move(frame), settings);
    if (surveyor) {
      surveyor->add(selection);
    } else {
      surveyor.emplace(selection, settings, trajectory.format(), count - index);
    }
  }
  const std::size_t usable = surveyor ? surveyor->frames() : 0;
  if (usable < 2 && !firstFailure.empty()) throw InputError(firstFailure);
  if (usable < 2) throw tooFewFrames(trajectory.path());
  RunSurvey survey = std::move(*surveyor).finish();
  if (usable < count) {
    warn(survey.notices, kAboutRun, "The run is taken without {}: {}.",
         counted(static_cast<std::int64_t>(count - usable), "damaged frame"), firstFailure);
  }
  return survey;
}

InputError tooFewFrames(const std::string& file) {
  return InputError(
      fmt::format("{}: a density or a displacement is measured over a run, and needs at least two frames", file));
}

Notice describeDiffusivity(const RunSurvey& survey, int axis) {
  const Displacements& moved = survey.displacements;
  if (!moved.isUnwrapped) {
    return Notice::warning(
        kAboutRun,
        "Atoms move too far from frame to frame to be followed across the cell's faces, so their displacements are "
        "unknown. Save frames more often, or with image flags.");
  }
  const auto& fit = moved.diffusivities[axis];
  if (!fit) {
    return Notice::info(kAboutRun, fmt::format("Along {} the mean squared displacement does not become linear in time "
                                               "within this run, so there is no diffusivity.",
                                               axisName(axis)));
  }
  const std::string& length = survey.heading.lengthUnit;
  return Notice::info(
      kAboutRun, fmt::format("Along {} the diffusivity is {:.4g} ± {:.2g} {}²/{}, from lags of {:.4g} to {:.4g}.",
                             axisName(axis), fit->value, fit->error, length.empty() ? "length" : length, moved.timeUnit,
                             fit->times[0], fit->times[1]));
}

std::vector<Notice> displacementFindings(const RunSurvey& survey) {
  std::vector<Notice> findings;
  std::ranges::copy_if(survey.notices, std::back_inserter(findings),
                       [](const Notice& notice) { return notice.topic == kAboutRun; });
  for (int axis = 0; axis < (survey.displacements.isUnwrapped ? 3 : 1); ++axis)
    findings.push_back(describeDiffusivity(survey, axis));
  return findings;
}

}  // namespace meander
