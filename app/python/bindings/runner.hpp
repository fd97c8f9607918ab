#pragma once

#include <nanobind/nanobind.h>

#include <functional>
#include <memory>
#include <optional>

#include "core/model/progress.hpp"

namespace meander::python {

/// Runs work on a thread of its own, while the caller waits without the GIL and looks for signals.
struct Runner {
  int threads = 0;              ///< The most to use; 0 means all.
  nanobind::object report;      ///< None, or called with the stage and its share done while the work lasts.
  std::function<void()> serve;  ///< Null, or called likewise to do what the work needs of Python.

  /// An exception in Python, such as KeyboardInterrupt, returns at once and leaves the work to notice its stop token.
  /// So `work` must own all that it uses.
  template <class Work>
  auto operator()(Work work) const {
    auto result = std::make_shared<std::optional<std::invoke_result_t<Work, const Progress&>>>();
    await([result, owned = std::move(work)](const Progress& progress) { result->emplace(owned(progress)); });
    return std::move(**result);
  }

 private:
  void await(std::function<void(const Progress&)> work) const;
};

/// Within that many threads; 0 means all. An arena of its own leaves the program's other uses of oneTBB alone.
void withThreads(int threads, const std::function<void()>& work);

/// For a wait. It may not return once the interpreter is ending.
void withoutGil(const std::function<void()>& wait);

void bindRunner(nanobind::module_& module);

}  // namespace meander::python
