#include "stream/text/vocabulary.hpp"

#include <unordered_map>
#include <vaquita/gx/texture_layout.hpp>

namespace vaquita::text {
namespace {

/// Sizes are written whole and addresses in bytes, whatever the hardware stores.
std::optional<Term> friendly_spelling(const FieldInfo& field) {
  constexpr std::string_view less_one = "_minus_1";
  Term term{field};
  if (field.name.ends_with(less_one)) {
    term.field.name.remove_suffix(less_one.size());
    term.offset = 1;
  } else if (field.name == "line") {
    term.field.name = "address";
    term.unit = line_size;
  } else {
    return {};
  }
  return term;
}

/// The copy format's two fields lie side by side, so together they are one of scrambled names.
void join_copy_format(std::vector<Term>& terms) {
  const auto high = std::ranges::find_if(
      terms, [](const Term& term) { return term.field.name == "format_high"; });
  static const auto names = [shift = high->field.shift] {
    std::array<std::string_view, 16> by_bits;
    for (u32 bits = 0; bits < by_bits.size(); ++bits)
      by_bits[bits] = name_of(unpack<bp::Copy>(bits << shift).format());
    return by_bits;
  }();
  high[0].printed = high[1].printed = false;
  terms.insert(high, Term{{"format", FieldKind::enumeration, high->field.shift, 4, names}});
}

/// What the fields of a TEV combiner mean in compare mode.
std::optional<Term> compare_spelling(FieldInfo field) {
  if (field.name == "subtract") {
    field.name = "equal";
  } else if (field.name == "scale") {
    field.name = "comparison";
    field.enumerators = names_of<TevComparison>().first(field.enumerators.size());
  } else {
    return {};
  }
  return Term{.field = field, .printed = false};
}

Target register_target(const RegisterInfo& info) {
  Target target{info.slot};
  if (info.fields[0].kind == FieldKind::real && info.fields[0].width == 32) return target;
  const bool combiner =
      info.slot.name == bp::TevColor::slot.name || info.slot.name == bp::TevAlpha::slot.name;
  for (const FieldInfo& field : info.fields) {
    const std::optional<Term> second =
        combiner ? compare_spelling(field) : friendly_spelling(field);
    if (second) target.terms.push_back(*second);
    target.terms.push_back({.field = field, .printed = !second || !second->printed});
    target.field_bits |= field.mask();
  }
  if (info.slot.name == bp::Copy::slot.name) join_copy_format(target.terms);
  target.terms.push_back({.field = other_bits.field, .printed = false});
  return target;
}

std::vector<Target> make_targets() {
  std::vector<Target> all;
  for (const RegisterInfo& info : register_catalog()) all.push_back(register_target(info));

  const auto add_rows = [&](std::string_view name, u32 base, u32 count, u32 words) {
    all.push_back({.slot = {Bus::xf, name, base, count, words}, .words = words});
  };
  add_rows("matrix", xf::matrices, 64, 4);
  add_rows("normal_matrix", xf::normal_matrices, 32, 3);
  add_rows("post_matrix", xf::post_matrices, 64, 4);

  const auto light_slot = [](std::string_view name, u32 word) {
    return Slot{Bus::xf, name, xf::lights + word, 8, xf::LightWords::size};
  };
  RegisterInfo color = *find_register(Bus::xf, xf::AmbientColor::slot.base)->info;
  color.slot = light_slot("light_color", xf::LightWords::color);
  all.push_back(register_target(color));
  for (const Slot& slot :
       {light_slot("light_angle_attenuation", xf::LightWords::angle_attenuation),
        light_slot("light_distance_attenuation", xf::LightWords::distance_attenuation),
        light_slot("light_position", xf::LightWords::position),
        light_slot("light_direction", xf::LightWords::direction)}) {
    all.push_back({.slot = slot, .words = 3});
  }
  return all;
}

}  // namespace

std::span<const Target> targets() {
  static const std::vector<Target> all = make_targets();
  return all;
}

const Target* find_target(std::string_view word) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, const Target*> map;
    for (const Target& target : targets()) map[target.slot.name] = &target;
    return map;
  }();
  const auto found = by_name.find(lower_case(word));
  return found == by_name.end() ? nullptr : found->second;
}

Location locate(Bus bus, u32 address) {
  static const auto by_address = [] {
    std::array<std::vector<Location>, 3> buses;
    for (const Target& target : targets()) {
      std::vector<Location>& map = buses[static_cast<u32>(target.slot.bus)];
      for (u32 index = 0; index < target.slot.count; ++index) {
        const u32 first = target.slot.address(index);
        map.resize(std::max<std::size_t>(map.size(), first + target.words));
        for (u32 word = 0; word < target.words; ++word) map[first + word] = {&target, index, word};
      }
    }
    return buses;
  }();
  const std::vector<Location>& map = by_address[static_cast<u32>(bus)];
  return address < map.size() ? map[address] : Location{};
}

}  // namespace vaquita::text
