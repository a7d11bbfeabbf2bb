#include "stream/text/describe.hpp"

#include "stream/text/assembled.hpp"

namespace vaquita::test {

TEST_CASE("a command is described in one line") {
  const auto described = [](std::string_view text) {
    const Capture capture = assemble(text);
    Decoder decoder(capture.start.registers);
    return describe(*decoder.decode(capture.frames[0].commands));
  };
  CHECK(described("bp 0x40 0x17") == "z_mode test=on func=less_equal write=on");
  CHECK(described("matrix[3]\n 1 2 3 4\n 5 6 7 8") == "matrix[3] 1 2 3 4 5 6 7 8");
  CHECK(described("xf 0x1025 0x3f800000 1") ==
        "projection[5] 1 & projection_mode kind=orthographic");
  CHECK(described("draw points vat=1\n 0 0 0 0 0 0 0") == "draw points vat=1 count=1");
  CHECK(described("hex ff") == "hex ff");
}

TEST_CASE("registers have names, and so do matrix rows") {
  CHECK(register_name(Bus::bp, 0xC4) == "tev_color[2]");
  CHECK(register_name(Bus::xf, 4 * 30 + 2) == "matrix[30]");
  CHECK(register_name(Bus::bp, 0x05) == "bp 0x05");
  CHECK(describe_register(Bus::bp, 0xA9, 0xE0043F) ==
        "texture_image[5] width=64 height=2 format=cmpr");
}

TEST_CASE("a field goes to text and back") {
  const FieldInfo& red = find_register(Bus::bp, bp::TevRedAlpha::slot.base)->info->fields[0];
  CHECK(describe_field(red, 0x8007FD) == "-3");
  CHECK(parse_field(red, 0x800000, " -3 ") == 0x8007FD);
  CHECK_THROWS_AS(parse_field(red, 0, "2000"), Error);
  CHECK_THROWS_AS(parse_field(red, 0, "1 2"), Error);
  CHECK_THROWS_AS(parse_field(red, 0, ""), Error);
}

TEST_CASE("a TEV stage is written as the simplest equation") {
  using Case = std::pair<std::string_view, std::string_view>;
  const auto [fields, expected] = GENERATE(values<Case>({
      {"d=zero", "prev.rgb = 0"},
      {"a=tex b=c0 c=zero d=zero", "prev.rgb = tex.rgb"},
      {"a=tex b=c0 c=one d=zero dest=c2", "c2.rgb = c0.rgb"},
      {"a=ras b=tex c=tex_a d=zero", "prev.rgb = mix(ras.rgb, tex.rgb, tex.aaa)"},
      {"a=one c=tex d=prev subtract", "prev.rgb = prev.rgb - (1 - tex.rgb)"},
      {"a=ras c=half d=zero subtract", "prev.rgb = -ras.rgb * (1 - 0.5)"},
      {"b=tex c=konst bias=minus_half scale=x2",
       "prev.rgb = (ras.rgb + tex.rgb * konst.rgb - 0.5) * 2"},
      {"scale=half clamp=off", "prev.rgb = ras.rgb / 2 (unclamped)"},
      {"a=tex b=c0 c=one bias=compare comparison=gr16",
       "prev.rgb = ras.rgb + (gr16(tex.rgb) > gr16(c0.rgb) ? 1 : 0)"},
  }));
  const Capture capture = assemble(fmt::format("start\n tev_color {}\nend", fields));
  CHECK(equation(capture.start.registers.get<bp::TevColor>()) == expected);
}

TEST_CASE("an alpha combiner compares its own inputs, or the colour combiner's") {
  bp::TevAlpha combiner{AlphaInput::tex, AlphaInput::konst, AlphaInput::ras};
  combiner.bias = TevBias::compare;
  combiner.subtract = combiner.clamp = true;
  CHECK(equation(combiner) == "prev.a = (r8(tev_color's a) == r8(tev_color's b) ? ras.a : 0)");
  combiner.scale = static_cast<TevScale>(TevComparison::each);
  CHECK(equation(combiner) == "prev.a = (tex.a == konst.a ? ras.a : 0)");
}

}  // namespace vaquita::test
