#include <vaquita/gx/encoder.hpp>
#include <vaquita/gx/texture_layout.hpp>

#include "gx/catalog.hpp"
#include "stream/text/assembled.hpp"
#include "support/random.hpp"

namespace vaquita::test {
namespace {

void require_same_frame(const Frame& actual, const Frame& expected) {
  REQUIRE(actual.commands == expected.commands);
  REQUIRE(std::ranges::equal(actual.updates, expected.updates, [](const auto& a, const auto& b) {
    return a.position == b.position && a.address == b.address && a.kind == b.kind &&
           a.data == b.data;
  }));
}

void require_round_trip(const Capture& capture) {
  const Capture again = assemble(disassemble(capture));
  REQUIRE(again.start.console == capture.start.console);
  REQUIRE(again.start.memory_size == capture.start.memory_size);
  REQUIRE(again.start.updates_spare_copies == capture.start.updates_spare_copies);
  REQUIRE(again.start.registers == capture.start.registers);
  REQUIRE(again.start.tmem == capture.start.tmem);
  REQUIRE(again.frames.size() == capture.frames.size());
  for (std::size_t frame = 0; frame < again.frames.size(); ++frame)
    require_same_frame(again.frames[frame], capture.frames[frame]);
}

Capture one_frame(std::vector<u8> commands) {
  return {{}, {Frame{SharedBytes(std::move(commands)), {}, {}}}};
}

u32 awkward_word(Random& random) {
  return random.pick<u32>({random.word(), random.word(), random.word() | 0x7F80'0000,
                           random.word() & 0x807F'FFFF, 0x8000'0000, 0x7F80'0000, 0x7FC0'0000, 0});
}

void put_random_load(Encoder& out, Random& random) {
  if (random.one_in(3))
    return out.load_bp(random.pick<u32>({random.byte(), 0xE2, 0xFE}), random.word());
  if (random.one_in(2)) return out.load_cp(random.byte(), random.word() & random.word());
  std::vector<u32> words(random.between(1, 16));
  for (u32& word : words) word = awkward_word(random);
  out.load_xf(random.pick<u32>({0, 0xF0, 0x400, 0x5F0, 0x1000, 0xFFA0}) + random.below(0x60),
              words);
}

/// Whole commands of every kind, with every vertex format.
std::vector<u8> random_commands(Random& random, const Registers& start, int count) {
  Encoder out;
  Decoder decoder(start);
  while (count-- > 0) {
    const std::size_t before = out.size();
    if (random.one_in(4)) {
      const u32 vat = random.below(8);
      const auto vertices = static_cast<u16>(random.below(4));
      out.begin_draw(random.up_to(Primitive::points), vat, vertices);
      out.append(random.bytes(vertices * VertexLayout(decoder.registers(), vat).size));
    } else if (random.one_in(8)) {
      out.load_indexed({12 + random.below(4), random.word(), random.word(), 1 + random.below(16)});
    } else if (random.one_in(8)) {
      out.put(random.pick<u8>({0, 0, 1, 0x3F, 0x44, 0x48, 0xFF}));
    } else {
      put_random_load(out, random);
    }
    decoder.scan(out.bytes().subspan(before), [](auto&&...) {});
  }
  return out.take();
}

StartState random_start(Random& random) {
  StartState start;
  start.console = random.up_to(Console::wii);
  start.updates_spare_copies = random.one_in(2);
  if (random.one_in(2)) start.memory_size = {0x10'0000, random.below(0x10'0000)};
  Decoder decoder(random.one_in(2) ? Registers{} : start.registers);
  decoder.scan(random_commands(random, decoder.registers(), 100), [](auto&&...) {});
  start.registers = decoder.registers();
  if (random.one_in(8)) {
    std::vector<u8> tmem(tmem_size);
    tmem[random.below(tmem_size)] = tmem.back() = 1;
    start.tmem = SharedBytes(std::move(tmem));
  }
  return start;
}

}  // namespace

TEST_CASE("every word of every register survives the round trip") {
  Random random(1);
  Encoder out;
  for (const RegisterInfo& info : register_catalog()) {
    for (u32 index = 0; index < info.slot.count; ++index) {
      for (const u32 word : {0U, ~0U, random.word(), awkward_word(random)})
        out.load(info.slot.bus, info.slot.address(index), word);
    }
  }
  const Capture capture = one_frame(out.take());
  require_round_trip(capture);
  CHECK(disassemble(capture).find("\nhex") == std::string::npos);
}

TEST_CASE("random streams survive the round trip, however frames and updates cut them") {
  Random random(2);
  for (int round = 0; round < 100; ++round) {
    CAPTURE(round);
    Capture capture{random_start(random), {}};
    const SharedBytes bytes(random_commands(random, capture.start.registers, 300));
    for (std::size_t at = 0; at < bytes.size(); at += capture.frames.back().commands.size()) {
      Frame frame{
          bytes.slice(at, std::min<std::size_t>(random.below(3000), bytes.size() - at)), {}, {}};
      for (u32 position = random.below(500); position <= frame.commands.size();
           position += random.below(900)) {
        frame.updates.push_back(
            {position, random.below(0x1000),
             static_cast<UpdateKind>(random.pick<u8>({1, 2, 4, 8, random.byte()})),
             SharedBytes(random.bytes(random.below(100)))});
      }
      capture.frames.push_back(frame);
    }
    require_round_trip(capture);
  }
}

TEST_CASE("noise survives the round trip") {
  Random random(3);
  for (int round = 0; round < 100; ++round) {
    CAPTURE(round);
    std::vector<u8> noise = random.bytes(500);
    // A draw of thousands of vertices would swallow the rest.
    for (u8& byte : noise) byte = byte >= 0x80 && byte < 0xC0 && !random.one_in(30) ? 0 : byte;
    require_round_trip(one_frame(noise));
  }
  require_round_trip(one_frame(std::vector<u8>(5000)));
  require_round_trip({});
}

TEST_CASE("a disassembly explains itself") {
  const std::string text = disassemble(assemble(R"(
    memory 0x100
      f32 1 2 3, 4 5 6.5
    end
    list 0x200
      vcd_low position=index8
      tev_color b=tex c=ras d=zero
    end
    array_base[0] 0x100
    array_stride[0] 12
    call 0x200
    draw lines
      1,   10 20 30 40
      255, 0 0 0 0
    copy to_xfb)"),
                                       {.offsets = true});
  CHECK_THAT(text, ContainsSubstring("dest=prev  # prev.rgb = tex.rgb * ras.rgb\n"));
  CHECK_THAT(
      text, ContainsSubstring("draw lines vat=0  # offset 21, draw 0: position index, color0 rgba\n"
                              "  1, 10 20 30 40  # 4 5 6.5\n"
                              "  255, 0 0 0 0  # skipped\n"));
  CHECK_THAT(text, ContainsSubstring("640x480 picture at 0x01700000"));
}

TEST_CASE("an index that comes again shows what it fetches now") {
  const std::string point = "\ndraw points\n  1, 0 0 0 0\n";
  const std::string text = disassemble(
      assemble("memory 0x100\n  f32 1 2 3, 4 5 6, 7 8 9\nend\nvcd_low position=index8\n"
               "array_base[0] 0x100\narray_stride[0] 12" +
               point + "array_stride[0] 24" + point + "array_base[0] 0xF8" + point +
               "memory 0x110\n  f32 50\nend" + point + "vat_a[0] position_xyz=off" + point));
  for (const char* fetched : {"# 4 5 6\n", "# 7 8 9\n", "# 5 6 7\n", "# 50 6 7\n", "# 50 6\n"})
    CHECK_THAT(text, ContainsSubstring(fetched));
}

TEST_CASE("a range of frames starts from what earlier ones left") {
  const Capture whole = assemble(
      "memory 0x40\n u8 7\nend\nclear_depth 5\ncopy to_xfb\n"
      "token 1\ncopy to_xfb\ntoken 2");
  const Capture part = assemble(disassemble(whole, {.first_frame = 1, .last_frame = 1}));
  CHECK(part.start.registers.get<bp::ClearDepth>().value == 5);
  REQUIRE(part.frames.size() == 1);
  require_same_frame(part.frames[0], {whole.frames[1].commands, whole.frames[0].updates, {}});
  CHECK_THROWS_WITH(disassemble(whole, {.first_frame = 3}), ContainsSubstring("no frame 3"));
}

}  // namespace vaquita::test
