#include <vaquita/gx/encoder.hpp>

#include "stream/text/assembled.hpp"
#include "support/random.hpp"

namespace vaquita::test {
namespace {

std::string assembly_error(std::string_view text) {
  try {
    assemble(text, "a.gxs");
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

std::string replaced(std::string_view text, char from, std::string_view to) {
  std::string result;
  for (const char c : text) result += c == from ? to : std::string_view(&c, 1);
  return result;
}

constexpr std::string_view sample_text = R"(gxs 1
memory 0x1000
  hex 00ff
  texels rgba8
    0xff00aa 0x00ff00
end
list 0x2000
  tev_color[2] a=tex_a dest=c1
end
matrix[3] 1e3 nan inf -0.5
  & matrix[4] 0x3f800000 0 0 0
draw points
  0 0.5 -1, 255 0 0 255
call 0x2000
copy to_xfb
)";

}  // namespace

TEST_CASE("the way a file is typed or saved makes no difference") {
  std::string upper(sample_text);
  std::ranges::transform(upper, upper.begin(), [](char c) { return char(std::toupper(c)); });
  for (const std::string& variant :
       {upper, "\xEF\xBB\xBF" + std::string(sample_text), replaced(sample_text, '\n', "\r\n"),
        replaced(sample_text, '\n', "\r"), replaced(sample_text, ' ', "\t"),
        replaced(sample_text, '\n', " \n\n \n"), replaced(sample_text, '=', " = "),
        replaced(sample_text, '\n', "# end 1 & \xC3\xA9\n# draw\n"),
        std::string(sample_text.substr(0, sample_text.size() - 1))}) {
    CAPTURE(variant);
    CHECK(disassemble(assemble(variant)) == disassemble(assemble(sample_text)));
  }
}

TEST_CASE("an error gives the line, the column and the nearest name") {
  using Case = std::pair<std::string_view, std::string_view>;
  const auto [text, message] = GENERATE(values<Case>({
      {"nop\r\n\r\n\tz_mod test", "3:2: unknown statement 'z_mod'; did you mean 'z_mode'?"},
      {"\xEF\xBB\xBFz_mode tst=on", "1:8: unknown field 'tst'; did you mean 'test'?"},
      {"z_mode func=LES", "1:13: unknown func 'LES'; did you mean 'less'?"},
      {"draw triangels", "1:6: unknown primitive 'triangels'; did you mean 'triangles'?"},
      {"z_mode func", "1:12: expected '=' and a value"},
      {"z_mode func=\nnop", "1:13: expected a value after '='"},
      {"tev_color[16]", "1:11: expected a whole number from 0 to 15, but found '16'"},
      {"tev_ra r=1024", "1:10: expected a whole number from -1024 to 1023, but found '1024'"},
      {"copy_size width=0", "1:17: expected a whole number from 1 to 1024, but found '0'"},
      {"texture_address address=48", "1:25: address must be a multiple of 32"},
      {"z_mode other_bits=1", "1:8: other_bits must lie within 0xffffe0"},
      {"token 1 2", "1:9: too many values for token"},
      {"matrix[0] 1 2 3", "1:16: a row of matrix is 4 numbers"},
      {"light_position 1 2 3 4 5 6", "1:22: light_position[0] has room for only 3 numbers"},
      {"projection 1 & texgen_count 1", "1:16: '&' needs what lies at xf 0x1021"},
      {"draw points\n 0 0 0, 1 2 3\n 4",
       "2:14: too few values for a vertex of position xyz, color0 rgba"},
      {"draw points\n 0 0 0, 1 2 3 4 5",
       "2:17: too many values for a vertex of position xyz, color0 rgba"},
      {"vat_a position_type=int8 position_shift=1\ndraw points\n 64",
       "3:2: this int8 holds -64 to 63.5, but found '64'"},
      {"f32 0,5", "1:5: expected a number such as -1.5, but found '0,5'"},
      {"f32 1e39", "1:5: '1e39' is out of a float's range"},
      {"hex 0x12", "1:5: expected pairs of hexadecimal digits with no 0x, but found '0x12'"},
      {"texels i8\n 0x000000 0x000000\n 0x000000",
       "3:2: this row has 1 texels, but the first has 2"},
      {"nop\n 1 2", "2:2: no statement above takes these numbers"},
      {"invalidate_vertex_cache now", "1:25: unexpected 'now'"},
      {"nop\nmemory 0\n hex 00", "2:1: 'memory' has no 'end'"},
      {"memory 0x17fffff\n hex 0000\nend",
       "1:1: 2 bytes at 0x017fffff lie outside the gamecube's memory"},
      {"call 0x20", "1:6: no list has been written at this address, so the call needs size="},
      {"nop\nstart\nend", "2:1: 'start' cannot stand here"},
      {"start\n nop\nend", "2:2: start holds only registers and tmem"},
      {"start\n tmem 0xfffff\n u16 1\n end\nend", "2:2: these bytes run past the end of TMEM"},
      {"gxs 2", "1:5: this is version 2 of the format; the newest known is 1"},
      {"# nothing\n", "2:1: there are no statements"},
      {"\xFF\xFEg", "1:1: this is not UTF-8 text"},
      {"nop \x1b[2J", "1:5: expected a whole number from 0 to 64, but found '\\x1b'"},
  }));
  CHECK(assembly_error(text) == fmt::format("a.gxs:{}", message));
}

TEST_CASE("fields that are left out keep their values, unless the write starts an action") {
  CHECK(assembled("gen_mode cull=back\ngen_mode flat") == unspaced("61 00 004010 61 00 004110"));
  CHECK(assembled("copy clear\ncopy halve") == unspaced("61 52 000800 61 52 000200"));
}

TEST_CASE("a draw's vertices follow a format that a display list has set") {
  const std::string list = "list 0x40\n vcd_low color0=absent\nend\n";
  CHECK(assembly_error(list + "draw points\n 0 0 0, 1 2 3 4") == "no error");
  CHECK(assembly_error(list + "call 0x40\ndraw points\n 0 0 0") == "no error");
}

TEST_CASE("display copies end records until the text has a frame statement") {
  CHECK(assemble("copy to_xfb\ncopy\ncopy to_xfb\n").frames.size() == 2);
  CHECK(assemble("list 0\n copy to_xfb\nend\ncall 0\ncall 0").frames.size() == 2);
  CHECK(assemble("frame\ncopy to_xfb\ncopy to_xfb\nframe\nframe").frames.size() == 3);
}

TEST_CASE("a long XF load becomes several") {
  Encoder expected;
  expected.load_xf(4, std::vector<float>(20, 2));
  CHECK(assembled("matrix[1]" + replaced(".....", '.', "\n 2 2 2 2")) == as_hex(expected.bytes()));
}

TEST_CASE("each command knows its line") {
  SourceLines lines;
  assemble("nop 3\n\ncopy to_xfb\nmemory 0\nend\ntoken 1", "a.gxs", &lines);
  CHECK(lines == SourceLines{{0, 1}, {3, 3}, {8, 6}});
}

TEST_CASE("damaged text is assembled or refused, and nothing worse") {
  Random random(6);
  int refused = 0;
  for (int round = 0; round < 1000; ++round) {
    std::string text(sample_text);
    for (int edit = 0; edit < 3; ++edit) {
      const u32 at = random.below(text.size());
      text.replace(at, random.below(3), text.substr(random.below(text.size()), random.below(6)));
      if (random.one_in(4)) text[at % text.size()] = static_cast<char>(random.byte());
    }
    const std::string message = assembly_error(text);
    REQUIRE(std::ranges::all_of(message, [](char c) { return c >= ' '; }));
    refused += message.starts_with("a.gxs:") ? 1 : 0;
  }
  CHECK(refused > 500);
  CHECK(refused < 1000);
}

}  // namespace vaquita::test
