#include "app/failsafe_pipeline.hpp"

namespace meander {

FailsafePipeline::FailsafePipeline(BackendChoice choice)
    : backends_(std::move(choice.backend)), whyNoGpu_(std::move(choice.fallbackReason)) {}

void FailsafePipeline::run(const std::function<void(Pipeline&)>& work) {
  while (true) {
    const std::shared_ptr<Backend> backend = backends_.current();
    if (!pipeline_ || &pipeline_->backend() != backend.get()) pipeline_.emplace(backend);
    try {
      return work(*pipeline_);
    } catch (const DeviceError& error) {
      if (!backends_.fallBack(error)) throw;
    }
  }
}

}  // namespace meander
