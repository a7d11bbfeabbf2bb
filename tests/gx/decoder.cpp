#include "support/gpu_test.hpp"

namespace vaquita::test {
namespace {

/// Decodes bytes that must be exactly one command, and of which no shorter part may be one.
template <class Kind>
Kind decode_whole(ByteSpan bytes) {
  Decoder decoder(Registers::startup());
  for (std::size_t size = 0; size < bytes.size(); ++size)
    REQUIRE_FALSE(decoder.decode(bytes.first(size)));
  const Command decoded = decoder.decode(bytes).value_or(Command{});
  REQUIRE(decoded.bytes.size() == bytes.size());
  REQUIRE(decoded.as<Kind>() != nullptr);
  return *decoded.as<Kind>();
}

using Bytes = std::vector<u8>;

TEST_CASE("Register loads decode") {
  const auto to_cp = decode_whole<command::LoadCp>(Bytes{0x08, 0x50, 1, 2, 3, 4});
  CHECK(to_cp.address == 0x50);
  CHECK(to_cp.value == 0x01020304);

  const auto to_bp = decode_whole<command::LoadBp>(Bytes{0x61, 0x40, 1, 2, 3});
  CHECK(to_bp.address == 0x40);
  CHECK(to_bp.value == 0x010203);

  // The top twelve bits of the header do not count.
  const Bytes two_words{0x10, 0xFF, 0xF1, 0x10, 0x0A, 0, 0, 0, 5, 1, 2, 3, 4};
  const auto to_xf = decode_whole<command::LoadXf>(two_words);
  CHECK(to_xf.address == 0x100A);
  CHECK(to_xf.size() == 2);
  CHECK(to_xf[1] == 0x01020304);
}

TEST_CASE("Indexed loads and calls decode") {
  const auto load = decode_whole<command::LoadIndexed>(Bytes{0x30, 0x12, 0x34, 0xB5, 0x67});
  CHECK(std::array{load.array, load.index, load.words, load.address} ==
        std::array<u32, 4>{14, 0x1234, 12, 0x567});

  const auto call = decode_whole<command::CallList>(Bytes{0x40, 0, 1, 0, 0, 0, 0, 0, 0x60});
  CHECK(call.address == 0x10000);
  CHECK(call.size == 0x60);
}

TEST_CASE("A draw is as long as its vertex format says") {
  Bytes bytes{0xA0 | 5, 0, 3};
  bytes.resize(3 + 3 * 16);
  const auto draw = decode_whole<command::Draw>(bytes);
  CHECK(draw.primitive == Primitive::triangle_fan);
  CHECK(draw.vat == 5);
  CHECK(draw.count == 3);
  CHECK(decode_whole<command::Draw>(Bytes{0x90, 0, 0}).count == 0);
}

TEST_CASE("One-byte commands decode") {
  for (const u8 harmless : Bytes{0x00, 0x01, 0x07, 0x3F, 0x44})
    decode_whole<command::Nop>({&harmless, 1});
  for (const u8 fatal : Bytes{0x18, 0x50, 0xC0, 0xFF}) decode_whole<command::Unknown>({&fatal, 1});
  decode_whole<command::InvalidateVertexCache>(Bytes{0x48});
}

TEST_CASE("A scan follows the descriptor as it changes") {
  Encoder encoder;
  encoder.begin_draw(Primitive::points, 0, 1);
  encoder.put(0.0F, 0.0F, 0.0F, u32{0});
  encoder.set(cp::VcdLow{.position = AttributeMode::index8});
  encoder.begin_draw(Primitive::points, 0, 2);
  encoder.put(u8{0}, u8{1});
  encoder.put(Opcode::load_bp);

  std::vector<std::size_t> offsets;
  const std::size_t whole = Decoder(Registers::startup())
                                .scan(encoder.bytes(), [&](const Command&, std::size_t at, bool) {
                                  offsets.push_back(at);
                                });
  CHECK(offsets == std::vector<std::size_t>{0, 19, 25});
  CHECK(whole == 30);
}

}  // namespace
}  // namespace vaquita::test
