// Whole runs: their summaries, and their frames as one trajectory.
#include "app/python/bindings/callers_run.hpp"
#include "app/python/bindings/tables.hpp"
#include "core/analysis/runs/run_summary.hpp"
#include "core/api/run_outputs.hpp"

namespace meander::python {
namespace {

void addRow(RunSummary& summary, const RowKey& key, const nb::dict& row) {
  RowValues found{caseOf(key), std::get<2>(key)};
  for (const RowColumn* column : summarisedColumns()) {
    double value = kNoValue;
    found.values.push_back(nb::try_cast(row[column->name.c_str()], value) ? value : kNoValue);
  }
  summary.add(found);
}

/// `run` must come from `runFrom`.
Runner serving(Runner runner, const LoadedFrame& run, const nb::object& frameAt) {
  const auto frames = std::dynamic_pointer_cast<CallersRun>(run.trajectory);
  if (frames) runner.serve = [frames, frameAt] { frames->serve(frameAt); };
  return runner;
}

LoadedFrame runFrom(LoadedFrame first, std::size_t count) {
  first.trajectory = std::make_shared<CallersRun>(first, count);
  return first;
}

}  // namespace

void bindRuns(nb::module_& module) {
  nb::class_<RunSummary>(module, "Summary")
      .def(nb::init<>())
      .def("add", addRow)
      .def("tables", [](const RunSummary& self) { return tupleOf({self.table()}, self.findings()); })
      .def("methods",
           [](const RunSummary& self, const RowKey& row) { return self.methods(caseOf(row), std::get<2>(row)); });
  module.def("run_from", runFrom);
  module.def("serving", serving);
  module.def("run_tables", [] {
    nb::list names;
    for (const RunOutput& output : runOutputCatalogue()) names.append(output.name);
    return names;
  });
}

}  // namespace meander::python
