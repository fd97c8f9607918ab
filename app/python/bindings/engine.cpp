// An Analyzer for Python. Each call names its frame and settings, and the analyzer keeps what it can reuse.
#include <fmt/format.h>

#include <future>

#include "app/backend_choice.hpp"
#include "app/python/bindings/field_array.hpp"
#include "app/python/bindings/tables.hpp"
#include "core/analysis/runs/run_survey.hpp"
#include "core/api/run_outputs.hpp"
#include "core/model/catalogue/columns.hpp"
#include "core/model/label_ranges.hpp"
#include "core/model/typed_values.hpp"

namespace meander::python {
namespace {

struct Rows {
  std::vector<Row> rows;
  std::vector<CheckReport> checks;  ///< None, or one for each row.
  std::string whyNoGpu;
  bool hasFallenBack = false;
};

class SharedAnalyzer {
 public:
  explicit SharedAnalyzer(BackendRequest request) : request_(request) {}
  SharedAnalyzer(const SharedAnalyzer&) = delete;
  SharedAnalyzer& operator=(const SharedAnalyzer&) = delete;

  /// Freeing a GPU's memory makes it the thread's current one, which the caller's CuPy or PyTorch would notice.
  ~SharedAnalyzer() {
    if (hasGpu_) std::async([this] { analyzer_.reset(); }).wait();
  }

  /// Waits for its turn, and runs `work` on that frame with the fall-back from the GPU.
  template <class Work>
  auto with(const LoadedFrame& loaded, const Settings& settings, const Progress& progress, const Work& work) {
    const std::scoped_lock turn(mutex_);
    if (!analyzer_) start(progress);
    if (frame_ != loaded.frame || analyzer_->settings() != settings) checks_.clear();
    // Another sample may fit on the GPU where the last did not.
    if (frame_ != loaded.frame && (!loaded.trajectory || trajectory_ != loaded.trajectory))
      analyzer_->backends().returnIfPossible();
    frame_ = loaded.frame;
    trajectory_ = loaded.trajectory;
    analyzer_->setFrame(frame_, trajectory_);
    analyzer_->setSettings(settings);
    std::optional<std::invoke_result_t<Work, Analyzer&>> result;
    analyzer_->withFallBack([&] { result = work(*analyzer_); });
    return std::move(*result);
  }

  /// The rest belongs inside `work`.
  std::span<const CheckReport> checks(bool areWanted, const Progress& progress) {
    if (!areWanted) return {};
    checks_ = analyzer_->checks(progress, checks_);
    return checks_;
  }
  const std::string& whyNoGpu() const { return whyNoGpu_; }

 private:
  void start(const Progress& progress) {
    progress.report("Starting the back end", 0);
    BackendChoice choice = chooseBackend(request_);
    hasGpu_ = choice.backend->name() == "cuda";
    whyNoGpu_ = std::move(choice.fallbackReason);
    analyzer_.emplace(std::make_shared<BackendSwitch>(std::move(choice.backend)));
  }

  const BackendRequest request_;
  std::mutex mutex_;
  std::optional<Analyzer> analyzer_;
  bool hasGpu_ = false;
  std::string whyNoGpu_;
  std::shared_ptr<const Frame> frame_;
  std::shared_ptr<Trajectory> trajectory_;
  std::vector<CheckReport> checks_;
};

struct Engine {
  std::shared_ptr<SharedAnalyzer> shared;
};

/// One call's subject.
struct Question {
  Engine engine;
  LoadedFrame loaded;
  Settings settings;
  Runner run;

  /// `work` must own what it uses; see Runner.
  template <class Work>
  auto answer(Work work) const {
    if (!loaded.frame) throw InputError(loaded.failure);
    return run([shared = engine.shared, frame = loaded, chosen = settings, work](const Progress& progress) {
      return shared->with(frame, chosen, progress,
                          [&](Analyzer& analyzer) { return work(*shared, analyzer, progress); });
    });
  }
};

/// Where each label has rows of its own, it also turns the analyzer to the row's.
Case turnTo(const RowKey& row, Analyzer& analyzer, const Progress& progress) {
  if (!analyzer.separateLabels(progress).empty()) {
    Settings settings = analyzer.settings();
    settings.read.labels = parseLabelRanges(std::get<2>(row));
    analyzer.setSettings(settings);
  }
  return caseOf(row);
}

nb::object objectOf(const Value& value) {
  const auto convert = []<class T>(const T& cell) -> nb::object {
    if constexpr (std::is_same_v<T, std::string>) {
      return strOf(cell);
    } else if constexpr (std::is_same_v<T, double>) {
      return std::isfinite(cell) ? nb::cast(cell) : nb::none();
    } else if constexpr (std::is_arithmetic_v<T>) {
      return nb::cast(cell);
    } else {
      return nb::none();
    }
  };
  return std::visit(convert, value);
}

nb::tuple rowsFor(const Question& question, bool check) {
  const Rows found = question.answer([check](SharedAnalyzer& shared, Analyzer& analyzer, const Progress& progress) {
    const auto checks = shared.checks(check, progress);
    Rows made{analyzer.rows(progress, checks), {checks.begin(), checks.end()}};
    made.whyNoGpu = shared.whyNoGpu() + analyzer.backends().reason();
    made.hasFallenBack = !analyzer.backends().reason().empty();
    return made;
  });
  nb::list rows;
  for (std::size_t k = 0; k < found.rows.size(); ++k) {
    nb::list values;
    for (const RowColumn& column : rowColumns()) values.append(objectOf(column.value(found.rows[k])));
    rows.append(nb::make_tuple(values, listOf(found.rows[k].notices),
                               k < found.checks.size() ? listOf(found.checks[k].findings) : nb::list()));
  }
  nb::list notices;
  if (!found.whyNoGpu.empty()) notices.append(nb::make_tuple(found.hasFallenBack, fallbackNotice(found.whyNoGpu).text));
  return nb::make_tuple(rows, notices);
}

nb::tuple tablesNamed(const Question& question, std::string_view name, std::optional<std::size_t> count) {
  const Output* output = &outputNamed(name);
  auto [tables, findings] = question.answer([=](SharedAnalyzer& shared, Analyzer& analyzer, const Progress& progress) {
    analyzer.requireApplies(output->appliesTo, "table", output->name);
    OutputOptions options{.checks = shared.checks(output->name == "check", progress)};
    if (count) options.bottleneckCount = options.pathCount = *count;
    std::pair<std::vector<Table>, std::vector<Notice>> made;
    analyzer.forEachLabel(progress, [&] {
      std::ranges::move(tablesOf(*output, analyzer, options, progress), std::back_inserter(made.first));
      if (output->findings != nullptr)
        std::ranges::move(output->findings(analyzer, progress), std::back_inserter(made.second));
    });
    return made;
  });
  return tupleOf(std::move(tables), findings);
}

/// A run output of the kind `Mean`, as far as frames have been added.
struct Average {
  const RunOutput* output;
  TableAverage tables;
};

void addTo(const Question& question, Average& average) {
  const Output* output = &outputNamed(average.output->averaged);
  const auto tables = question.answer([output](SharedAnalyzer&, Analyzer& analyzer, const Progress& progress) {
    analyzer.requireApplies(output->appliesTo, "table", output->name);
    return tablesOf(*output, analyzer, {}, progress);
  });
  for (const Table& table : tables) average.tables.add(table);
}

nb::tuple displacementsOf(const Question& question) {
  if (!question.loaded.trajectory) throw tooFewFrames(question.loaded.job.file);
  const RunSurvey survey = question.run([run = question.loaded.trajectory, settings = question.settings](
                                            const Progress& progress) { return surveyRun(*run, settings, progress); });
  return tupleOf({survey.displacements.table}, displacementFindings(survey));
}

nb::object fieldNamed(const Question& question, const std::string& name, const RowKey& row, bool onGpu) {
  return arrayOf(question.answer([=](SharedAnalyzer&, Analyzer& analyzer, const Progress& progress) {
    return fetchField(analyzer, name, turnTo(row, analyzer, progress), onGpu, progress);
  }));
}

/// The cell's vectors and, where the atoms conduct, their coordinates in it.
nb::tuple geometryOf(const Question& question, const RowKey& row) {
  auto [vectors, fractions] = question.answer([row](SharedAnalyzer&, Analyzer& analyzer, const Progress& progress) {
    turnTo(row, analyzer, progress);
    const Cell cell = analyzer.cell(progress);
    const Triple<Vec3> gradients = cell.reciprocals();
    std::vector<double> coordinates;
    for (std::size_t atom = 0; analyzer.phase() == Phase::Atoms && atom < analyzer.frame().atomCount(); ++atom) {
      for (int axis = 0; axis < 3; ++axis) {
        const double fraction = dot(analyzer.frame().positions[atom] - cell.origin, gradients[axis]);
        coordinates.push_back(cell.periodic[axis] ? fraction - std::floor(fraction) : fraction);
      }
    }
    return std::pair(cell.vectors, std::move(coordinates));
  });
  return nb::make_tuple(rowsOf(vectors), arrayOf(std::move(fractions)));
}

Text methodsOf(const Question& question, const RowKey& row, bool check) {
  return {question.answer([=](SharedAnalyzer& shared, Analyzer& analyzer, const Progress& progress) {
    const auto checks = shared.checks(check, progress);
    return analyzer.methods(turnTo(row, analyzer, progress), progress, checks);
  })};
}

}  // namespace

void bindEngine(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<Engine>(module, "Engine").def("__init__", [](Engine* self, std::string_view backend) {
    constexpr std::array<std::string_view, 3> kNames{"auto", "cpu", "cuda"};
    new (self) Engine{std::make_shared<SharedAnalyzer>(static_cast<BackendRequest>(choiceValue(backend, kNames)))};
  });
  nb::class_<Average>(module, "Average")
      .def("__init__",
           [](Average* self, std::string_view name) {
             const RunOutput& output = runOutputNamed(name);
             new (self) Average{&output, TableAverage(output.matching)};
           })
      .def("tables", [](const Average& self) { return tupleOf(self.tables.tables(), {}); });
  nb::class_<Question>(module, "Question")
      .def(nb::init<Engine, LoadedFrame, Settings, Runner>())
      .def("rows", rowsFor)
      .def("tables", tablesNamed, "name"_a, "count"_a.none())
      .def("add_to", addTo)
      .def("displacements", displacementsOf)
      .def("field", fieldNamed)
      .def("geometry", geometryOf)
      .def("methods", methodsOf);
}

}  // namespace meander::python
