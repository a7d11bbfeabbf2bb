// The names of enumerators, taken from their declarations so that no table can fall out of step.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace vaquita {
namespace detail {

/// GCC and Clang both end the signature in "Value = Type::name]", or in a cast if it has no name.
template <auto Value>
constexpr auto enumerator_name() {
  const std::string_view signature = __PRETTY_FUNCTION__;
  const std::string_view value = signature.substr(0, signature.size() - 1);
  const std::size_t before = value.find_last_of(":) ");
  return value[before] == ':' ? value.substr(before + 1) : std::string_view{};
}

template <class Enum>
inline constexpr auto enumerator_names = []<std::size_t... Value>(std::index_sequence<Value...>) {
  return std::array{enumerator_name<static_cast<Enum>(Value)>()...};
}
(std::make_index_sequence<32>{});

}  // namespace detail

/// The names of the values 0 to 31 of an enum; empty where a value has none.
template <class Enum>
constexpr std::span<const std::string_view> names_of() {
  return detail::enumerator_names<Enum>;
}

template <class Enum>
constexpr std::string_view name_of(Enum value) {
  const auto index = static_cast<std::size_t>(value);
  return index < names_of<Enum>().size() ? names_of<Enum>()[index] : std::string_view{};
}

}  // namespace vaquita
