#include "console/card/sd_gecko.hpp"

#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/scratch.hpp"

namespace vaquita::test {
namespace {

using Bytes = std::vector<u8>;

/// Talks to an SD Gecko as libogc does.
struct GeckoDriver {
  void send(const Bytes& bytes) const {
    gecko->select();
    for (const u8 byte : bytes) gecko->exchange(byte);
    gecko->deselect();
  }
  Bytes receive(std::size_t count) const {
    Bytes bytes(count);
    for (u8& byte : bytes) byte = gecko->exchange(0xFF);
    return bytes;
  }
  u8 await() const {
    u8 byte = 0xFF;
    for (int tries = 0; tries < 16 && byte == 0xFF; ++tries) byte = gecko->exchange(0xFF);
    return byte;
  }
  u8 command(u8 number, u32 argument = 0) const {
    send(Bytes(10, 0xFF));
    send({static_cast<u8>(0x40 | number), static_cast<u8>(argument >> 24),
          static_cast<u8>(argument >> 16), static_cast<u8>(argument >> 8),
          static_cast<u8>(argument), 0x01});
    if (number == 12) receive(1);
    return await();
  }
  Bytes read_block(std::size_t size) {
    REQUIRE(await() == 0xFE);
    Bytes bytes = receive(size);
    checksum = receive(2);
    return bytes;
  }
  u8 write_block(u8 token, const Bytes& bytes) const {
    send({token});
    send(bytes);
    send({0, 0});
    return await();
  }

  Scratch folder;
  console::SdCard card{folder.path()};
  std::unique_ptr<console::ExiDevice> gecko = console::make_sd_gecko(card);
  Bytes checksum;
};

}  // namespace

TEST_CASE_METHOD(GeckoDriver, "an SD Gecko starts as an SDHC card") {
  send({0, 0});
  CHECK(receive(4) == Bytes(4, 0xFF));  // Its EXI identity.
  CHECK(command(0) == 1);
  CHECK(command(8, 0x1AA) == 1);
  CHECK(receive(4) == Bytes{0, 0, 0x01, 0xAA});
  CHECK(command(55) == 1);
  CHECK(command(41, 0x4000'0000) == 0);

  CHECK(command(9) == 0);
  const Bytes specific = read_block(16);
  CHECK(((specific[12] & 3) << 2 | specific[13] >> 6) == 9);  // Blocks of 512 bytes.
  CHECK(((read_big_endian<3>(&specific[7]) + 1) * 1024) == card.sector_count());
  CHECK(command(10) == 0);
  read_block(16);
  CHECK(command(58) == 0);
  CHECK((receive(4)[0] & 0x40) != 0);
  CHECK(command(16, 64) + command(55) + command(13) + await() == 0);
  read_block(64);
  CHECK(command(60) == 4);
}

TEST_CASE_METHOD(GeckoDriver, "an SD Gecko reads and writes sectors") {
  command(1);
  const Bytes noise = Random(1).bytes(512);
  const Bytes ones(512, 0xFF);
  CHECK(command(55) + command(23, 2) + command(25, 5000) == 0);
  CHECK(write_block(0xFC, noise) == 0x05);
  CHECK(write_block(0xFC, ones) == 0x05);
  send({0xFD});
  CHECK(command(13) + await() + command(24, 5002) == 0);
  CHECK(write_block(0xFE, noise) == 0x05);

  CHECK(command(18, 5000) == 0);
  CHECK(read_block(512) == noise);
  CHECK(read_block(512) == ones);
  CHECK(checksum == Bytes{0x7F, 0xA1});  // The SD standard's own example.
  CHECK(read_block(512) == noise);
  CHECK(command(12) == 0);
  CHECK(await() == 0xFF);
  CHECK(command(17, 0) == 0);
  CHECK(read_block(512).back() == 0xAA);

  command(18, card.sector_count());
  CHECK(await() == 0x08);
  command(24, card.sector_count());
  CHECK(write_block(0xFE, noise) == 0x0D);
}

TEST_CASE_METHOD(GeckoDriver, "an SD Gecko recovers from noise") {
  send(Random(2).bytes(200'000));
  send(Bytes(600, 0xFF));
  CHECK(command(0) == 1);
}

}  // namespace vaquita::test
