#include <cstring>
#include <random>
#include <vaquita/base/files.hpp>
#include <vaquita/gx/commands.hpp>
#include <vaquita/gx/texture_layout.hpp>
#include <vaquita/stream/dff.hpp>
#include <vaquita/stream/gxs.hpp>
#include <vaquita/stream/input.hpp>

#include "stream/files/capture_file.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace vaquita::test {
namespace {

/// The bytes of a .dff, with the offsets of its fields spelled out apart from the reader's.
struct DffBytes {
  enum Field : u8 {
    version = 4,
    oldest_reader = 8,
    bp_offset = 12,
    cp_offset = 24,
    xf_count = 56,
    frame_list = 60,
    frame_count = 68,
    tmem_offset = 76,
    mem1_size = 88,
    game = 96,
    reserved = 104,
  };

  explicit DffBytes(const Capture& capture) : bytes(encode_dff(capture)) {}

  u32 get(std::size_t offset) const {
    u32 value = 0;
    std::memcpy(&value, &bytes.at(offset), 4);
    return value;
  }
  DffBytes& set(std::size_t offset, u32 value) {
    std::memcpy(&bytes.at(offset), &value, 4);
    return *this;
  }
  /// Leaves only what Dolphin reads.
  DffBytes& foreign() { return set(reserved, 0xDEAD'BEEF); }
  std::size_t frame(u32 number) const { return get(frame_list) + 64 * number; }
  std::size_t update(u32 number) const { return get(frame(0) + 20) + 24 * number; }

  std::unique_ptr<DffSource> open() const { return open_dff(SharedBytes(bytes), "x.dff"); }
  Capture load() const { return collect(*open()); }

  std::vector<u8> bytes;
};

SharedBytes dff_filler(std::size_t count, u8 value) {
  return SharedBytes(std::vector<u8>(count, value));
}

Capture three_nop_frames() {
  Capture capture;
  capture.start.console = Console::wii;
  for (u8 frame = 0; frame < 3; ++frame) {
    capture.frames.push_back({dff_filler(10 + frame, frame),
                              {{2, 0x100, UpdateKind::texture, dff_filler(32, 7)},
                               {5, 0x1000'0040, UpdateKind::xf_data, dff_filler(8, frame)}},
                              {}});
  }
  return capture;
}

}  // namespace

TEST_CASE("a capture survives .dff") {
  Capture capture = three_nop_frames();
  capture.start.memory_size = {0x0200'0000, 0x0800'0000};
  capture.start.updates_spare_copies = GENERATE(false, true);
  capture.start.registers.set(bp::TevRedAlpha{.r = 100, .a = 50}, 1);
  capture.start.registers.set(bp::TevRedAlpha{.r = 7, .a = 9, .konst = true}, 1);
  capture.start.registers.set(xf::ClocksPerVertex{12});
  capture.start.registers.load_bp(bp::WriteMask::slot.base, 0xFF00);
  std::vector<u8> tmem(tmem_size);
  tmem[5] = 1;
  tmem[0xC'0000] = 2;
  capture.start.tmem = SharedBytes(tmem);

  const Capture loaded = DffBytes(capture).load();
  CHECK(loaded.start.console == Console::wii);
  CHECK(loaded.start.memory_size == capture.start.memory_size);
  CHECK(loaded.start.updates_spare_copies == capture.start.updates_spare_copies);
  CHECK(loaded.start.registers == capture.start.registers);
  CHECK(std::ranges::equal(loaded.start.tmem.span(), tmem));
  REQUIRE(loaded.frames.size() == 3);
  CHECK(loaded.frames[0].commands.size() == 10);
  CHECK(loaded.frames[0].updates.at(1).position == 5);
  CHECK(std::ranges::equal(encode_dff(loaded), encode_dff(capture)));
}

TEST_CASE("a capture saved by release 0.1 opens as it was") {
  const Capture capture =
      collect(*open_dff(VAQUITA_SOURCE_DIR "/tests/stream/files/release-0.1.dff"));
  CHECK(capture.start.registers.tev_color(TevRegister::c0) == TevValue{200, 100, 0, 255});
  CHECK(capture.start.registers.tev_konst(1) == TevValue{0, 50, 220, 255});
  REQUIRE(capture.frames.size() == 1);
  CHECK(capture.frames[0].commands[0] == static_cast<u8>(Opcode::load_xf));
}

TEST_CASE("a player that knows only the snapshot gets both TEV banks from the first frame") {
  Capture capture = three_nop_frames();
  capture.start.registers.set(bp::TevBlueGreen{.b = 3, .g = 4, .konst = true}, 2);
  capture.start.registers.set(bp::TevBlueGreen{.b = -5, .g = 6}, 2);
  const Capture loaded = DffBytes(capture).foreign().load();
  CHECK(loaded.start.registers.tev_konst(2) == TevValue{});
  Decoder decoder(loaded.start.registers);
  decoder.scan(loaded.frames[0].commands, [](auto&&...) {});
  CHECK(decoder.registers() == capture.start.registers);
}

TEST_CASE("the snapshot's empty slots and triggers are not replayed") {
  DffBytes file(three_nop_frames());
  file.set(file.get(DffBytes::cp_offset) + 4 * 0x51, 0xFFFF);
  file.set(file.get(DffBytes::cp_offset) + 4 * 0x78, 0xFFFF);
  file.set(file.get(DffBytes::bp_offset) + 4 * 0x52, 0x4000);
  file.set(DffBytes::xf_count, 0xFFFF'FFFF);
  CHECK(file.load().start.registers == Registers::startup());
}

TEST_CASE("palettes move between Dolphin's half of TMEM and the console's") {
  Capture capture = three_nop_frames();
  std::vector<u8> tmem(tmem_size);
  tmem[tmem_palettes + 512 * 600] = 0xAB;
  // An RGBA8 texture whose green and blue, in the upper half, are all zero.
  std::fill_n(tmem.begin(), 512, 0xFF);
  capture.start.registers.set(bp::TextureImage{15, 15, TextureFormat::rgba8});
  capture.start.registers.set(bp::TextureEvenRegion{.preloaded = true});
  capture.start.tmem = SharedBytes(tmem);

  DffBytes file(capture);
  const u32 start = file.get(DffBytes::tmem_offset);
  CHECK(file.bytes[start + 512 * 600] == 0xAB);
  const SharedBytes loaded =
      file.set(start + tmem_palettes + 512 * 600, 0).foreign().load().start.tmem;
  CHECK(loaded[tmem_palettes + 512 * 600] == 0xAB);
  CHECK(loaded[0] == 0xFF);
  CHECK(loaded[tmem_palettes] == 0);
}

TEST_CASE("a file has a whole TMEM image, or a version that has none") {
  Capture capture = three_nop_frames();
  CHECK(DffBytes(capture).get(DffBytes::version) == 3);
  capture.start.memory_size.mem1 *= 2;
  CHECK(DffBytes(capture).get(DffBytes::version) == 5);
  CHECK(DffBytes(capture).get(DffBytes::tmem_offset + 8) == tmem_size);
}

TEST_CASE("each version reads only the fields that it has") {
  Capture capture = three_nop_frames();
  capture.start.memory_size.mem1 = 0x0200'0000;
  capture.start.tmem = dff_filler(tmem_size, 1);
  const u32 version = GENERATE(range(1U, 8U));
  const auto source = DffBytes(capture)
                          .foreign()
                          .set(DffBytes::version, version)
                          .set(DffBytes::game, 0x4241)
                          .open();
  CHECK(source->start().updates_spare_copies == (version == 1));
  CHECK(source->start().tmem.empty() == (version < 4));
  CHECK((source->start().memory_size == MemorySize{}) == (version < 5));
  CHECK(source->game_id() == (version < 6 ? "" : "AB"));
}

TEST_CASE("updates land where Dolphin puts them") {
  DffBytes file(three_nop_frames());
  const auto updates = [&] { return file.load().frames[0].updates; };
  file.set(file.update(0) + 4, 0x8200'0100).set(file.update(1) + 4, 0x9400'0040);
  CHECK(updates()[0].address == 0x100);
  CHECK(updates()[1].address == 0x1000'0040);
  file.set(file.update(0) + 4, 0x017F'FFF0).set(file.update(1), 0);
  CHECK(updates()[0].data.size() == 16);
  CHECK(updates()[1].position == 2);
  file.set(file.update(1), 10);
  CHECK(updates().size() == 1);
}

TEST_CASE("an update at the end of a frame is saved at the start of the next") {
  Capture capture = three_nop_frames();
  capture.frames[0].updates[1].position = 10;
  const MemoryUpdate moved = DffBytes(capture).load().frames[1].updates.at(0);
  CHECK(moved.position == 0);
  CHECK(moved.address == 0x1000'0040);
}

TEST_CASE("Dolphin's FIFO ring keeps clear of the capture's memory") {
  Capture capture = three_nop_frames();
  capture.frames[2].updates[0] = {0, 0x0150'0000, UpdateKind::texture, dff_filler(0x30'0000, 1)};
  const DffBytes file(capture);
  CHECK(file.get(file.frame(0) + 16) < 0x0150'0000);
}

TEST_CASE("the commands that only Dolphin needs are in the file, and not in the stream") {
  const std::string list = "list 0x2000\nvat_a[0] position_xyz=off\nend\n";
  const std::string point = "draw points\n0 0, 1 2 3 4\nnop\n";
  const std::string memory = "memory 0x100\nu8 1\nend\n";
  const std::string rest = memory + "copy to_xfb\n" + memory + "z_mode test=off\n";
  const Capture capture = assemble("frame\n" + list + "call 0x2000\n" + point + rest);
  CHECK(disassemble(DffBytes(capture).load()) == disassemble(capture));

  const Capture for_dolphin =
      assemble("frame\n" + list + "call 0x2000\nvat_a[0] position_xyz=off\n" + point +
               "invalidate_vertex_cache\n" + rest + "invalidate_vertex_cache\nhex 800000\n");
  CHECK(disassemble(DffBytes(capture).foreign().load()) == disassemble(for_dolphin));
}

TEST_CASE("a capture that is being recorded is whole after every frame") {
  const Scratch scratch;
  for (const char* name : {"a.dff", "a.gxs"}) {
    write_file(scratch / name, "old");
    CaptureFile file(scratch / name);
    CHECK_FALSE(exists(scratch / name));
    Capture so_far;
    file.begin(so_far.start, 2);
    for (u32 frame = 0; frame < 9; ++frame) {
      // Each update takes the place that Dolphin's ring has had until then.
      const u32 address = 0x017F'0000 - frame * 0x4'0000;
      so_far.frames.push_back(
          {dff_filler(1 + frame, 0), {{0, address, UpdateKind::texture, dff_filler(32, 7)}}});
      file.add(so_far.frames.back());
      CHECK(disassemble(collect(*open_stream(scratch / name))) == disassemble(so_far));
    }
  }
  DffBytes file(Capture{});
  const std::string bytes = read_text(scratch / "a.dff");
  file.bytes.assign(bytes.begin(), bytes.end());
  CHECK(file.get(file.frame(0) + 12) == 0x0180'0000 - 10 * 0x4'0000);
}

TEST_CASE("a large capture is read frame by frame, until it is rewritten") {
  const Scratch scratch;
  const Capture capture = three_nop_frames();
  save(capture, scratch / "a.dff");
  std::filesystem::resize_file(scratch / "a.dff", 33 << 20);
  const auto source = open_dff(scratch / "a.dff");
  const Capture loaded = collect(*source);
  std::filesystem::resize_file(scratch / "a.dff", 0);
  CHECK(disassemble(loaded) == disassemble(capture));
  CHECK_THROWS_WITH(collect(*source), ContainsSubstring("a.dff: the file has been rewritten"));
}

TEST_CASE("a file that goes wrong in a frame gives the frames before it") {
  DffBytes file(three_nop_frames());
  file.bytes.pop_back();
  const auto source = file.open();
  CHECK(source->next());
  CHECK(source->next());
  CHECK_THROWS_WITH(source->next(), ContainsSubstring("x.dff: frame 2, offset "));
}

TEST_CASE("counts and offsets that lie are refused") {
  DffBytes file(three_nop_frames());
  file.set(DffBytes::version, 5);
  const auto [offset, value, cause] = GENERATE_COPY(table<std::size_t, u32, const char*>({
      {0, 0, "offset 0x0: not a FIFO log"},
      {DffBytes::oldest_reader, 7, "needs a reader of version 7"},
      {DffBytes::frame_count, 0xFFFF'FFFF, "4294967295 frames; the limit is 1000000"},
      {DffBytes::frame_list + 4, 0xFFFF'FFFF, "the frame list"},
      {DffBytes::mem1_size, 0xFFFF'FFFF, "impossible"},
      {file.frame(1) + 8, 0xFFFF'FFFF, "frame 1, offset"},
      {file.frame(0) + 28, 0xFFFF'FFFF, "memory updates; the limit"},
      {file.update(0) + 16, 0xFFFF'FFFF, "a memory update"},
  }));
  CHECK_THROWS_WITH(file.set(offset, value).load(), ContainsSubstring(cause));
}

TEST_CASE("damage anywhere in the records gives frames inside memory, or an Error") {
  const DffBytes sound(three_nop_frames());
  const Memory memory(Console::wii);
  std::mt19937 random(2);
  int refused = 0;
  for (int round = 0; round < 500; ++round) {
    DffBytes file = sound;
    const std::size_t offset = round % 2 == 0 ? random() % 72 : file.frame(0) + random() % 400;
    file.bytes[offset] = static_cast<u8>(random());
    try {
      for (const Frame& frame : file.load().frames) {
        CHECK(std::ranges::all_of(frame.updates, [&](const MemoryUpdate& update) {
          return memory.contains(update.address, update.data.size());
        }));
      }
    } catch (const Error&) {
      ++refused;
    }
  }
  CHECK(refused > 100);
}

}  // namespace vaquita::test
