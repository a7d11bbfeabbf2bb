#include <bit>
#include <vaquita/base/files.hpp>

#include "ipc_client.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/scratch.hpp"

namespace vaquita::test {
namespace {

constexpr std::string_view sysconf_path = "/shared2/sys/SYSCONF";

Bytes read_whole(IpcClient& client, std::string_view path, u32 size) {
  const IpcClient::Buffer buffer = client.reserve(size);
  REQUIRE(client.await(client.send(3, client.open(path), {buffer.address, size})) == size);
  return client.get(buffer);
}

/// From the value of an entry to the end of the file.
ByteSpan find_setting(const Bytes& file, std::string_view name) {
  for (u32 entry = 0; entry < read_big_endian<2>(&file[4]); ++entry) {
    const ByteSpan bytes = ByteSpan(file).subspan(read_big_endian<2>(&file[6 + 2 * entry]));
    if (as_text(bytes.subspan(1, (bytes[0] & 0x1F) + 1)) == name)
      return bytes.subspan(1 + name.size());
  }
  throw Error("no such setting");
}

u32 send_launch(IpcClient& client, s32 es, u32 kind, u32 number) {
  return client.send_ioctlv(es, 8,
                            {client.put(big_endian_words({kind, number})), client.reserve(0xD8)});
}

}  // namespace

TEST_CASE_METHOD(IpcClient, "a request is acknowledged at once and answered later") {
  const u32 request = send(2, 7);
  CHECK(acknowledgements == 1);
  CHECK_FALSE(result_of(request));
  CHECK(await(request) == -4);
  CHECK(get({request, 12}) == big_endian_words({8, static_cast<u32>(-4), 2}));
}

TEST_CASE_METHOD(IpcClient, "replies wait for the mailbox, and interrupts for their masks") {
  board.interrupts.mask = 0;
  const u32 first = send(2, 0);
  const u32 second = send(2, 1);
  await(second);
  CHECK(hollywood.read(4) == 0x36);
  CHECK(hollywood.read(8) == first);
  CHECK(board.interrupts.causes() == 1 << 14);
  hollywood.write(0x34, 0);
  CHECK(hollywood.read(0x30) == 1 << 30);
  CHECK(board.interrupts.causes() == 0);

  hollywood.write(4, 0x06);
  CHECK(hollywood.read(4) == 0);
  hollywood.write(4, 0x08);
  CHECK(hollywood.read(4) == 0x04);
  CHECK(hollywood.read(8) == second);
  CHECK(hollywood.read(0x30) == 0);
}

TEST_CASE_METHOD(IpcClient, "Hollywood keeps its GPIO outputs, and grants no special rights") {
  for (const u32 offset : {0x64, 0xC0, 0xC4, 0xC8}) hollywood.write(offset, offset);
  CHECK(std::vector{hollywood.read(0x64), hollywood.read(0xC0), hollywood.read(0xC4),
                    hollywood.read(0xC8)} == std::vector<u32>{0, 0xC0, 0xC4, 0});
}

TEST_CASE_METHOD(IpcClient, "what is missing is refused in ways that libogc survives") {
  CHECK(open("/dev/usb/ven") == -6);
  CHECK(open("/dev/di") == -6);
  CHECK(open("/shared2/sys/NANDBOOTINFO") == -106);
  CHECK(warnings.empty());
  CHECK(open("/dev/net/ncd/manage") == -4);
  CHECK(open("/dev/sdio/slot0") == -6);
  CHECK_THAT(warnings, ContainsSubstring("network") && ContainsSubstring("--sd"));
}

TEST_CASE_METHOD(IpcClient, "descriptors stay below 32, and are used again") {
  for (s32 descriptor = 0; descriptor < 32; ++descriptor) CHECK(open("/dev/es") == descriptor);
  CHECK(open("/dev/es") < 0);
  CHECK(await(send(2, 5)) == 0);
  CHECK(open("/dev/es") == 5);
}

TEST_CASE("the settings follow the console's setup") {
  const auto television = GENERATE(Television::ntsc, Television::progressive, Television::pal);
  const bool widescreen = television == Television::pal;
  IpcClient client({Console::wii, television, widescreen});
  const Bytes sysconf = read_whole(client, sysconf_path, 0x4000);
  CHECK(as_text(sysconf).starts_with("SCv0"));
  CHECK(as_text(sysconf).ends_with("SCed"));
  CHECK(find_setting(sysconf, "IPL.AR")[0] == widescreen);
  CHECK(find_setting(sysconf, "IPL.PGS")[0] == (television == Television::progressive));
  CHECK(read_big_endian<2>(find_setting(sysconf, "BT.CDIF").data()) == 0x204);
  const ByteSpan remotes = find_setting(sysconf, "BT.DINF");
  CHECK(read_big_endian<3>(remotes.data()) == 0x0460'04);
  CHECK(as_text(remotes.subspan(3 + 13 * 70 + 6)).starts_with("Nintendo RVL-CNT-01"));

  Bytes text = read_whole(client, "/title/00000001/00000002/data/setting.txt", 0x100);
  for (int index = 0; u8 & byte : text) byte ^= static_cast<u8>(std::rotl(0x73B5'DBFAU, index++));
  CHECK_THAT(std::string(as_text(text)),
             ContainsSubstring(television == Television::pal ? "VIDEO=PAL\r\n" : "VIDEO=NTSC\r\n"));
}

TEST_CASE_METHOD(IpcClient, "a settings file can be changed, but not grown") {
  const s32 file = open(sysconf_path);
  CHECK(await(send(5, file, {static_cast<u32>(-2), 2})) == 0x3FFE);
  CHECK(await(send(4, file, {put(as_bytes("1234")).address, 4})) == 2);
  CHECK(await(send(3, file, {reserve(4).address, 4})) == 0);
  CHECK(await(send(5, file, {1, 1})) == -4);
  CHECK(await(send(5, file, {0, 3})) == -4);
  CHECK(await(send(3, file, {0x017F'FFFF, 2})) == -4);
  CHECK(as_text(read_whole(*this, sysconf_path, 0x4000)).ends_with("SC12"));
}

TEST_CASE_METHOD(IpcClient, "STM holds its hook until the power button or a release") {
  const s32 immediate = open("/dev/stm/immediate");
  const s32 hook = open("/dev/stm/eventhook");
  const Buffer event = reserve(32);
  hollywood.press_power();
  u32 request = send_ioctl(hook, 0x1000, reserve(32), event);
  CHECK_FALSE(await(request));
  hollywood.press_power();
  CHECK(await(request) == 0);
  CHECK(board.ram.read32(event.address) == 0x800);

  request = send_ioctl(hook, 0x1000, reserve(32), event);
  CHECK(await(send_ioctl(immediate, 0x3002)) == 0);
  CHECK(result_of(request) == 0);
  CHECK(board.ram.read32(event.address) == 0);
  CHECK(power_offs == 0);
}

TEST_CASE_METHOD(IpcClient, "switching off and leaving for the menu end the run") {
  const s32 stm = open("/dev/stm/immediate");
  for (u32 call = 0x2001; call <= 0x2004; ++call) CHECK_FALSE(await(send_ioctl(stm, call)));
  const s32 es = open("/dev/es");
  CHECK_FALSE(await(send_launch(*this, es, 1, 2)));
  CHECK_FALSE(await(send_launch(*this, es, 0x10001, 58)));
  CHECK(power_offs == 6);
}

TEST_CASE_METHOD(IpcClient, "reloading IOS forgets everything, and announces the new version") {
  const s32 es = open("/dev/es");
  const u32 hook = send_ioctl(open("/dev/stm/eventhook"), 0x1000, reserve(32), reserve(32));
  const Buffer title = put(big_endian_words({1, 36}));
  const Buffer count = reserve(4);
  CHECK(await(send_ioctlv(es, 0x12, {title, count})) == 0);
  CHECK(get(count) == big_endian_words({1}));
  CHECK(await(send_ioctlv(es, 0x13, {title, count, reserve(0xD8)})) == 0);
  CHECK(await(send_ioctlv(es, 0x20, {title, count})) == -1017);

  acknowledgements = 0;
  const u32 launch = send_launch(*this, es, 1, 36);
  run_for(board.clock.hz() / 10);
  CHECK(board.ram.read16(0x3140) == 36);
  CHECK(acknowledgements == 2);
  hollywood.press_power();
  CHECK(await(send(2, es)) == -4);
  CHECK_FALSE(result_of(launch));
  CHECK_FALSE(result_of(hook));
  CHECK(open("/dev/es") == 0);
  CHECK(power_offs == 0);
}

#ifndef _WIN32  // Windows cannot hold such a name any more than FAT can.
TEST_CASE("opening the SD slot tells of the files that the card leaves out") {
  const Scratch folder;
  write_file(folder / "what?", "");
  console::SdCard card(folder.path());
  IpcClient client({.console = Console::wii}, &card);
  client.open("/dev/sdio/slot0");
  CHECK_THAT(client.warnings, ContainsSubstring("leaves out what?"));
}
#endif

TEST_CASE("the SD slot reads and writes the card") {
  const Scratch folder;
  console::SdCard card(folder.path());
  IpcClient client({.console = Console::wii}, &card);
  const s32 slot = client.open("/dev/sdio/slot0");
  const IpcClient::Buffer word = client.reserve(4);
  CHECK(client.await(client.send_ioctl(slot, 0x04, {}, word)) == 0);
  CHECK(client.get(word) == big_endian_words({0x0001'0000}));
  CHECK(client.await(client.send_ioctl(slot, 0x0B, {}, word)) == 0);
  CHECK(client.get(word) == big_endian_words({0x0011'0001}));

  const IpcClient::Buffer response = client.reserve(16);
  const auto command = [&](u32 number, u32 sector, u32 count, IpcClient::Buffer data) {
    const Bytes fields = big_endian_words({number, 3, 1, sector, count, 512, 0, 1, 0});
    return client.await(client.send_ioctlv(slot, 7, {client.put(fields), data, response}));
  };
  CHECK(command(7, 0x10000, 0, {}) == 0);
  CHECK(client.get(response) == Bytes(16));
  CHECK(command(9, 0x10000, 0, {}) == 0);
  const Bytes specific = client.get(response);
  CHECK((specific[13] >> 6) == 1);
  CHECK((read_big_endian<3>(&specific[4]) + 1) * 1024 == card.sector_count());
  CHECK((specific[9] & 0x40) == 0);  // It cannot switch to high speed.
  const IpcClient::Buffer data = client.reserve(1024);
  CHECK(command(18, 0, 2, data) == 0);
  CHECK(as_text(client.get(data)).substr(512, 4) == "RRaA");
  const Bytes noise = Random(1).bytes(1024);
  CHECK(command(25, 9000, 2, client.put(noise)) == 0);
  CHECK(command(18, 9000, 2, data) == 0);
  CHECK(client.get(data) == noise);
  CHECK(command(18, 0, 3, data) == -4);
  CHECK(command(18, 0, 0x0080'0000, data) == -4);
  CHECK(command(25, card.sector_count() - 1, 2, data) == -4);
}

TEST_CASE_METHOD(IpcClient, "a flood of requests is cut short") {
  std::vector<u32> requests(1000);
  for (u32& request : requests) request = send(2, 0);
  run_for(board.clock.hz());
  CHECK(result_of(requests[100]) == -4);
  CHECK_FALSE(result_of(requests.back()));
  CHECK_THAT(warnings, ContainsSubstring("too many requests"));
}

TEST_CASE("random requests do no harm") {
  const Scratch folder;
  write_file(folder / "file", "contents");
  console::SdCard card(folder.path());
  IpcClient client({.console = Console::wii}, &card);
  Random random(GENERATE(1, 2, 3));
  // Wholly random words would nearly all be refused at the first check.
  const auto word = [&] {
    return random.pick<u32>({0, 1, 2, 7, 8, 0x12, 0x13, 17, 25, 0x1000, 0x3002, random.below(64),
                             0x017F'FFFC, 0x13FF'FFFF, UINT32_MAX, random.word()});
  };
  const auto buffer = [&] {
    IpcClient::Buffer made = client.put(big_endian_words({word(), word(), word(), word(), word()}));
    client.board.ram.edit(made.address, 1)[0] = random.pick<u8>({0, 0, 0x02, 0x81, 0x82});
    if (random.one_in(8)) made.address = word();
    if (random.one_in(3)) made.size = random.one_in(2) ? random.below(2048) : word();
    if (made.size >= 1 << 16) made.size |= 1U << 31;  // That keeps the test quick.
    return made;
  };

  for (int step = 0; step < 10'000; ++step) {
    const auto descriptor = static_cast<s32>(random.one_in(10) ? word() : random.below(8));
    switch (random.below(8)) {
      case 0: {
        const char* path = random.pick({"/dev/es", "/dev/stm/eventhook", "/dev/sdio/slot0",
                                        "/dev/usb/oh1/57e/305", "/shared2/sys/SYSCONF"});
        client.send(1, 0, {client.put(as_bytes(path)).address});
        break;
      }
      case 1: {
        const IpcClient::Buffer first = buffer();
        client.send(random.below(10), descriptor, {first.address, first.size, word(), word()});
        break;
      }
      case 2:
        client.send(6, descriptor, {word(), word(), random.below(64), word(), 4});
        break;
      case 3:
        client.hollywood.write(random.below(0x40) * 4, word());
        client.hollywood.write(0x34, 1 << 30);
        client.hollywood.on_retrace();
        client.hollywood.press_power();
        break;
      default: {
        std::vector<IpcClient::Buffer> buffers(random.between(1, 4));
        std::ranges::generate(buffers, buffer);
        client.send_ioctlv(descriptor, word(), buffers);
      }
    }
    client.run_for(random.below(100'000));
  }
  client.hollywood.write(4, 0x38);
  client.run_for(client.board.clock.hz());
  CHECK(client.await(client.send(2, 99)) == -4);
}

}  // namespace vaquita::test
