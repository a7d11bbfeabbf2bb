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

// These write into a line that has room, and return the end of what they have written.

char* put_text(char* out, std::string_view text) { return out + text.copy(out, text.size()); }

char* put_index(char* out, u32 index) {
  constexpr std::size_t most_digits = 5;
  *out++ = ' ';
  return std::to_chars(out, out + most_digits, index).ptr;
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

u16 RecentVertices::number_of(const Sources::Key& source) {
  if (source_count == UINT16_MAX) *this = {};
  return sources.find(source, [this] { return source_count++; });
}

VertexPrinter::VertexPrinter(const VertexLayout& layout, const Registers& registers,
                             const Memory& memory, RecentVertices& recent)
    : layout_(layout), memory_(memory), recent_(recent) {
  for_each_attribute(layout, [&](Attribute which, const AttributeLayout& attribute) {
    Column& column = columns_[column_count_++];
    column = {which, &attribute};
    // Three normals are printed one by one, whether or not each has an index.
    column.parts = attribute.components == 9 ? 3 : 1;
    column.part_size = attribute.data_size / column.parts;
    const u32 format = is_color(which) ? 1 | static_cast<u32>(attribute.color_type) << 1
                                       : static_cast<u32>(attribute.type) << 1;
    column.format = static_cast<u16>(format << 8 | attribute.shift);
    if (!attribute.indexed()) return;
    fetches_ = true;
    column.base = registers.get<cp::ArrayBase>(static_cast<u32>(which)).address;
    column.array = memory.from(column.base);
    column.stride = registers.get<cp::ArrayStride>(static_cast<u32>(which)).bytes;
  });
  if (!fetches_ || layout.size > most_remembered_bytes) return;
  RecentVertices::Sources::Key source{memory.version(), layout.matrix_indices};
  for (const Column& column : std::span(columns_).first(column_count_)) {
    const AttributeLayout& attribute = *column.attribute;
    source[2 + static_cast<u32>(column.which)] =
        u64{column.base} << 32 | column.stride << 24 | u32{column.format} << 8 |
        static_cast<u32>(attribute.mode) << 6 | u32{attribute.components} << 2 | attribute.indices;
  }
  source_ = recent.number_of(source);
}

std::string_view VertexPrinter::line(const u8* vertex) {
  if (!source_) return print_line(vertex);
  return recent_.lines.of({vertex, layout_.size}, *source_,
                          [&](std::string& text) { text += print_line(vertex); });
}

std::string_view VertexPrinter::print_line(const u8* vertex) {
  char* out = put_text(line_.data(), " ");
  for (const u8 row : ByteSpan(vertex, std::popcount(layout_.matrix_indices)))
    out = put_text(put_index(out, row), ",");
  for (const Column& column : std::span(columns_).first(column_count_)) {
    const AttributeLayout& attribute = *column.attribute;
    if (attribute.indexed()) {
      for (u32 part = 0; part < attribute.indices; ++part)
        out = put_index(out, attribute.index(vertex, part));
    } else {
      for (u32 part = 0; part < column.parts; ++part)
        out = put_part(out, column, vertex + attribute.offset + part * column.part_size);
    }
    *out++ = ',';
  }
  --out;
  if (fetches_) out = put_fetched(put_text(out, "  #"), vertex);
  return {line_.data(), out};
}

inline char* VertexPrinter::put_part(char* out, const Column& column, const u8* data) {
  return recent_.attributes.put(
      out, {data, column.part_size}, column.format, [&](std::string& text) {
        const AttributeLayout& attribute = *column.attribute;
        if (is_color(column.which)) return print_color(text, attribute, data);
        print_components(text, attribute, data, attribute.components / column.parts);
      });
}

char* VertexPrinter::put_fetched(char* out, const u8* vertex) {
  if (layout_.skips(vertex)) return put_text(out, " skipped");
  for (const Column& column : std::span(columns_).first(column_count_)) {
    const AttributeLayout& attribute = *column.attribute;
    if (!attribute.indexed()) continue;
    for (u32 part = 0; part < column.parts; ++part) {
      const u32 index = attribute.index(vertex, attribute.indices > 1 ? part : 0);
      const u32 offset = index * column.stride + part * column.part_size;
      if (offset + column.part_size <= column.array.size()) {
        out = put_part(out, column, &column.array[offset]);
      } else {
        std::array<u8, most_remembered_bytes> data{};
        memory_.read(column.base + offset, data);
        out = put_part(out, column, data.data());
      }
    }
    *out++ = ',';
  }
  return out - 1;
}

void read_vertex(Lexer& lexer, const VertexLayout& layout, Encoder& out) {
  VertexReader(lexer, layout, out).read();
}

}  // namespace vaquita::text
