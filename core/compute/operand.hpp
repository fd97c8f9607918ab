#pragma once

#include <stop_token>

#include "core/kernels/operations.hpp"
#include "core/model/memory.hpp"

namespace meander {

/// An object in a back end's memory, which takes the operations of one list in operations.hpp.
template <class Operations>
class Operand {
 public:
  virtual ~Operand() = default;

  /// On `stop`, throws Cancelled before its next kernel. The object stays usable.
  template <class Op>
  typename Op::Result run(const Op& operation, const std::stop_token& stop = {}) {
    typename Op::Result result{};
    const auto placeResult = [&result]([[maybe_unused]] std::size_t count) -> void* {
      if constexpr (kGivesArray<Op>) {
        result.reserve(count);
        adviseHugePages(result.data(), count * sizeof(ResultValue<Op>));
        result.resize(count);
        return result.data();
      } else {
        return &result;
      }
    };
    runInto(operation, placeResult, stop);
    return result;
  }

  template <class Op>
  void runInto(const Op& operation, const PlaceResult& place, const std::stop_token& stop = {}) {
    static_assert(Operations::template kHas<Op>, "this kind of object does not take that operation");
    dispatch({Op::kName, &operation, kParameterBytes<Op>, sizeof(ResultValue<Op>), place}, stop);
  }

  /// Takes the call to the object's engine. This is all that a back end writes for the operations.
  virtual void dispatch(const Call& call, const std::stop_token& stop) = 0;
};

}  // namespace meander
