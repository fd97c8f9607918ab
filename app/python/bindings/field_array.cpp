#include "app/python/bindings/field_array.hpp"

#include "core/analysis/pores/pore_tables.hpp"

#ifdef MEANDER_WITH_CUDA
#include "cuda/client/device_memory.hpp"
#endif

namespace meander::python {
namespace {

/// The GPU that `chooseBackend` gives a process without a rank.
constexpr int kGpu = 0;

#ifndef MEANDER_WITH_CUDA
std::shared_ptr<void> allocateOnGpu(int, std::size_t, const void* = nullptr) {
  throw DeviceError("this build has no CUDA back end");
}
#endif

/// `values` has `components` for each node. Atoms that take no part get NaN.
std::vector<double> inFrameOrder(const Sample& sample, std::vector<double> values, std::size_t components) {
  if (sample.nodeCount() == sample.frame().atomCount()) return values;
  std::vector<double> all(sample.frame().atomCount() * components, kNoValue);
  for (std::size_t node = 0; node < sample.nodeCount(); ++node)
    std::copy_n(&values[node * components], components, &all[sample.atomOf(node) * components]);
  return all;
}

template <class T>
std::shared_ptr<void> placed(std::vector<T> values, bool onGpu) {
  if (onGpu) return allocateOnGpu(kGpu, values.size() * sizeof(T), values.data());
  const auto owner = std::make_shared<std::vector<T>>(std::move(values));
  return {owner, owner->data()};
}

FieldArray emptyField(const Sample& sample, const PoreSolution* pores, std::int64_t components) {
  FieldArray field{.dtype = nb::dtype<double>(), .shape = {sample.frame().atomCount()}, .strides = {components}};
  if (pores != nullptr) {
    const auto [x, y, z] = tripleCast<std::size_t>(pores->space().grid().counts);
    const auto row = components * static_cast<std::int64_t>(x);
    field = {.dtype = nb::dtype<float>(),
             .shape = {x, y, z},
             .strides = {components, row, row * static_cast<std::int64_t>(y)}};
  }
  if (components > 1) {
    field.shape.push_back(components);
    field.strides.push_back(1);
  }
  return field;
}

}  // namespace

FieldArray fetchField(Analyzer& analyzer, std::string_view name, Case which, bool onGpu, const Progress& progress) {
  const FieldInfo& info = analyzer.fieldNamed(name);
  const auto solution = analyzer.solution(which, Monitor{progress});
  const auto sample = analyzer.sample();
  const auto* pores = dynamic_cast<const PoreSolution*>(solution.get());
  const int components = info.solved ? componentCount(*info.solved) : 1;
  FieldArray field = emptyField(*sample, pores, components);
  field.isOnGpu = onGpu;

  const bool isInOrder = pores != nullptr || sample->nodeCount() == sample->frame().atomCount();
  if (onGpu && info.solved && isInOrder && solution->row().backend == "cuda") {
    solution->readInto(*info.solved, [&](std::size_t count) {
      field.values = allocateOnGpu(kGpu, count * field.dtype.bits / 8);
      return field.values.get();
    });
    if (field.values) return field;
  }
  if (pores == nullptr) {
    field.values = placed(inFrameOrder(*sample, solution->values(info, progress), components), onGpu);
  } else {
    field.values =
        placed(info.solved ? pores->read(*info.solved) : ownField(pores->space().geometry(), progress).values, onGpu);
  }
  return field;
}

nb::object arrayOf(FieldArray field) {
  using Values = std::shared_ptr<void>;
  void* data = field.values.get();
  const nb::capsule owner(new Values(std::move(field.values)),
                          [](void* values) noexcept { delete static_cast<Values*>(values); });
  const std::size_t axes = field.shape.size();
  if (!field.isOnGpu)
    return nb::ndarray<nb::numpy>(data, axes, field.shape.data(), owner, field.strides.data(), field.dtype).cast();
  // The GPU module finishes its work before it returns, so a consumer on any stream has nothing to wait for.
  return nb::ndarray<nb::array_api>(data, axes, field.shape.data(), owner, field.strides.data(), field.dtype,
                                    nb::device::cuda::value, kGpu)
      .cast();
}

}  // namespace meander::python
