// Frames from files, gathered and chosen as on the command line.
#include <fmt/format.h>

#include "app/flags/frame_range.hpp"
#include "app/python/bindings/bindings.hpp"
#include "core/api/failure.hpp"
#include "core/api/read_ahead.hpp"
#include "core/io/input.hpp"

namespace meander::python {
namespace {

/// The inputs that some paths stand for, of which the last one used stays open. Safe on any thread.
class OpenInputs {
 public:
  OpenInputs(const std::vector<std::string>& paths, ReadSettings read, const Progress& progress)
      : read_(std::move(read)), inputs_(gatherInputs(paths, read_, progress)) {}

  std::size_t size() const { return inputs_.size(); }

  std::shared_ptr<Trajectory> open(std::size_t input, const Progress& progress) {
    if (input >= size()) throw InputError("some of the files are gone");
    const std::scoped_lock lock(mutex_);
    if (!current_ || currentInput_ != input) {
      current_ = openInput(inputs_[input], read_, progress);
      currentInput_ = input;
    }
    return current_;
  }

  LoadedFrame load(std::size_t input, std::size_t frame, const Progress& progress) {
    const auto trajectory = open(input, progress);
    auto read = trajectory->read(frame, progress);
    return {.job = {input, frame, read->file}, .frame = std::move(read), .trajectory = trajectory};
  }

 private:
  const ReadSettings read_;
  const std::vector<Input> inputs_;
  std::mutex mutex_;
  std::shared_ptr<Trajectory> current_;
  std::size_t currentInput_ = 0;
};

/// Goes through the chosen frames of each input. What cannot be read comes as a frame with a `failure`.
class FrameCursor {
 public:
  FrameCursor(std::shared_ptr<OpenInputs> inputs, FrameRange range, bool onlyLists)
      : inputs_(std::move(inputs)), range_(std::move(range)), onlyLists_(onlyLists) {}

  std::optional<LoadedFrame> next(const Progress& progress) {
    while (input_ < inputs_->size()) {
      std::optional<std::size_t> frame;
      std::vector<Notice> notices;
      LoadedFrame loaded;
      loaded.failure = localFailureOf([&] {
        const auto trajectory = inputs_->open(input_, progress);
        frame = listed_ == 0 ? range_.first(*trajectory, progress) : range_.nth(listed_, *trajectory, progress);
        if (frame)
          loaded = onlyLists_ ? LoadedFrame{.job = {input_, *frame}, .trajectory = trajectory}
                              : inputs_->load(input_, *frame, progress);
        notices = trajectory->notices();
      });
      if (frame) {
        ++listed_;
        return loaded;
      }
      ++input_;
      listed_ = 0;
      // Such as a last frame that is cut off.
      for (const Notice& notice : notices) {
        if (notice.level == Notice::Level::Warning) loaded.failure += (loaded.failure.empty() ? "" : " ") + notice.text;
      }
      if (!loaded.failure.empty()) return loaded;
    }
    return std::nullopt;
  }

 private:
  std::shared_ptr<OpenInputs> inputs_;
  FrameRange range_;
  bool onlyLists_;
  std::size_t input_ = 0;
  std::size_t listed_ = 0;
};

struct Files {
  std::shared_ptr<OpenInputs> inputs;
};

struct Frames {
  std::shared_ptr<ReadAhead> ahead;
};

Files gatherFiles(const std::vector<Text>& given, const Settings& settings, const Runner& run) {
  std::vector<std::string> paths;
  paths.reserve(given.size());
  for (const Text& path : given) paths.push_back(path.bytes);
  return {run([paths, read = settings.read](const Progress& progress) {
    return std::make_shared<OpenInputs>(paths, read, progress);
  })};
}

Frames readAhead(const Files& files, std::string_view range, bool onlyLists, const Runner& run) {
  const auto next = [cursor = FrameCursor(files.inputs, FrameRange(range), onlyLists),
                     threads = run.threads](const Progress& progress) mutable {
    std::optional<LoadedFrame> loaded;
    withThreads(threads, [&] { loaded = cursor.next(progress); });
    return loaded;
  };
  return {std::make_shared<ReadAhead>(next, 1)};
}

}  // namespace

void bindFiles(nb::module_& module) {
  nb::class_<Frames>(module, "Frames").def("next", [](const Frames& self, const Runner& run) {
    return run([self](const Progress& progress) { return self.ahead->next(progress); });
  });
  nb::class_<Files>(module, "Files")
      .def("frames", readAhead)
      .def("load", [](const Files& self, std::size_t input, std::size_t frame, const Runner& run) {
        return run([=](const Progress& progress) { return self.inputs->load(input, frame, progress); });
      });
  module.def("gather_files", gatherFiles);
}

}  // namespace meander::python
