#include "console/loading/symbols.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <map>
#include <mutex>

#include "base/format.hpp"
#include "console/loading/elf.hpp"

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

std::string readable_name(std::string_view linker_name) {
  if (linker_name.starts_with("_Z") && is_safe_to_demangle(linker_name)) {
    const std::unique_ptr<char, void (*)(void*)> demangled(
        abi::__cxa_demangle(std::string(linker_name).c_str(), nullptr, nullptr, nullptr),
        std::free);
    if (demangled) return printable(without_parameters(demangled.get()));
  }
  return printable(linker_name);
}

}  // namespace

struct Symbols::Tables {
  SharedBytes file;  ///< The functions' names point into it.
  /// By address. Of several names for one address, the best is last.
  std::vector<Elf::Function> functions;

  /// Few functions are ever asked for, so each is demangled only then.
  mutable std::map<u32, std::string> readable_names;
  mutable std::mutex names_mutex;

  std::string_view function_at(u32 address) const {
    const auto after = std::ranges::upper_bound(functions, address, {}, &Elf::Function::address);
    if (after == functions.begin()) return {};
    const Elf::Function& function = after[-1];
    const bool inside = function.size != 0 ? address - function.address < function.size
                                           : address < function.section_end;
    if (!inside) return {};
    const std::scoped_lock lock(names_mutex);
    const auto [entry, is_new] = readable_names.try_emplace(function.address);
    if (is_new) entry->second = readable_name(function.name);
    return entry->second;
  }
};

Symbols Symbols::read(const SharedBytes& elf, const std::string& name) {
  const Elf file(BinaryFile(elf, name));
  auto tables = std::make_shared<Tables>();
  tables->file = elf;
  try {
    tables->functions = file.functions();
  } catch (const Error&) {
    return {};
  }
  std::ranges::stable_sort(tables->functions, {}, [](const Elf::Function& function) {
    return std::tuple(function.address, function.size != 0, function.is_global);
  });
  Symbols symbols;
  if (!tables->functions.empty()) symbols.tables_ = std::move(tables);
  return symbols;
}

std::optional<u32> Symbols::address_of(std::string_view function) const {
  if (empty()) return {};
  // A file may have a static function of the same name as a global one.
  std::optional<u32> address;
  for (const Elf::Function& candidate : tables_->functions) {
    if (candidate.name == function && (candidate.is_global || !address))
      address = candidate.address;
  }
  return address;
}

Symbols::Location Symbols::locate(u32 address) const {
  Location location;
  if (empty()) return location;
  location.function = tables_->function_at(address);
  return location;
}

}  // namespace vaquita::console
