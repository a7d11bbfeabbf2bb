// Every register and field as run-time data, for tools that print, parse or edit them.
#pragma once

#include <optional>
#include <span>
#include <vaquita/registers/declaration.hpp>
#include <vector>

namespace vaquita {

/// A `natural` is unsigned, an `integer` is signed, and a `real` is the top bits of a float.
enum class FieldKind : u8 { flag, natural, integer, real, enumeration };

struct FieldInfo {
  std::string_view name;
  FieldKind kind{};
  int shift = 0;
  int width = 0;
  std::span<const std::string_view> enumerators;  ///< By value; empty where a value has no name.

  constexpr u32 mask() const { return low_bits(width) << shift; }
  constexpr u32 bits(u32 word) const { return (word & mask()) >> shift; }
  constexpr u32 with_bits(u32 word, u32 value) const {
    return (word & ~mask()) | (value << shift & mask());
  }
};

struct RegisterInfo {
  Slot slot;  ///< Names are unique across the three buses.
  std::vector<FieldInfo> fields;
  u32 default_word = 0;  ///< What the struct packs to when no member is given.
};

/// One member of a register family.
struct RegisterRef {
  const RegisterInfo* info = nullptr;
  u32 index = 0;
};

std::span<const RegisterInfo> register_catalog();
std::optional<RegisterRef> find_register(Bus bus, u32 address);

}  // namespace vaquita
