#pragma once

#include <string>

#include "core/kernels/base/arguments.hpp"
#include "core/kernels/base/buffer.hpp"
#include "core/kernels/base/call.hpp"

/// The engine's end of a Call. An engine offers:
///
///   Operations   its OperationList
///   executor()   the executor whose memory it lives in
///   run(op)      for each operation: its Result or, where that is a std::vector, a Buffer of the same values
///
/// A stop can unwind `run` at any launch, so an engine keeps a result for later only once it is complete.
namespace meander::kernels {

/// While it lives, the executor throws Cancelled in place of more work once a stop is requested.
template <class Ex>
class StopScope {
 public:
  StopScope(Ex& ex, const typename Ex::Stop& stop) : ex_(ex) { ex_.stopOn(stop); }
  ~StopScope() { ex_.stopOn({}); }
  StopScope(const StopScope&) = delete;
  StopScope& operator=(const StopScope&) = delete;

 private:
  Ex& ex_;
};

/// Runs the call and delivers its result, if it names `Op`.
template <class Op, class Engine>
bool runIfNamed(Engine& engine, const Call& call) {
  using Value = ResultValue<Op>;
  if (std::string_view(call.name) != Op::kName) return false;
  require(call.parameterBytes == kParameterBytes<Op> && call.valueBytes == sizeof(Value),
          "the operation's parameters or its result have another size");
  Op operation{};
  if constexpr (kParameterBytes<Op> != 0) std::memcpy(&operation, call.parameters, sizeof(Op));

  if constexpr (kGivesArray<Op>) {
    const auto& values = engine.run(operation);
    download(engine.executor(), values, static_cast<Value*>(call.placeResult(values.size())));
  } else {
    const Value value = engine.run(operation);
    std::memcpy(call.placeResult(1), &value, sizeof(Value));
  }
  return true;
}

template <class Engine, class... Ops>
bool runOneOf(OperationList<Ops...>, Engine& engine, const Call& call) {
  return (runIfNamed<Ops>(engine, call) || ...);
}

/// Runs the operation that the call names. `stop` is the executor's kind of stop token.
template <class Engine, class Stop>
void dispatch(Engine& engine, const Call& call, const Stop& stop) {
  const StopScope scope(engine.executor(), stop);
  if (!runOneOf(typename Engine::Operations{}, engine, call))
    throw std::invalid_argument("this object has no operation named '" + std::string(call.name) + "'");
}

}  // namespace meander::kernels
