#include "bench.hpp"

namespace vaquita::test::ppc {
namespace {

constexpr u32 psq(u32 opcode, u32 d, int offset, u32 a, u32 w, u32 gqr) {
  return d_form(opcode, d, a, offset & 0xFFF) | w << 15 | gqr << 12;
}

u8 line_mark(Bench& bench, u32 address) {
  Ram& ram = bench.board.ram;
  return ram.line_marks()[ram.index_of(Bench::physical(address), 1) / Ram::line_size];
}

TEST_CASE("Each ordinary load and store works in all its forms, at each view of RAM") {
  const u32 address = GENERATE(0x8010'0000, 0x8010'001F, 0x817F'FFF0, 0xC010'0000, 0x9000'0002,
                               0x93FF'FFF0, 0xD200'0000);
  const bool indexed = GENERATE(false, true);
  const bool updates = GENERATE(false, true);
  CAPTURE(address, indexed, updates);
  Bench bench;
  Core& cpu = bench.cpu;
  const auto run = [&](u32 opcode) {
    bench.put(address, {0xC049'0FDB, 0x1234'5678});
    cpu.gpr[3] = 0xAABB'CCDD;
    cpu.fpr[3] = {-1.5, 7};
    cpu.gpr[4] = address + 20;
    cpu.gpr[5] = -20;
    opcode += updates;
    bench.run({indexed ? op31((opcode - 32) * 32 + 23, 3, 4, 5) : d_form(opcode, 3, 4, -20)});
    CHECK(cpu.gpr[4] == (updates ? address : address + 20));
  };
  const auto loaded = [&](u32 opcode) { return run(opcode), cpu.gpr[3]; };
  const auto stored = [&](u32 opcode) {
    run(opcode);
    return u64{bench.word_at(address)} << 32 | bench.word_at(address + 4);
  };
  CHECK(loaded(32) == 0xC049'0FDB);
  CHECK(loaded(34) == 0xC0);
  CHECK(loaded(40) == 0xC049);
  CHECK(loaded(42) == 0xFFFF'C049);
  CHECK(stored(36) == 0xAABB'CCDD'1234'5678);
  CHECK(stored(38) == 0xDD49'0FDB'1234'5678);
  CHECK(stored(44) == 0xCCDD'0FDB'1234'5678);
  CHECK(stored(52) == 0xBFC0'0000'1234'5678);
  CHECK(stored(54) == 0xBFF8'0000'0000'0000);
  run(48);
  CHECK(cpu.fpr[3] == Fpr{-0x1.921FB6p1, -0x1.921FB6p1});
  run(50);
  CHECK(cpu.fpr[3] == Fpr{from_bits(0xC049'0FDB'1234'5678), 7});
}

TEST_CASE("As a base, r0 is the number 0") {
  Bench bench;
  bench.put(0x40, {11, 22});
  bench.cpu.msr &= ~msr::translate_data;
  bench.cpu.gpr[0] = 0x44;
  bench.run({lwz(3, 0x40, 0), op31(23, 4, 0, 0)});
  CHECK(bench.cpu.gpr[3] == 11);
  CHECK(bench.cpu.gpr[4] == 22);
}

TEST_CASE("The rarer loads and stores") {
  Bench bench;
  Core& cpu = bench.cpu;
  const u32 data = cpu.gpr[4] = GENERATE(0x8010'0000, 0xC010'0000);
  bench.put(data, {0x0102'0304, 0x0506'0708, 0x090A'0B0C});
  cpu.gpr[30] = 0xA1A2'A3A4;
  cpu.gpr[31] = 0xB1B2'B3B4;

  SECTION("byte-reversed") {
    cpu.gpr[7] = 4;
    bench.run({op31(534, 5, 0, 4), op31(790, 6, 0, 4), op31(662, 30, 0, 4), op31(918, 31, 4, 7)});
    CHECK(cpu.gpr[5] == 0x0403'0201);
    CHECK(cpu.gpr[6] == 0x0201);
    CHECK(bench.word_at(data) == 0xA4A3'A2A1);
    CHECK(bench.word_at(data + 4) == 0xB4B3'0708);
  }
  SECTION("external control") {
    bench.run({op31(310, 5, 0, 4), op31(438, 30, 0, 4)});
    CHECK(Words{cpu.gpr[5], bench.word_at(data)} == Words{0x0102'0304, 0xA1A2'A3A4});
  }
  SECTION("multiple") {
    bench.run({d_form(47, 30, 4, 4), d_form(46, 29, 4, 0)});
    CHECK(Words(&cpu.gpr[29], &cpu.gpr[29] + 3) == Words{0x0102'0304, 0xA1A2'A3A4, 0xB1B2'B3B4});
  }
  SECTION("strings") {
    const bool from_xer = GENERATE(false, true);
    cpu.xer.write(6);
    bench.run({from_xer ? op31(661, 30, 0, 4) : op31(725, 30, 4, 6)});
    CHECK(bench.word_at(data + 4) == 0xB1B2'0708);
    cpu.xer.write(7);
    bench.run({from_xer ? op31(533, 31, 0, 4) : op31(597, 31, 4, 7)});
    CHECK(cpu.gpr[31] == 0xA1A2'A3A4);
    CHECK(cpu.gpr[0] == 0xB1B2'0700);
  }
  SECTION("reservations") {
    bench.run({op31(20, 5, 0, 4), op31(150, 30, 0, 4) | rc});
    CHECK(cpu.gpr[5] == 0x0102'0304);
    CHECK(cpu.cr[0] == condition::equal);
    bench.run({op31(150, 31, 0, 4) | rc});
    CHECK(cpu.cr[0] == 0);
    CHECK(bench.word_at(data) == 0xA1A2'A3A4);
  }
  SECTION("stfiwx") {
    cpu.fpr[1][0] = from_bits(0xFFF8'0000'1234'5678);
    bench.run({op31(983, 1, 0, 4)});
    CHECK(bench.word_at(data) == 0x1234'5678);
  }
  SECTION("dcbz") {
    bench.put(data + 28, {1, 2});
    cpu.gpr[5] = 21;
    bench.run({op31(1014, 0, 4, 5)});
    CHECK(Words{bench.word_at(data), bench.word_at(data + 28), bench.word_at(data + 32)} ==
          Words{0, 0, 2});
  }
}

TEST_CASE("lfs and stfs move bits, and never round") {
  for (const u32 single : {0x7F80'0001U, 0xFFC0'0000U, 0x0000'0001U, 0x807F'FFFFU, 0xFF80'0000U})
    CHECK(narrow(widen(single)) == single);
  CHECK(bits_of(widen(0x7F80'0001)) == 0x7FF0'0000'2000'0000);
  CHECK(widen(1) == 0x1p-149);
  CHECK(narrow(0x1.FFFFFFFp0) == 0x3FFF'FFFF);
  CHECK(narrow(0x1.Fp-148) == 3);
  CHECK(narrow(0x1p129) == 0x4000'0000);
}

TEST_CASE("Quantised loads scale integers, and stores truncate and saturate") {
  const auto [type, scale, word, first, second, stored] =
      GENERATE(table<u32, int, u32, double, double, u32>({
          {4, 1, 0xFE03'0000, 127, 1.5, 0x00FF'0000},
          {6, -2, 0xFE03'0000, -8, 12, 0x007F'0000},
          {5, 4, 0xFFF0'0008, 4095, 0.5, 0x0000'FFFF},
          {7, 4, 0xFFF0'0008, -1, 0.5, 0xFFD5'7FFF},
          {0, 9, 0x4000'0000, 2, 0, 0xC02C'CCCC},
      }));
  Bench bench;
  Core& cpu = bench.cpu;
  bench.put(Bench::data, {word});
  cpu.gpr[4] = Bench::data + 8;
  cpu.gpr[5] = type | (scale & 63) << 8;
  cpu.gpr[6] = cpu.gpr[5] << 16;
  cpu.fpr[3] = {-2.7, 1e6};
  bench.run({mtspr(spr::gqr0 + 5, 5), mtspr(spr::gqr0 + 6, 6), psq(56, 1, -8, 4, 0, 6),
             psq(57, 2, -8, 4, 1, 6), psq(61, 3, 16, 4, 0, 5)});
  CHECK(cpu.fpr[1] == Fpr{first, second});
  CHECK(cpu.fpr[2] == Fpr{first, 1});
  CHECK(cpu.gpr[4] == Bench::data + 16);
  CHECK(bench.word_at(Bench::data + 16) == stored);

  // The indexed forms bring the first element back.
  cpu.gpr[7] = 16;
  bench.run({x_form(4, 39, 1, 4, 7) | 1 << 10 | 5 << 7, x_form(4, 6, 8, 0, 4) | 6 << 7});
  CHECK(cpu.fpr[8] == Fpr{first, 0});
}

TEST_CASE("A quantised store writes a denormal as zero, and a NaN by its sign") {
  Bench bench;
  bench.cpu.gpr[4] = Bench::data;
  bench.cpu.spr[spr::gqr0 + 1] = 7;
  bench.cpu.fpr[1] = {0x1p-130, 1};
  bench.cpu.fpr[2] = {from_bits(default_nan_bits), from_bits(default_nan_bits | sign_bit)};
  bench.run({psq(60, 1, 0, 4, 0, 0), psq(60, 2, 8, 4, 0, 1)});
  CHECK(bench.word_at(Bench::data) == 0);
  CHECK(bench.word_at(Bench::data + 8) == 0x7FFF'8000);
}

TEST_CASE("Stores mark their lines, and flushes clear one of the marks") {
  constexpr u8 cached = Ram::changed | Ram::unflushed;
  Bench bench;
  Core& cpu = bench.cpu;
  const u32 page = GENERATE(0x8010'0000, 0x9010'0000);
  cpu.gpr[4] = page;
  cpu.gpr[5] = page + 0x4000'0000;
  cpu.gpr[6] = 128;
  bench.run({stw(3, -2, 4), stw(3, 64, 5), op31(1014, 0, 4, 6), lwz(3, 160, 4)});
  CHECK(line_mark(bench, page - 32) == cached);
  CHECK(line_mark(bench, page) == cached);
  CHECK(line_mark(bench, page + 32) == 0);
  CHECK(line_mark(bench, page + 64) == Ram::changed);
  CHECK(line_mark(bench, page + 128) == cached);
  CHECK(line_mark(bench, page + 160) == 0);
  Ram& ram = bench.board.ram;
  const u8* page_mark = ram.page_marks() + ram.index_of(Bench::physical(page), 1) / Ram::page_size;
  CHECK((page_mark[-1] != 0 && page_mark[0] != 0 && page_mark[1] == 0));

  constexpr u32 dcbi = 470;
  const u32 release = GENERATE(54, 86, 470);
  bench.run({op31(release, 0, 4, 6), op31(278, 0, 0, 4), op31(598, 0, 0, 0)});
  CHECK(line_mark(bench, page + 128) == (Ram::changed | (release == dcbi ? Ram::discarded : 0)));
  CHECK(line_mark(bench, page) == cached);

  cpu.msr &= ~msr::translate_data;
  cpu.gpr[4] = Bench::physical(page);
  bench.run({stb(3, 256, 4)});
  CHECK(line_mark(bench, page + 256) == cached);
}

TEST_CASE("A wild address is a crash at the instruction") {
  const auto [address, complaint] = GENERATE(table<u32, const char*>({
      {0x0000'0000, "0x00000000, where nothing is mapped (DSI)"},
      {0x9000'0000, "0x90000000, where nothing is mapped (DSI)"},
      {0xE000'4000, "0xE0004000, where nothing is mapped (DSI)"},
      {0x817F'FFFE, "0x817FFFFE, where there is no memory or device"},
      {0xCD00'0000, "0xCD000000, where there is no memory or device"},
  }));
  Bench bench(Console::gamecube);
  bench.cpu.gpr[4] = address - 4;
  CHECK(bench.attempt({nop, lwz(3, 4, 4)}) == std::string("a load from ") + complaint);
  CHECK(bench.attempt({nop, stwu(3, 4, 4)}) == std::string("a store to ") + complaint);
  CHECK(bench.cpu.pc == Bench::start + 4);
  CHECK(bench.cpu.gpr[4] == address - 4);
}

TEST_CASE("Devices see accesses of at most a word, with the exact time and place") {
  Bench bench;
  bench.cpu.gpr[4] = FakeDevices::base;
  bench.devices.value = 0x1122'3344;
  std::vector<Cycles> times;
  bench.devices.on_access = [&] {
    times.push_back(bench.now());
    CHECK(bench.cpu.pc == Bench::start + 4 * bench.now());
  };
  bench.run({li(3, 0x1234), lfd(1, 8, 4), nop, stfd(1, 16, 4), stb(3, 1, 4)});
  CHECK(times == std::vector<Cycles>{1, 1, 3, 3, 4});
  CHECK(bench.devices.accesses == std::vector<FakeDevices::Access>{{0x0C00'0008, 4, 0},
                                                                   {0x0C00'000C, 4, 0},
                                                                   {0x0C00'0010, 4, 0x1122'3344},
                                                                   {0x0C00'0014, 4, 0x1122'3344},
                                                                   {0x0C00'0001, 1, 0x34}});
}

TEST_CASE("The gather pipe sends whole bursts, and keeps the rest") {
  Bench bench;
  Core& cpu = bench.cpu;
  Words held;
  bench.on_pipe_store = [&](u32 bytes) {
    CHECK(bench.devices.fifo.empty());
    CHECK(cpu.pc == Bench::start + 4 * held.size());
    CHECK(bench.now() == held.size());
    held.push_back(bytes);
  };
  cpu.gpr[3] = 0x0102'0304;
  cpu.gpr[4] = 0xCC00'8000;
  cpu.fpr[1] = {from_bits(0x1112'1314'1516'1718), 0};
  bench.run({stb(3, 0, 4), sth(3, 0, 4), stw(3, 4, 4), stfd(1, 0, 4), psq(60, 2, 0, 4, 0, 0),
             stw(3, 0, 4), stfd(1, 0, 4)});
  CHECK(held == Words{0, 1, 3, 7, 15, 23, 27});
  const std::vector<u8>& fifo = bench.devices.fifo;
  REQUIRE(fifo.size() == 32);
  CHECK(load_big_endian<u64>(fifo.data()) == 0x0403'0401'0203'0411);
  CHECK(load_big_endian<u64>(&fifo[24]) == 0x0203'0411'1213'1415);

  bench.on_pipe_store = nullptr;
  const bool discards = GENERATE(false, true);
  if (discards) bench.run({mtspr(spr::wpar, 4)});
  bench.run(Words(8, stw(3, 0, 4)));
  REQUIRE(fifo.size() == 64);
  CHECK(load_big_endian<u32>(&fifo[32]) == (discards ? 0x0102'0304 : 0x1617'1801));
}

TEST_CASE("The locked cache is memory, with a DMA to and from RAM") {
  Bench bench;
  Core& cpu = bench.cpu;
  constexpr u32 cache = AddressSpace::locked_cache_base;
  constexpr u32 start_dma = 2;
  constexpr u32 into_cache = 16;
  bench.put(Bench::data + 4092, {5, 6});
  cpu.gpr[4] = cache;
  cpu.gpr[5] = Bench::physical(Bench::data);
  cpu.gpr[6] = cache | into_cache | start_dma;
  bench.run({mtspr(spr::dma_upper, 5), mtspr(spr::dma_lower, 6), mfspr(6, spr::dma_lower),
             lwz(7, 4092, 4), lwz(8, 4096, 4)});
  CHECK(Words{cpu.gpr[6], cpu.gpr[7], cpu.gpr[8]} == Words{cache | into_cache, 5, 0});

  constexpr u32 target = Bench::data + 0x2000;
  cpu.gpr[5] = Bench::physical(target) | 1;
  cpu.gpr[6] = cache | 1 << 2 | start_dma;
  bench.run({stw(7, 0, 4), stw(7, 156, 4), stw(7, 160, 4), x_form(4, 1014, 0, 0, 4),
             mtspr(spr::dma_upper, 5), mtspr(spr::dma_lower, 6)});
  CHECK(Words{bench.word_at(target), bench.word_at(target + 156), bench.word_at(target + 160)} ==
        Words{0, 5, 0});
  CHECK(line_mark(bench, target) == Ram::changed);

  cpu.gpr[6] += AddressSpace::locked_cache_size - 32;
  CHECK_THAT(bench.attempt({mtspr(spr::dma_lower, 6)}), ContainsSubstring("a DMA of 160 bytes"));
}

}  // namespace
}  // namespace vaquita::test::ppc
