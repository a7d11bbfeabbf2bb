#include "stream/text/vertices.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/names.hpp"
#include "gx/vertex_codec.hpp"
#include "stream/text/values.hpp"

namespace vaquita::text {
namespace {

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
    return std::string_view("rgba").substr(0, channel_widths(attribute.color_type)[3] > 0 ? 4 : 3);
  }
  if (attribute.components == 9) return "xyz xyz xyz";
  return std::string_view(which >= Attribute::tex0 ? "st" : "xyz").substr(0, attribute.components);
}

// Every value is printed with a space before it, and every attribute with a comma after it.

void print_color(std::string& out, const AttributeLayout& attribute, const u8* data) {
  const u32 packed = read_unsigned(data, attribute.data_size);
  int shift = 8 * attribute.data_size;
  for (const int width : channel_widths(attribute.color_type)) {
    if (width == 0) continue;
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
    const u8* bytes = data + component * size;
    out += ' ';
    if (attribute.type == ComponentType::float32) {
      print_float_bits(out, read_unsigned(bytes, size));
    } else {
      print_number(out, double{read_component(bytes, attribute.type, attribute.shift)});
    }
  }
}

/// Prints what one index fetches, or the whole of an attribute that has no index.
void print_data(std::string& out, Attribute which, const AttributeLayout& attribute,
                const u8* data) {
  if (is_color(which)) return print_color(out, attribute, data);
  print_components(out, attribute, data, attribute.components / attribute.indices);
}

double parse_fixed_point(std::string_view word, const AttributeLayout& attribute) {
  const double value = parse_real(word);
  if (const FixedPointRange range(attribute.type, attribute.shift); !range.holds(value)) {
    throw SyntaxError(word,
                      fmt::format("this {} holds {} to {}, but found {}", name_of(attribute.type),
                                  range.least, range.most, in_quotes(word)));
  }
  return value;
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
    while (count-- > 0) write_unsigned(out_, parse_natural(take(), low_bits(8 * size)), size);
  }

  void read_color(const AttributeLayout& attribute) {
    u32 packed = 0;
    for (const int width : channel_widths(attribute.color_type)) {
      if (width > 0) packed = packed << width | parse_natural(take(), 255) >> (8 - width);
    }
    write_unsigned(out_, packed, attribute.data_size);
  }

  void read_components(const AttributeLayout& attribute) {
    for (u32 component = 0; component < attribute.components; ++component) {
      if (attribute.type == ComponentType::float32) {
        out_.put(parse_float_bits(take()));  // As bits, which keeps the payload of a NaN.
      } else {
        write_component(out_, attribute.type, attribute.shift,
                        parse_fixed_point(take(), attribute));
      }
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
