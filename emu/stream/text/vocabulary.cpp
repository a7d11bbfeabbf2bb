#include "stream/text/vocabulary.hpp"

#include <unordered_map>
#include <vaquita/gx/texture_layout.hpp>
#include "base/lower_case.hpp"

namespace vaquita::text {
namespace {

/// The hardware stores a size as one less than it is, and an address in lines of 32 bytes. The text
/// offers the true size and the address in bytes as well.
std::optional<FieldSyntax> friendly_spelling(const FieldInfo& field) {
  constexpr std::string_view less_one = "_minus_1";
  FieldSyntax spelling{field};
  if (field.name.ends_with(less_one)) {
    spelling.info.name.remove_suffix(less_one.size());
    spelling.offset = 1;
  } else if (field.name == "line") {
    spelling.info.name = "address";
    spelling.unit = line_size;
  } else {
    return {};
  }
  return spelling;
}

/// The hardware splits a copy's format over two neighbouring fields, with its top bit lowest. The
/// text treats the four bits as one field, and lists its names in the order that those bits give.
void join_copy_format(std::vector<FieldSyntax>& fields) {
  const auto high = std::ranges::find_if(
      fields, [](const FieldSyntax& spelling) { return spelling.info.name == "format_high"; });
  static const auto names = [shift = high->info.shift] {
    std::array<std::string_view, 16> by_bits;
    for (u32 bits = 0; bits < by_bits.size(); ++bits)
      by_bits[bits] = name_of(unpack<bp::Copy>(bits << shift).format());
    return by_bits;
  }();
  high[0].printed = high[1].printed = false;
  fields.insert(high, FieldSyntax{{"format", FieldKind::enumeration, high->info.shift, 4, names}});
}

/// What the fields of a TEV combiner mean in compare mode.
std::optional<FieldSyntax> compare_spelling(FieldInfo field) {
  if (field.name == "subtract") {
    field.name = "equal";
  } else if (field.name == "scale") {
    field.name = "comparison";
    field.enumerators = names_of<TevComparison>().first(field.enumerators.size());
  } else {
    return {};
  }
  return FieldSyntax{.info = field, .printed = false};
}

RegisterSyntax syntax_of(const RegisterInfo& info) {
  RegisterSyntax syntax{info.slot};
  // A register that is one whole float is written as a row of one number, with no field names.
  if (info.fields[0].kind == FieldKind::real && info.fields[0].width == 32) return syntax;
  const bool combiner =
      info.slot.name == bp::TevColor::slot.name || info.slot.name == bp::TevAlpha::slot.name;
  for (const FieldInfo& field : info.fields) {
    const std::optional<FieldSyntax> second =
        combiner ? compare_spelling(field) : friendly_spelling(field);
    if (second) syntax.fields.push_back(*second);
    syntax.fields.push_back({.info = field, .printed = !second || !second->printed});
    syntax.field_bits |= field.mask();
  }
  if (info.slot.name == bp::Copy::slot.name) join_copy_format(syntax.fields);
  syntax.fields.push_back({.info = other_bits.info, .printed = false});
  return syntax;
}

std::vector<RegisterSyntax> make_vocabulary() {
  std::vector<RegisterSyntax> all;
  for (const RegisterInfo& info : register_catalog()) all.push_back(syntax_of(info));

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
  all.push_back(syntax_of(color));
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

std::span<const RegisterSyntax> vocabulary() {
  static const std::vector<RegisterSyntax> all = make_vocabulary();
  return all;
}

const RegisterSyntax* find_register_syntax(std::string_view word) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, const RegisterSyntax*> map;
    for (const RegisterSyntax& syntax : vocabulary()) map[syntax.slot.name] = &syntax;
    return map;
  }();
  const auto found = by_name.find(lower_case(word));
  return found == by_name.end() ? nullptr : found->second;
}

Location locate(Bus bus, u32 address) {
  static const auto by_address = [] {
    std::array<std::vector<Location>, 3> buses;
    for (const RegisterSyntax& syntax : vocabulary()) {
      std::vector<Location>& map = buses[static_cast<u32>(syntax.slot.bus)];
      for (u32 index = 0; index < syntax.slot.count; ++index) {
        const u32 first = syntax.slot.address(index);
        map.resize(std::max<std::size_t>(map.size(), first + syntax.words));
        for (u32 word = 0; word < syntax.words; ++word) map[first + word] = {&syntax, index, word};
      }
    }
    return buses;
  }();
  const std::vector<Location>& map = by_address[static_cast<u32>(bus)];
  return address < map.size() ? map[address] : Location{};
}

}  // namespace vaquita::text
