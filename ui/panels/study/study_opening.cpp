// How samples come into a study.
#include <QFileInfo>

#include <algorithm>

#include "core/api/failure.hpp"
#include "core/io/input.hpp"
#include "ui/document/gathering.hpp"
#include "ui/panels/study/study.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

std::shared_ptr<Trajectory> trajectoryOf(const Project& sample, const Progress& progress) {
  const ReadSettings& read = sample.settings.read;
  return openInput(onlyInput(gatherInputs(sample.words(), read, progress)), read, progress);
}

/// From `preferred` on, around the end. It is `preferred` itself if none does.
std::size_t firstThatOpens(const std::vector<Project>& samples, std::size_t preferred, const Progress& progress) {
  for (std::size_t k = 0; k < samples.size() && samples.size() > 1; ++k) {
    const std::size_t place = (preferred + k) % samples.size();
    const auto open = [&] {
      try {
        const auto file = trajectoryOf(samples[place], progress);
        file->read(samples[place].frame, progress);
      } catch (const DetailsNeeded&) {
        return;  // The user is asked for them.
      }
    };
    if (localFailureOf(open).empty()) return place;
  }
  return preferred;
}

/// The samples of the projects among `words`, and then those of the other words.
std::vector<Project> samplesAmong(std::vector<std::string> words, const Settings& settings, const Progress& progress) {
  std::vector<Project> samples;
  for (const std::string& word : words) {
    if (isProjectFile(word)) std::ranges::move(loadStudy(word).samples, std::back_inserter(samples));
  }
  std::erase_if(words, isProjectFile);
  if (!words.empty()) std::ranges::move(gatherSamples(words, settings, progress), std::back_inserter(samples));
  return samples;
}

}  // namespace

void Study::open(const Opening& opening, const std::vector<std::string>& more) {
  const auto fail = [this, opening](const QString& message) { emit workspace.openFailed(opening, {message}); };
  if (more.empty() && isProjectFile(opening.path)) {
    StudyProject project;
    try {
      project = loadStudy(opening.path);
    } catch (const Error& error) {
      return fail(qs(error.what()));
    }
    return openFirst(opening, project, {});
  }
  if (const QFileInfo file(qs(opening.path)); more.empty() && file.exists() && !file.isDir())
    return workspace.open(opening);

  Settings settings;
  if (opening.adjust) opening.adjust(settings);
  std::vector<std::string> words{opening.path};
  words.insert(words.end(), more.begin(), more.end());
  const auto job = [this, opening, words, settings](const JobContext& context) {
    StudyProject project{samplesAmong(words, settings, context)};
    for (Project& sample : project.samples) {
      if (!opening.startFrame || project.samples.size() == 1) break;
      localFailureOf([&] { sample.frame = opening.startFrame(*trajectoryOf(sample, context), context); });
    }
    // A few numbered files that are one run get their table too.
    const bool isShortRun = project.samples.size() == 1 && words.size() > 1 && words.size() <= kFewFiles &&
                            onlyInput(gatherInputs(words, settings.read, context)).kind == Input::Kind::Series;
    project.view = studyViewToJson({.table = {.allFrames = isShortRun}});
    context.post([this, opening, project, isShortRun] {
      // The flags are in the samples' settings by now.
      Opening adjusted{.startFrame = opening.startFrame, .field = opening.field};
      if (project.samples.size() == 1 || !QFileInfo(qs(opening.path)).isFile()) adjusted.path = opening.path;
      if (project.samples.size() == 1 && project.samples.front().files.empty())
        adjusted.path = project.samples.front().dataFile;
      openFirst(adjusted, project, [this, isShortRun] {
        if (samples_.size() > 1 || isShortRun) emit gathered();
      });
    });
  };
  workspace.document.prepareToOpen(job, fail);
}

void Study::restore(const StudyProject& project, const std::string& projectPath, const std::function<void()>& then) {
  openFirst({}, project, [this, projectPath, then] {
    workspace.setProjectPath(projectPath);
    changed_ = true;
    then();
  });
}

void Study::openFirst(const Opening& opening, const StudyProject& project, const std::function<void()>& then) {
  StudyProject adjusted = project;
  for (Project& sample : adjusted.samples) {
    if (opening.adjust) opening.adjust(sample.settings);
  }
  const auto open = [this, opening, project, adjusted, then](std::size_t place) {
    Opening first = opening;
    first.sample = project.samples[place];
    if (first.path.empty()) first.path = first.sample->words().front();
    first.onReplace = [this, adjusted, place, then] {
      replaceBy(adjusted, place);
      whenOpened_ = [this, then, planned = adjusted.samples[place].settings.read] {
        // What the user had to say of the first file, such as its columns' names, is likely to hold for its like.
        capture();
        for (Sample& sample : samples_) {
          if (workspace.settings().read != planned && sample.saved.settings.read == planned)
            sample.saved.settings.read = withShownSettings(sample, false).read;
        }
        emit replaced();
        if (then) then();
      };
    };
    workspace.open(first);
  };
  if (project.samples.size() == 1) return open(0);
  workspace.document.prepareToOpen(
      [open, adjusted](const JobContext& context) {
        context.post(std::bind_front(open, firstThatOpens(adjusted.samples, adjusted.shown, context)));
      },
      [this](const QString& message) { emit workspace.failed(message); });
}

void Study::replaceBy(const StudyProject& project, std::size_t shown) {
  const StudyView view = studyViewFromJson(project.view);
  samples_.clear();
  insert(0, project.samples);
  shown_ = wanted_ = samples_[shown].id;
  beside_ = view.beside && *view.beside < samples_.size() && view.beside != shown ? samples_[*view.beside].id : 0;
  tableOptions_ = view.table;
  changed_ = false;
  undoName_.clear();
  undo_ = {};
}

void Study::followOpening() {
  drawn_ = false;
  if (const auto then = std::exchange(whenOpened_, std::nullopt)) return (*then)();
  // One file, which the workspace has opened by itself.
  replaceBy({{{.dataFile = workspace.document.path()}}}, 0);
  capture();
  emit replaced();
}

void Study::add(const std::vector<std::string>& words) {
  if (words.empty()) return;
  if (samples_.empty()) return open({words.front()}, {words.begin() + 1, words.end()});
  capture();
  const auto job = [this, words, known = project().samples](const JobContext& context) {
    std::vector<Project> found = samplesAmong(words, {}, context);
    const auto isKnown = [&known](const Project& sample) {
      const auto isSame = [&](const Project& other) {
        return QFileInfo(qs(other.dataFile)).absoluteFilePath() == QFileInfo(qs(sample.dataFile)).absoluteFilePath() &&
               other.files == sample.files;
      };
      return sample.view == Project().view && std::ranges::any_of(known, isSame);
    };
    std::erase_if(found, isKnown);
    context.post([this, found, first = firstThatOpens(found, 0, context)] {
      if (found.empty()) return emit workspace.announced(tr("The study holds that already"));
      // They join the study only if one of them opens.
      switchTo({0, found[first]}, [this, found, first] {
        const auto opened = found.begin() + static_cast<std::ptrdiff_t>(first);
        insert(placeOf(shown_), {found.begin(), opened});
        insert(placeOf(shown_) + 1, {opened + 1, found.end()});
        markChanged();
        if (found.size() > 1) emit gathered();
      });
    });
  };
  workspace.document.prepareToOpen(job, [this](const QString& message) { emit workspace.failed(message); });
}

void Study::split() {
  if (shown() == nullptr) return;
  capture();
  const auto job = [this, id = shown_, series = shown()->saved](const JobContext& context) {
    context.post([this, id, series, members = membersOf(series, context)] {
      if (members.size() < 2) return emit workspace.announced(tr("This sample is no series of files"));
      switchTo({0, members.front()}, [this, id, members] {
        // The new sample has come last. It takes the place of the series, with the other files behind it.
        const std::size_t place = std::min(placeOf(id), samples_.size() - 1);
        std::rotate(samples_.begin() + static_cast<std::ptrdiff_t>(place), samples_.end() - 1, samples_.end());
        insert(place + 1, {members.begin() + 1, members.end()});
        remove(id);
        tableOptions_.allFrames = false;
        emit workspace.announced(tr("Each of the %1 files is now a sample").arg(members.size()));
        emit gathered();
      });
    });
  };
  workspace.document.prepareToOpen(job, [this](const QString& message) { emit workspace.failed(message); });
}

}  // namespace meander
