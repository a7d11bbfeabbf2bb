#include <fmt/format.h>

#include <vaquita/gx/texture_encoder.hpp>

#include "stream/text/statements.hpp"
#include "stream/text/vocabulary.hpp"

namespace vaquita::text {
namespace {

void read_hex(Lexer& lexer, Encoder& out) {
  while (lexer.more()) {
    const std::string_view word = lexer.take("bytes");
    for (std::size_t at = 0; at < word.size(); at += 2) {
      const std::string_view pair = word.substr(at, 2);
      u8 byte = 0;
      if (std::from_chars(pair.data(), pair.data() + pair.size(), byte, 16).ptr - pair.data() !=
          2) {
        throw SyntaxError(word, fmt::format("expected pairs of hexadecimal digits with no 0x, but "
                                            "found {}",
                                            in_quotes(word)));
      }
      out.put(byte);
    }
  }
}

template <class Number>
void read_numbers(Lexer& lexer, Encoder& out) {
  using Limits = std::numeric_limits<Number>;
  while (lexer.more()) {
    const std::string_view word = lexer.take("a number");
    if constexpr (Limits::is_integer) {
      out.put(static_cast<Number>(parse_integer(word, Limits::min(), Limits::max())));
    } else {
      out.put(parse_float_bits(word));
    }
  }
}

Rgba8 parse_texel(std::string_view word) {
  const bool opaque = word.size() == std::string_view("0xRRGGBB").size();
  if (!spells(word.substr(0, 2), "0x") ||
      (!opaque && word.size() != std::string_view("0xRRGGBBAA").size())) {
    throw SyntaxError(
        word, fmt::format("expected 0xRRGGBB or 0xRRGGBBAA, but found {}", in_quotes(word)));
  }
  const u32 rgba = opaque ? parse_natural(word) << 8 | 0xFF : parse_natural(word);
  return {u8(rgba >> 24), u8(rgba >> 16), u8(rgba >> 8), u8(rgba)};
}

/// A line of text is a row of the picture.
Image read_picture(Lexer& lexer) {
  Image picture;
  do {
    const std::string_view row = lexer.peek();
    const std::size_t before = picture.pixels.size();
    do {
      picture.pixels.push_back(parse_texel(lexer.take("rows of texels")));
    } while (lexer.more_on_line());
    const std::size_t width = picture.pixels.size() - before;
    if (width > max_texture_size || ++picture.height > max_texture_size)
      throw SyntaxError(row, fmt::format("a texture is at most {0}x{0}", max_texture_size));
    if (before == 0) picture.width = static_cast<int>(width);
    if (static_cast<int>(width) != picture.width) {
      throw SyntaxError(
          row, fmt::format("this row has {} texels, but the first has {}", width, picture.width));
    }
  } while (lexer.more());
  return picture;
}

void read_texels(Lexer& lexer, Encoder& out) {
  const std::string_view word = lexer.take("a texture format");
  const auto format = static_cast<TextureFormat>(
      parse_value(choice_field("texture format", names_of<TextureFormat>(), 4), word));
  if (name_of(format).empty() || palette_entries(format) != 0)
    throw SyntaxError(word, "texels takes a format with no palette; write indices with hex");
  out.append(encode_texture(read_picture(lexer), format).texels);
}

struct DataStatement {
  std::string_view keyword;
  void (*read)(Lexer&, Encoder&);
};

constexpr std::array<DataStatement, 8> data_statements{{{"hex", read_hex},
                                                        {"u8", read_numbers<u8>},
                                                        {"s8", read_numbers<s8>},
                                                        {"u16", read_numbers<u16>},
                                                        {"s16", read_numbers<s16>},
                                                        {"u32", read_numbers<u32>},
                                                        {"f32", read_numbers<float>},
                                                        {"texels", read_texels}}};

}  // namespace

bool read_data(Lexer& lexer, std::string_view keyword, Encoder& out) {
  for (const DataStatement& statement : data_statements) {
    if (!spells(keyword, statement.keyword)) continue;
    statement.read(lexer, out);
    return true;
  }
  return false;
}

std::vector<std::string_view> data_keywords() {
  std::vector<std::string_view> keywords;
  keywords.reserve(data_statements.size());
  for (const DataStatement& statement : data_statements) keywords.push_back(statement.keyword);
  return keywords;
}

}  // namespace vaquita::text
