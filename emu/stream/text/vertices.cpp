#include "stream/text/vertices.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "base/names.hpp"
#include "stream/text/values.hpp"

namespace vaquita::text {
namespace {

/// The widths of a colour's components, from the top of its bytes down.
std::span<const int> component_widths(ColorType type) {
  static constexpr std::array<std::array<int, 4>, 6> widths{
      {{5, 6, 5}, {8, 8, 8}, {8, 8, 8, 8}, {4, 4, 4, 4}, {6, 6, 6, 6}, {8, 8, 8, 8}}};
  return std::span(widths[static_cast<u32>(type)]).first(type <= ColorType::rgb8 ? 3 : 4);
}

constexpr bool is_signed(ComponentType type) {
  return type == ComponentType::int8 || type == ComponentType::int16;
}

u32 read_bytes(const u8* bytes, u32 size) {
  u32 value = 0;
  for (const u8 byte : ByteSpan(bytes, size)) value = value << 8 | byte;
  return value;
}

void put_bytes(Encoder& out, u32 value, u32 size) {
  while (size-- > 0) out.put(static_cast<u8>(value >> 8 * size));
}

void for_each_attribute(const VertexLayout& layout, auto&& visit) {
  for (u32 number = 0; number < attribute_count; ++number) {
    const AttributeLayout& attribute = layout.attributes[number];
    if (attribute.present()) visit(static_cast<Attribute>(number), attribute);
  }
}

std::string_view column_names(Attribute which, const AttributeLayout& attribute) {
  if (attribute.indexed()) return attribute.indices == 1 ? "index" : "3 indices";
  if (is_color(which)) {
    if (attribute.color_type == ColorType::rgbx8) return "rgbx";
    return std::string_view("rgba").substr(0, component_widths(attribute.color_type).size());
  }
  if (attribute.components == 9) return "xyz xyz xyz";
  return std::string_view(which >= Attribute::tex0 ? "st" : "xyz").substr(0, attribute.components);
}

// Every value is printed with a space before it, and every attribute with a comma after it.

void print_color(std::string& out, const AttributeLayout& attribute, const u8* data) {
  const u32 packed = read_bytes(data, attribute.data_size);
  int shift = 8 * attribute.data_size;
  for (const int width : component_widths(attribute.color_type)) {
    shift -= width;
    const u32 top = (packed >> shift & low_bits(width)) << (8 - width);
    out += ' ';
    print_number(out, top | top >> width);
  }
}

void print_components(std::string& out, const AttributeLayout& attribute, const u8* data,
                      u32 count) {
  const u32 size = size_of(attribute.type);
  for (u32 component = 0; component < count; ++component) {
    const u32 bits = read_bytes(data + component * size, size);
    out += ' ';
    if (attribute.type == ComponentType::float32) {
      print_float_bits(out, bits);
    } else {
      const s32 value = is_signed(attribute.type) ? sign_extend(bits, 8 * size) : s32(bits);
      print_number(out, std::ldexp(value, -attribute.shift));
    }
  }
}

/// Of three normals with an index each, `data` is one.
void print_data(std::string& out, Attribute which, const AttributeLayout& attribute,
                const u8* data) {
  if (is_color(which)) return print_color(out, attribute, data);
  print_components(out, attribute, data, attribute.components / attribute.indices);
}

u32 parse_fixed_point(std::string_view word, const AttributeLayout& attribute) {
  const double span = low_bits(8 * size_of(attribute.type));
  const double least = is_signed(attribute.type) ? -(span + 1) / 2 : 0;
  const double steps = std::round(std::ldexp(parse_real(word), attribute.shift));
  if (!(steps >= least && steps <= least + span)) {
    throw SyntaxError(word,
                      fmt::format("this {} holds {} to {}, but found {}", name_of(attribute.type),
                                  std::ldexp(least, -attribute.shift),
                                  std::ldexp(least + span, -attribute.shift), in_quotes(word)));
  }
  return static_cast<u32>(static_cast<s32>(steps));
}

class VertexReader {
 public:
  VertexReader(Lexer& lexer, const VertexLayout& layout, Encoder& out)
      : lexer_(lexer), layout_(layout), out_(out) {}

  void read() {
    if (layout_.size == 0) throw SyntaxError(lexer_.peek(), "vcd_low gives a vertex no attributes");
    read_indices(std::popcount(layout_.matrix_indices), 1);
    for_each_attribute(layout_, [&](Attribute which, const AttributeLayout& attribute) {
      if (attribute.indexed()) return read_indices(attribute.indices, attribute.index_size());
      if (is_color(which)) return read_color(attribute);
      read_components(attribute);
    });
    if (lexer_.more_on_line()) throw wrong_count(lexer_.peek(), "many");
  }

 private:
  SyntaxError wrong_count(std::string_view at, std::string_view how) const {
    return {at, fmt::format("too {} values for a vertex of {}", how, describe_layout(layout_))};
  }

  std::string_view take() {
    if (!std::exchange(first_, false) && !lexer_.more_on_line())
      throw wrong_count(lexer_.end_of_last(), "few");
    return lexer_.take("a value");
  }

  void read_indices(u32 count, u32 size) {
    while (count-- > 0) put_bytes(out_, parse_natural(take(), low_bits(8 * size)), size);
  }

  void read_color(const AttributeLayout& attribute) {
    u32 packed = 0;
    for (const int width : component_widths(attribute.color_type))
      packed = packed << width | parse_natural(take(), 255) >> (8 - width);
    put_bytes(out_, packed, attribute.data_size);
  }

  void read_components(const AttributeLayout& attribute) {
    for (u32 component = 0; component < attribute.components; ++component) {
      const bool real = attribute.type == ComponentType::float32;
      put_bytes(out_, real ? parse_float_bits(take()) : parse_fixed_point(take(), attribute),
                size_of(attribute.type));
    }
  }

  Lexer& lexer_;
  const VertexLayout& layout_;
  Encoder& out_;
  bool first_ = true;
};

}  // namespace

std::string describe_layout(const VertexLayout& layout) {
  std::string columns;
  for (u32 bit = 0; layout.matrix_indices >> bit != 0; ++bit) {
    if ((layout.matrix_indices >> bit & 1) == 0) continue;
    columns += bit == 0 ? "position_matrix, " : fmt::format("tex{}_matrix, ", bit - 1);
  }
  for_each_attribute(layout, [&](Attribute which, const AttributeLayout& attribute) {
    columns += fmt::format("{} {}, ", name_of(which), column_names(which, attribute));
  });
  return columns.empty() ? "no attributes" : columns.substr(0, columns.size() - 2);
}

void print_vertex(std::string& out, const VertexLayout& layout, const u8* vertex) {
  for (const u8 row : ByteSpan(vertex, std::popcount(layout.matrix_indices))) {
    out += ' ';
    print_number(out, row);
    out += ',';
  }
  for_each_attribute(layout, [&](Attribute which, const AttributeLayout& attribute) {
    if (!attribute.indexed()) print_data(out, which, attribute, vertex + attribute.offset);
    for (u32 part = 0; attribute.indexed() && part < attribute.indices; ++part) {
      out += ' ';
      print_number(out, attribute.index(vertex, part));
    }
    out += ',';
  });
  out.pop_back();
}

void print_fetched(std::string& out, const VertexLayout& layout, const u8* vertex,
                   const Registers& registers, const Memory& memory) {
  if (layout.skips(vertex)) {
    out += " skipped";
    return;
  }
  for_each_attribute(layout, [&](Attribute which, const AttributeLayout& attribute) {
    if (!attribute.indexed()) return;
    const u32 base = registers.get<cp::ArrayBase>(static_cast<u32>(which)).address;
    const u32 stride = registers.get<cp::ArrayStride>(static_cast<u32>(which)).bytes;
    const u32 part_size = attribute.data_size / attribute.indices;
    for (u32 part = 0; part < attribute.indices; ++part) {
      std::array<u8, 9 * sizeof(float)> data{};
      memory.read(base + attribute.index(vertex, part) * stride + part * part_size, data);
      print_data(out, which, attribute, data.data());
    }
    out += ',';
  });
  out.pop_back();
}

void read_vertex(Lexer& lexer, const VertexLayout& layout, Encoder& out) {
  VertexReader(lexer, layout, out).read();
}

}  // namespace vaquita::text
