#include "console/loading/symbols.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <map>
#include <mutex>

#include "base/format.hpp"
#include "console/loading/elf.hpp"
#include "console/loading/line_table.hpp"

namespace vaquita::console {
namespace {

/// "Ship::draw(float) const" becomes "Ship::draw".
std::string_view without_parameters(std::string_view name) {
  int depth = 0;
  for (std::size_t at = name.rfind(')'); at < name.size(); --at) {
    if (name[at] == ')') ++depth;
    if (name[at] == '(' && --depth == 0) return name.substr(0, at);
  }
  return name;
}

/// A mangled name can refer back to its own parts, as in "S1_" and "T_", and each reference can
/// double the length of the result. So a short, hostile name could fill all memory.
bool is_safe_to_demangle(std::string_view name) {
  constexpr int most_references = 12;
  constexpr std::string_view digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  int references = 0;
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (name[at] != 'S' && name[at] != 'T') continue;
    const std::size_t end = name.find_first_not_of(digits, at);
    if (end < name.size() && name[end] == '_') ++references;
  }
  // "Dp" expands a parameter pack, which multiplies the length by that of the pack.
  return references <= most_references && name.find("Dp") == name.rfind("Dp");
}

/// Compilers name their copies of a function "draw.constprop.0" and the like. Other dots stay,
/// since they join the parts of a name in Zig and Rust.
std::string_view without_copy_suffix(std::string_view name) {
  for (const std::string_view suffix : {".constprop.", ".isra.", ".part.", ".lto_priv.", ".llvm."})
    name = name.substr(0, name.find(suffix));
  constexpr std::string_view cold = ".cold";
  return name.substr(0, name.size() - (name.ends_with(cold) ? cold.size() : 0));
}

std::string readable_name(std::string_view linker_name) {
  linker_name = without_copy_suffix(linker_name);
  if (linker_name.starts_with("_Z") && is_safe_to_demangle(linker_name)) {
    const std::unique_ptr<char, void (*)(void*)> demangled(
        abi::__cxa_demangle(std::string(linker_name).c_str(), nullptr, nullptr, nullptr),
        std::free);
    if (demangled) return printable(without_parameters(demangled.get()));
  }
  return printable(linker_name);
}

}  // namespace

/// Most runs never ask where an address is, and the rest ask about few functions. So names are
/// demangled, and the lines are read, only when they are first needed.
class Symbols::Tables {
 public:
  Tables(SharedBytes file, const Elf& elf)
      : file_(std::move(file)), sections_(elf.sections()), functions_(elf.functions()) {
    std::ranges::stable_sort(functions_, {}, [](const Elf::Function& function) {
      return std::tuple(function.address, function.size != 0, function.is_global);
    });
  }

  std::span<const Elf::Function> functions() const { return functions_; }

  Location locate(u32 address) {
    const std::scoped_lock lock(mutex_);
    if (!lines_) lines_.emplace(sections_);
    const LineTable::Entry entry = lines_->find(address);
    const bool has_line = entry.file != nullptr && entry.line != 0;
    return {.function = function_at(address),
            .file = has_line ? std::string_view(*entry.file) : std::string_view(),
            .line = has_line ? entry.line : 0};
  }

 private:
  std::string_view function_at(u32 address) {
    const auto after = std::ranges::upper_bound(functions_, address, {}, &Elf::Function::address);
    if (after == functions_.begin()) return {};
    const Elf::Function& function = after[-1];
    const bool inside = function.size != 0 ? address - function.address < function.size
                                           : address < function.section_end;
    if (!inside) return {};
    const auto [entry, is_new] = readable_names_.try_emplace(function.address);
    if (is_new) entry->second = readable_name(function.name);
    return entry->second;
  }

  SharedBytes file_;  ///< The sections and the functions point into it.
  std::vector<Elf::Section> sections_;
  /// By address. Of several names for one address, the best is last.
  std::vector<Elf::Function> functions_;

  std::mutex mutex_;
  std::map<u32, std::string> readable_names_;
  std::optional<LineTable> lines_;
};

Symbols Symbols::read(const SharedBytes& elf, const std::string& name) {
  const Elf file(BinaryFile(elf, name));
  Symbols symbols;
  try {
    symbols.tables_ = std::make_shared<Tables>(elf, file);
  } catch (const Error&) {
    return {};
  }
  return symbols.tables_->functions().empty() ? Symbols() : symbols;
}

std::optional<u32> Symbols::address_of(std::string_view function) const {
  if (empty()) return {};
  // A file may have a static function of the same name as a global one.
  std::optional<u32> address;
  for (const Elf::Function& candidate : tables_->functions()) {
    if (candidate.name == function && (candidate.is_global || !address))
      address = candidate.address;
  }
  return address;
}

Symbols::Location Symbols::locate(u32 address) const {
  return empty() ? Location() : tables_->locate(address);
}

}  // namespace vaquita::console
