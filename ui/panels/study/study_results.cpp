#include "ui/panels/study/study_results.hpp"

#include <algorithm>

#include "core/analysis/checks/grid_check.hpp"
#include "core/output/output_file.hpp"
#include "core/output/rows.hpp"
#include "core/output/text.hpp"
#include "ui/document/checks_json.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

/// What a job keeps when more urgent work interrupts it.
struct SampleJobState {
  std::shared_ptr<OpenFile> file;
  std::size_t nextFrame = 0;
  FileStamp stamp;  ///< Of the files that the frames before it came from.
};

/// The density is of the whole run, and has one set of rows.
std::optional<std::size_t> tabledFrame(const Project& sample, const TableOptions& options) {
  return options.allFrames && sample.settings.phase != Phase::Density ? std::nullopt : std::optional(sample.frame);
}

}  // namespace

StudyResults::StudyResults(Study& study) : study_(study), document_(study.workspace.document) {
  connect(&study.workspace, &Workspace::changed, this, &StudyResults::update);
  connect(&document_, &Document::cancelled, this, [this] {
    running_ = 0;
    stopped_ = completeCount() < study_.samples().size();
    tell();
  });
}

void StudyResults::setWanted(bool wanted) {
  wanted_ = wanted;
  resume();
}

void StudyResults::forget() {
  stop();
  results_.clear();
  resume();
}

void StudyResults::resume() {
  stopped_ = false;
  withdrawOutdated();
  tell();
}

void StudyResults::stop() {
  if (std::exchange(running_, 0) != 0) document_.cancelBackground();
}

void StudyResults::tell() {
  ++revision_;
  study_.workspace.tellPanels();
}

const StudyResults::OfSample* StudyResults::of(const Study::Sample& sample) const {
  const auto found = results_.find(sample.id);
  return found != results_.end() ? &found->second : nullptr;
}

std::size_t StudyResults::completeCount() const {
  return std::ranges::count_if(results_, [](const auto& entry) { return entry.second.complete; });
}

bool StudyResults::withdrawOutdated() {
  const auto isOutdated = [this](const auto& entry) {
    const Study::Sample* sample = study_.find(entry.first);
    return sample == nullptr || sample->saved.settings != entry.second.settings ||
           tabledFrame(sample->saved, study_.tableOptions()) != entry.second.frame;
  };
  bool withdrawn = std::erase_if(results_, isOutdated) > 0;

  if (study_.ownsWorkspace() && study_.shown() != nullptr)
    withdrawn = withdrawChanged(study_.shown()->id, document_.source().openFile->stamp()) || withdrawn;
  if (!results_.contains(running_)) stop();
  return withdrawn;
}

void StudyResults::noteFiles(int id, const FileStamp& stamp) {
  if (withdrawChanged(id, stamp)) resume();
}

bool StudyResults::withdrawChanged(int id, const FileStamp& stamp) {
  const auto found = results_.find(id);
  if (found == results_.end() || found->second.stamp == stamp) return false;
  OfSample& known = found->second;
  if (known.framesDone == 0 && !known.complete) return false;
  if (running_ == id) stop();
  // The last of the frames may have been caught while it was being written.
  const bool grew = !known.frame && known.framesDone > 0 && stamp.continues(known.stamp);
  const std::size_t kept = grew ? known.framesDone - 1 : 0;
  std::erase_if(known.rows, [kept](const Row& row) { return row.frame >= kept; });
  known.failures.erase(known.failures.lower_bound(kept), known.failures.end());
  known.framesDone = kept;
  known.stamp = stamp;
  known.complete = false;
  return true;
}

void StudyResults::update() {
  if (withdrawOutdated()) {
    stopped_ = false;
    ++revision_;
  }
  if (!wanted_ || !study_.ownsWorkspace() || document_.dragging()) return stop();
  if (running_ != 0 || stopped_ || document_.opening() || study_.shown() == nullptr) return;
  const auto isDue = [this](const Study::Sample& sample) { return of(sample) == nullptr || !of(sample)->complete; };
  const auto next = std::ranges::find_if(study_.samples(), isDue);
  if (next != study_.samples().end()) start(isDue(*study_.shown()) ? *study_.shown() : *next);
}

void StudyResults::start(const Study::Sample& sample) {
  const int id = running_ = sample.id;
  const std::optional<std::size_t> frame = tabledFrame(sample.saved, study_.tableOptions());
  const OfSample& known = results_.try_emplace(id, OfSample{sample.saved.settings, frame}).first->second;
  // The shown sample is open, and mostly solved.
  const bool isShown = &sample == study_.shown();
  const auto state =
      std::make_shared<SampleJobState>(isShown ? document_.source().openFile : nullptr, known.framesDone, known.stamp);
  const auto accept = [this, id](std::size_t index, const std::vector<Row>& rows, const std::string& failure) {
    OfSample& result = results_.at(id);
    while (!result.rows.empty() && result.rows.back().frame >= index) result.rows.pop_back();
    result.rows.insert(result.rows.end(), rows.begin(), rows.end());
    if (!failure.empty()) result.failures[index] = qs(failure);
    result.framesDone = index + 1;
    tell();
  };
  const auto finish = [this, id] {
    results_.at(id).complete = true;
    running_ = 0;
    tell();
  };
  const auto job = [=, this, saved = sample.saved, title = sample.title.toStdString(),
                    label = isShown ? document_.shownLabel() : std::nullopt,
                    backends = document_.backends()](const JobContext& context) {
    const std::string stage = "Solving " + title;
    const Progress progress{context.stop, [&](std::string_view, double fraction) { context.report(stage, fraction); }};
    progress.report({}, 0);
    if (!state->file) state->file = std::make_shared<OpenFile>(backends, saved.dataFile, saved.files);
    OpenFile& file = *state->file;
    const bool startsOver = state->nextFrame > 0 && !file.stamp().continues(state->stamp);
    if (startsOver) state->nextFrame = 0;
    state->stamp = file.stamp();
    context.post([this, id, startsOver, now = file.stamp()] {
      OfSample& result = results_.at(id);
      if (startsOver) result = {result.settings, result.frame};
      result.stamp = now;
    });
    try {
      if (!isShown) file.frame({frame.value_or(0), saved.settings}, progress);
    } catch (const TopologyNeeded&) {
      context.post([this, id] { results_.at(id).lacksTopology = true; });
      throw;
    } catch (const InputError&) {
      if (frame) throw;
    }
    std::vector<Row> rows;
    if (frame) {
      rows = file.analyzerOfAllLabels({*frame, saved.settings, {}, label}, progress).rows(progress);
      context.post(std::bind_front(accept, *frame, rows, std::string()));
    } else {
      file.forEachFrame(
          {state->nextFrame, saved.settings}, progress, [&](Analyzer& analyzer) { rows = analyzer.rows(progress); },
          [&](std::size_t index, const std::string& failure) {
            context.post(std::bind_front(accept, index, std::exchange(rows, {}), failure));
            state->nextFrame = index + 1;
          });
    }
    context.post(finish);
  };
  document_.runInBackground(job, [this, id, frame, finish](const QString& message) {
    OfSample& result = results_.at(id);
    result.failures[frame.value_or(result.framesDone)] = message;
    finish();
  });
}

std::vector<Row> StudyResults::rowsOf(const Study::Sample& sample) const {
  const OfSample* known = of(sample);
  if (known == nullptr) return {};
  std::vector<Row> rows = known->rows;
  for (const FinishedCheck& check : checksFromJson(sample.saved.checks)) {
    for (Row& row : rows) {
      // Where each label is analysed by itself, the check names its own.
      Settings settings = known->settings;
      if (settings.read.labels.empty() && !row.labels.empty() && row.labels == check.report.labels)
        settings.read.labels = check.settings.read.labels;
      if (check.belongsTo(row, settings)) addExtrapolation(check.report, row);
    }
  }
  return rows;
}

std::vector<StudyResults::Export> StudyResults::exported(const std::vector<int>& order) const {
  std::vector<Export> samples;
  for (const int id : order) {
    if (const Study::Sample* sample = study_.find(id))
      samples.push_back({sample->title.toStdString(), sample->saved.settings, rowsOf(*sample)});
  }
  return samples;
}

void saveStudyRows(const std::string& path, std::span<const StudyResults::Export> samples) {
  const bool isJson = rowFormatOf(path) == RowFormat::Json;
  std::string text = isJson ? "" : "sample," + csvRowHeader();
  for (const auto& [title, settings, rows] : samples) {
    for (const Row& row : rows) {
      text += isJson ? R"({"sample":)" + jsonString(title) + ',' + jsonRow(row, settings).substr(1)
                     : csvField(title) + ',' + csvRow(row, settings);
    }
  }
  saveFile(path, text);
}

}  // namespace meander
