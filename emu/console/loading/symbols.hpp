// The names that an ELF gives to addresses, for backtraces, hazards and profiles.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vaquita/base/shared_bytes.hpp>

namespace vaquita::console {

/// Copies are cheap, share one table, and may be used on several threads.
class Symbols {
 public:
  /// A part that is not known is empty, or 0. The views last as long as any copy of the Symbols.
  struct Location {
    std::string_view function;  ///< Demangled, and without its parameters.
    std::string_view file;
    int line = 0;
  };

  Symbols() = default;
  /// Throws Error if the file is not a PowerPC program. A program runs without its symbols, so
  /// damage to those only means that they are missing.
  static Symbols read(const SharedBytes& elf, const std::string& name);

  bool empty() const { return tables_ == nullptr; }
  /// `function` is the linker's name, which for C++ is the mangled one.
  std::optional<u32> address_of(std::string_view function) const;
  Location locate(u32 address) const;

 private:
  class Tables;
  std::shared_ptr<Tables> tables_;
};

}  // namespace vaquita::console
