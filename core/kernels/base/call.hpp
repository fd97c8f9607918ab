#pragma once

#include <cstddef>
#include <functional>
#include <string_view>
#include <type_traits>
#include <vector>

/// How an operation (see operations.hpp) travels from its caller to an engine: as a name and bytes, so that nothing in
/// between has to know it.
namespace meander {

/// Gives the memory for a result of `count` values: the host's or, for an array, the back end's. It is called once.
using PlaceResult = std::function<void*(std::size_t count)>;

struct Call {
  const char* name;
  const void* parameters;
  std::size_t parameterBytes;
  std::size_t valueBytes;  ///< Of one value of the result.
  PlaceResult placeResult;
};

template <class Result>
struct ValueOf {
  using Type = Result;
};

template <class T>
struct ValueOf<std::vector<T>> {
  using Type = T;
};

/// The type of an operation's result or, if that is an array, of its elements.
template <class Op>
using ResultValue = typename ValueOf<typename Op::Result>::Type;

template <class Op>
inline constexpr bool kGivesArray = !std::is_same_v<ResultValue<Op>, typename Op::Result>;

template <class Op>
inline constexpr std::size_t kParameterBytes = std::is_empty_v<Op> ? 0 : sizeof(Op);

template <class Op, class... Ops>
inline constexpr int kNamesakes = ((std::string_view(Op::kName) == Ops::kName ? 1 : 0) + ...);

/// The operations that one kind of object takes.
template <class... Ops>
struct OperationList {
  static_assert(((std::is_trivially_copyable_v<Ops> && std::is_trivially_copyable_v<ResultValue<Ops>>) && ...),
                "parameters and results are copied as bytes");
  static_assert(((kNamesakes<Ops, Ops...> == 1) && ...), "two operations have the same name");

  template <class Op>
  static constexpr bool kHas = (std::is_same_v<Op, Ops> || ...);
};

}  // namespace meander
