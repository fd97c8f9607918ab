// The document's jobs. On the worker thread they use only what they captured, the gate and the live field's name; all
// else goes through JobContext::post.
#include <algorithm>

#include "ui/document/details.hpp"
#include "ui/document/document.hpp"

namespace meander {

void Document::startShown(bool replay) {
  behind_ = false;
  failure_.reset();
  draft_.reset();
  live_.reset();
  liveBox_ = std::make_shared<Mailbox<LiveState>>();
  shownSince_.start();

  const auto showStructure = [this](const std::shared_ptr<const StructureData>& structure) {
    structure_ = structure;
    emit changed();
  };
  const auto showDraft = [this](const std::shared_ptr<const SolutionData>& solved) {
    details_ = {solved};
    live_.reset();
    if (!behind_) draft_ = solved->row;
    emit changed();
    details_ = {};
    if (behind_) startShown(false);
  };
  const auto showSolution = [this](const std::shared_ptr<const SolutionData>& solved) {
    draft_.reset();
    if (solved != details_.solution) details_ = {solved};
    live_.reset();
    liveBox_.reset();
    if (behind_) {
      // The picture may lag a drag; a number never stands beside settings that did not give it.
      emit changed();
      details_ = {};
      return startShown(false);
    }
    acceptRow(solved->row);
    if (!solved->fulfils(optionalResultsInForce())) return startShown(false);
    startFollowers();
  };
  const auto topic = std::make_shared<std::atomic<Notice::Topic>>();
  const auto remedies = std::make_shared<std::vector<Remedy>>();
  const auto job = [=, this, openFile = openFile_, request = request_, optionalResults = optionalResultsInForce(),
                    mailbox = liveBox_, seen = structure_ ? structure_->frame : nullptr](const JobContext& context) {
    *topic = Notice::Topic::File;
    const auto frame = openFile->frame(request, context);
    std::shared_ptr<const StructureData> structure;
    try {
      *topic = frame->isVolume() ? Notice::Topic::Pores : Notice::Topic::Selection;
      Analyzer& analyzer = openFile->analyzer(request, context);
      analyzer.sample(context);
      *topic = analyzer.phase() == Phase::Pores ? Notice::Topic::Pores : Notice::Topic::Bonds;
      structure = openFile->structureData(request, optionalResults, context);
    } catch (const DeviceError&) {
      throw;
    } catch (const ChoiceNeeded& refusal) {
      context.post(std::bind_front(showStructure, openFile->bareStructureData(request, context)));
      context.post([remedies, offered = refusal.remedies()] { *remedies = offered; });
      throw;
    } catch (const Error&) {
      if (frame != seen || frame->isVolume())
        context.post(std::bind_front(showStructure, openFile->bareStructureData(request, context)));
      throw;
    }
    context.post(std::bind_front(showStructure, structure));
    *topic = Notice::Topic::Solver;
    const Monitor monitor = liveMonitor(context, structure, mailbox);
    if (replay) openFile->replay(request, monitor);
    auto solved = openFile->solutionData(request, optionalResults, replay ? monitorOf(context) : monitor);
    while (openFile->refine(request, context)) {
      context.post(std::bind_front(showDraft, solved));
      structure = openFile->structureData(request, optionalResults, context);
      context.post(std::bind_front(showStructure, structure));
      solved = openFile->solutionData(request, optionalResults, liveMonitor(context, structure, mailbox));
    }
    context.post(std::bind_front(showSolution, solved));
  };
  runner_.replace(ShownLane, job, [this, topic, remedies](const QString& message) {
    if (behind_) return startShown(false);
    live_.reset();
    draft_.reset();
    failure_ = Notice::warning(*topic, message.toStdString(), *remedies);
    if (!frameCount_) startIndex();
  });
}

Monitor Document::liveMonitor(const JobContext& context, std::shared_ptr<const StructureData> structure,
                              std::shared_ptr<Mailbox<LiveState>> mailbox) {
  Monitor monitor = monitorOf(context);
  monitor.onIteration = [this, stop = context.stop, structure = std::move(structure), mailbox = std::move(mailbox),
                         history = std::vector<SolverState>()](const Case&, const SolverState& state,
                                                               LiveSolve& problem) mutable {
    history.push_back(state);
    // A snapshot is worth taking only once the window has collected the last one.
    if (mailbox->empty() || gate_.holdsBack()) {
      const Field field = liveField_;
      mailbox->put({structure, field, problem.snapshot(field), history});
    }
    if (!state.finished) gate_.pass(stop);
  };
  return monitor;
}

void Document::acceptRow(const Row& solved) {
  if (row(solved.which) == nullptr) rows_.push_back(solved);
  recallChecks();
  emit changed();
}

void Document::startFollowers() {
  startDetails();
  if (dragging()) return;
  if (!rowsComplete_ && !runner_.busy(RowLane)) startRows();
  if (!frameCount_ && !runner_.busy(IndexLane)) startIndex();
  startLabels();
  startFrames();
}

void Document::startDetails() {
  const auto job = [this, openFile = openFile_, request = request_, optionalResults = optionalResults_,
                    known = details_](const JobContext& context) {
    const Case which = openFile->shownCase(request, context);
    Analyzer& analyzer = openFile->analyzer(request, context);
    context.post([this, details = completeDetails(analyzer, which, optionalResults, known, context)] {
      if (details.solution == details_.solution) details_ = details;
    });
  };
  runner_.replace(DetailLane, job, failAbout(Notice::Topic::Solver));
}

void Document::startRows() {
  const auto job = [this, openFile = openFile_, request = request_](const JobContext& context) {
    Analyzer& analyzer = openFile->analyzer(request, context);
    for (const Case which : analyzer.cases(context))
      context.post([this, solved = analyzer.solution(which, monitorOf(context))->row()] { acceptRow(solved); });
    context.post([this, rows = analyzer.rows(context)] {
      rows_ = rows;
      rowsComplete_ = true;
      recallChecks();
      if (const auto label = shownLabel()) labelRows_[*label] = rows_;
    });
  };
  runner_.replace(RowLane, job, failAbout(settings().bulkFile.empty() ? Notice::Topic::Solver : Notice::Topic::Bulk));
}

void Document::startLabels() {
  runner_.cancel(LabelLane);
  // A job for each, so that one that is interrupted loses little.
  for (const double label : structure_->separateLabels) {
    if (label == shownLabel() || labelRows_.contains(label)) continue;
    const auto job = [this, label, openFile = openFile_, request = request_](const JobContext& context) {
      Analyzer& analyzer = openFile->analyzerOfAllLabels(request, context);
      analyzer.setSettings(withLabel(request.settings, label));
      context.post([this, label, rows = analyzer.rows(context)] { labelRows_[label] = rows; });
    };
    runner_.append(LabelLane, job, failAbout(Notice::Topic::Solver));
  }
}

void Document::startIndex() {
  const auto job = [this, openFile = openFile_, read = settings().read](const JobContext& context) {
    Trajectory& trajectory = *openFile->trajectory(read, context);
    const std::size_t count = trajectory.frameCount(context);
    context.post([this, count, notices = trajectory.notices()] {
      frameCount_ = count;
      indexNotices_ = notices;
      if (solution()) startFrames();
    });
  };
  runner_.replace(IndexLane, job, [this](const QString& message) {
    indexNotices_ = {Notice::warning(Notice::Topic::File, message.toStdString())};
  });
}

void Document::startFrames() {
  const std::size_t count = frameCount_.value_or(0);
  if (!solvesAllFrames_ || count < 2 || runRows_.frames() >= count || runner_.busy(FramesLane)) return;
  if (subject() == kDensity) return;
  // `next` lives outside the job, so that an interrupted job goes on where it was.
  const auto job = [this, count, openFile = openFile_, chosen = solvedSettings(),
                    next = std::make_shared<std::size_t>(runRows_.frames())](const JobContext& context) {
    const Progress quiet{context.stop, {}};
    std::vector<Row> solved;
    const auto solve = [&](Analyzer& analyzer) { solved = analyzer.rows(quiet); };
    const auto finished = [&](std::size_t frame, const std::string& failure) {
      context.post([this, failure, rows = std::exchange(solved, {})] {
        runRows_.add(rows, failure);
        emit changed();
      });
      *next = frame + 1;
      context.report("Solving all frames", static_cast<double>(*next) / static_cast<double>(count));
    };
    context.report("Solving all frames", static_cast<double>(*next) / static_cast<double>(count));
    openFile->forEachFrame({*next, chosen}, quiet, solve, finished);
  };
  runner_.replace(FramesLane, job, failAbout(Notice::Topic::Solver));
}

JobRunner::FailureHandler Document::failAbout(Notice::Topic topic) {
  return [this, topic](const QString& message) { failure_ = Notice::warning(topic, message.toStdString()); };
}

}  // namespace meander
