// A CPU on a board with one block of made-up devices.
#pragma once

#include <vector>

#include "console/cpu/core.hpp"
#include "encoder.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace vaquita::test::ppc {

using namespace console;
using namespace console::gekko;

using Words = std::vector<u32>;

/// Every register from 0x0C000000 to 0x0C007FFF, which all read as `value`.
struct FakeDevices : Io {
  static constexpr u32 base = 0xCC00'0000;

  struct Access {
    u32 address;
    u32 size;
    u32 value;

    friend bool operator==(const Access&, const Access&) = default;
  };

  std::optional<u32> read(u32 address, u32 size) override {
    if (!take({address, size, 0})) return std::nullopt;
    return value;
  }
  bool write(u32 address, u32 size, u32 written) override { return take({address, size, written}); }
  Cycles next_change(u32 /*address*/) override { return changes_at; }
  void burst(std::span<const u8, burst_size> bytes) override {
    fifo.insert(fifo.end(), bytes.begin(), bytes.end());
  }

  bool take(Access access) {
    if (access.address - 0x0C00'0000 >= 0x8000) return false;
    accesses.push_back(access);
    on_access();
    return true;
  }

  u32 value = 0;
  Cycles changes_at = never;
  std::function<void()> on_access = [] {};
  std::vector<Access> accesses;
  std::vector<u8> fifo;
};

struct Bench {
  static constexpr u32 start = 0x8000'3000;
  static constexpr u32 exit = 0x8000'1800;
  static constexpr u32 data = 0x8010'0000;

  static constexpr u32 physical(u32 address) { return address & 0x1FFF'FFFF; }

  explicit Bench(Console console = Console::wii, CpuOptions options = {})
      : board({.console = console}), cpu(board, devices, options, on_pipe_store) {
    cpu.watch(exit, [this] { cpu.stop(); });
    cpu.gpr[1] = 0x8170'0000;
  }

  void put(u32 address, const Words& words) {
    for (u32 index = 0; index < words.size(); ++index)
      board.ram.write32(physical(address) + 4 * index, words[index]);
  }
  u32 word_at(u32 address) const { return board.ram.read32(physical(address)); }

  /// Puts the program at `start`, with a branch to `exit` after it.
  void load(Words program) {
    program.push_back(b(static_cast<s32>(exit - start) / 4 - static_cast<int>(program.size())));
    put(start, program);
    for (u32 index = 0; index < program.size(); ++index) cpu.code.forget(start + 4 * index, true);
    cpu.pc = start;
  }
  /// The cause of the crash, or nothing.
  std::string resume() { return cpu.run().value_or(Crash{}).cause; }
  std::string attempt(const Words& program) {
    load(program);
    return resume();
  }
  void run(const Words& program) {
    if (const std::string cause = attempt(program); !cause.empty()) FAIL(cause);
  }
  Cycles now() const { return board.clock.now(); }

  Board board;
  FakeDevices devices;
  GatherPipe::Listener on_pipe_store;
  Core cpu;
};

/// Favours the values at which carries and signs turn.
inline u32 tricky_word(Random& random) {
  if (random.one_in(2)) return random.word();
  return random.pick({0U, 32U, 0x8000U, 0x8000'0000U}) + random.between(-2, 2);
}

}  // namespace vaquita::test::ppc
