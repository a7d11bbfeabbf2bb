#include <fmt/format.h>

#include "analysis/compare/diff.hpp"
#include "base/names.hpp"
#include "stream/text/describe.hpp"

namespace vaquita {
namespace {

void compare_words(Bus bus, u32 address, u32 first, u32 second,
                   std::vector<RegisterDifference>& differences) {
  if (first == second) return;
  const std::string name = register_name(bus, address);
  if (const std::optional<RegisterRef> known = find_register(bus, address)) {
    for (const FieldInfo& field : known->info->fields) {
      if (field.bits(first) == field.bits(second)) continue;
      differences.push_back({fmt::format("{}.{}", name, field.name), describe_field(field, first),
                             describe_field(field, second)});
    }
    return;
  }
  const bool in_light = address >= xf::lights;
  const bool real = bus == Bus::xf && address < xf::first_register &&
                    !(in_light && address % xf::LightWords::size == xf::LightWords::color);
  const auto show = [&](u32 word) {
    return real ? fmt::format("{}", std::bit_cast<float>(word)) : fmt::format("{:#x}", word);
  };
  differences.push_back({bus == Bus::xf ? fmt::format("{} (word {:#05x})", name, address) : name,
                         show(first), show(second)});
}

void compare_tev_values(std::string name, TevValue first, TevValue second,
                        std::vector<RegisterDifference>& differences) {
  const auto show = [](TevValue v) { return fmt::format("{} {} {} {}", v[0], v[1], v[2], v[3]); };
  if (first != second) differences.push_back({std::move(name), show(first), show(second)});
}

}  // namespace

std::vector<RegisterDifference> compare_registers(const Registers& first, const Registers& second) {
  std::vector<RegisterDifference> differences;
  const auto compare = [&](Bus bus, std::size_t begin, std::size_t end) {
    for (auto address = static_cast<u32>(begin); address < end; ++address) {
      compare_words(bus, address, first.word(bus, address), second.word(bus, address), differences);
    }
  };
  // The TEV's colours and constants share their addresses, so they are compared by value instead.
  const u32 banks = bp::TevRedAlpha::slot.base;
  compare(Bus::bp, 0, banks);
  compare(Bus::bp, banks + first.tev_banks[0].size(), bp::WriteMask::slot.base);
  for (u32 index = 0; index < bp::TevRedAlpha::slot.count; ++index) {
    const auto which = static_cast<TevRegister>(index);
    compare_tev_values(fmt::format("TEV register {}", name_of(which)), first.tev_color(which),
                       second.tev_color(which), differences);
    compare_tev_values(fmt::format("TEV constant k{}", index), first.tev_konst(index),
                       second.tev_konst(index), differences);
  }
  compare(Bus::cp, 0, first.cp.size());
  compare(Bus::xf, xf::first_register, first.xf.size());
  compare(Bus::xf, 0, xf::first_register);
  return differences;
}

}  // namespace vaquita
