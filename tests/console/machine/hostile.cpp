// Random programs on the whole console. Each must give frames, end, or throw Error.
#include <vaquita/base/error.hpp>

#include "console/loading/files.hpp"
#include "console/program.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace vaquita::test {
namespace {

constexpr u32 cp = 0xCC00'0000;
constexpr u32 pe = 0xCC00'1000;
constexpr u32 pi = 0xCC00'3000;
constexpr u32 gather_pipe = 0xCC00'8000;
constexpr u32 efb = 0xC800'0000;

/// Machine code that reaches devices through r3 and r4.
class RandomProgram {
 public:
  explicit RandomProgram(u32 seed) : random_(seed) {
    start_fifo();
    const bool has_wild_words = random_.one_in(3);
    // Most programs leave the FIFO alone for long enough that their commands reach the GPU.
    const u32 rarity = random_.pick({2U, 10U, 100U});
    for (int step = 0; step < 200; ++step) {
      if (random_.one_in(rarity)) touch_device();
      if (has_wild_words && random_.one_in(20)) add_wild_word();
      add_command();
    }
    store(pi + 0x24, 0, 4);  // This resets the console, which ends the run.
  }

  SharedBytes dol() const {
    FileBytes file;
    file.resize(0x100);
    file.patch(0x00, 0x100).patch(0x48, sample_entry).patch(0x90, code_.length());
    return file.patch(0xE0, sample_entry).append(code_).shared();
  }

 private:
  void load_constant(u32 gpr, u32 value) {
    constexpr u32 lis = 15U << 26;
    constexpr u32 ori = 24U << 26;
    code_.words({lis | gpr << 21 | value >> 16, ori | gpr << 21 | gpr << 16 | (value & 0xFFFF)});
  }
  /// The opcodes are those of lwz, lbz and lhz, and each store's is four more.
  void access(u32 address, u32 size, bool stores) {
    const u32 opcode = (size == 4 ? 32 : size == 1 ? 34 : 40) + (stores ? 4 : 0);
    load_constant(3, address);
    code_.words({opcode << 26 | 4 << 21 | 3 << 16});
  }
  void store(u32 address, u32 value, u32 size) {
    load_constant(4, value);
    access(address, size, true);
  }

  void start_fifo() {
    constexpr u32 base = 0x0010'0000;
    constexpr u32 end = base + 0x3FC;
    for (const u32 pointer : {0x20, 0x34, 0x38}) store(cp + pointer, std::rotl(base, 16), 4);
    store(cp + 0x24, std::rotl(end, 16), 4);
    store(pi + 0x0C, base, 4);
    store(pi + 0x10, end, 4);
    store(pi + 0x14, base, 4);
    store(cp + 0x02, 0x11, 2);
  }

  /// Small numbers are lengths and addresses that exist, which a random word seldom is.
  u32 value() { return random_.word() >> random_.pick({0, 0, 8, 16, 24, 28}); }

  void touch_device() {
    const u32 size = random_.pick({1U, 2U, 2U, 4U});
    const u32 any_page = cp + 0x400 * random_.pick({8U, 16U, 20U, 24U, 25U, 26U, 27U});
    const u32 address =
        random_.pick({cp + random_.below(0x68), pe + random_.below(0x34), pi + random_.below(0x24),
                      efb + random_.below(1 << 23), any_page + random_.below(0x80)});
    const u32 aligned = address - address % size;
    random_.one_in(3) ? access(aligned, size, false) : store(aligned, value(), size);
  }

  /// Most random words crash at once, so most of these are arithmetic.
  void add_wild_word() {
    const u32 opcode = random_.pick({7U, 8U, 12U, 14U, 20U, 21U, 26U, 28U, random_.below(64)});
    code_.words({opcode << 26 | random_.word() >> 6});
  }

  void add_command() {
    const auto push = [this](u32 bits, u32 size) { store(gather_pipe, bits, size); };
    const u32 kind = random_.below(100);
    if (kind < 55) {
      // The list has draw-done, the tokens, the copy, the two loads of TMEM, and any register.
      const u32 special = random_.pick({0x45U, 0x47U, 0x48U, 0x52U, 0x63U, 0x65U});
      push(0x61, 1);
      push((random_.one_in(6) ? special : random_.byte()) << 24 | (value() & 0xFF'FFFF), 4);
    } else if (kind < 70) {
      push(0x08, 1);
      push(random_.pick({0x70U, 0xA0U, 0xB0U}) + random_.below(16), 1);
      push(value(), 4);
    } else if (kind < 85) {
      push(0x10, 1);
      push(0x1000 + random_.below(0x58), 4);
      push(value(), 4);
    } else if (kind < 97) {
      // These points have the size of the usual vertex. If that has changed, the stream is lost.
      push(0xB8, 1);
      push(1, 2);
      for (int word = 0; word < 4; ++word) push(value(), 4);
    } else if (kind < 99) {
      push(random_.pick({0x20U, 0x28U, 0x30U, 0x38U}), 1);
      push(value(), 4);
    } else {
      push(0x40, 1);
      push(value(), 4);
      push(random_.below(0x1'0000), 4);
    }
  }

  Random random_;
  FileBytes code_;
};

struct Tally {
  int ended = 0;
  int failed = 0;
  int with_frames = 0;
};

/// Any other exception fails the test.
Tally run_random_programs(u32 first_seed, u32 count) {
  constexpr int most_stops = 20;
  Tally tally;
  for (u32 seed = first_seed; seed < first_seed + count; ++seed) {
    INFO("seed " << seed);
    console::ProgramOptions options{.console = seed % 8 == 0 ? Console::wii : Console::gamecube,
                                    .console_speed = seed % 3 == 0};
    if (seed % 5 < 2) options.on_finding = [](const Finding&) {};
    console::Program program(RandomProgram(seed).dol(), "random.dol", std::move(options));
    Playback playback(borrow(program));
    try {
      for (int stop = 0; stop < most_stops && !playback.ended(); ++stop)
        playback.next_before_retrace();
      tally.ended += playback.ended() ? 1 : 0;
    } catch (const Error& error) {
      CHECK_THAT(error.what(), ContainsSubstring("random.dol"));
      ++tally.failed;
    }
    tally.with_frames += playback.count() > 0 ? 1 : 0;
  }
  return tally;
}

void check_variety(const Tally& tally) {
  CHECK(tally.ended > 0);
  CHECK(tally.failed > 0);
  CHECK(tally.with_frames > 0);
}

TEST_CASE("Random programs end in frames or in an Error") {
  check_variety(run_random_programs(0, 60));
}

TEST_CASE("Many random programs end in frames or in an Error", "[.full]") {
  check_variety(run_random_programs(1000, 3000));
}

}  // namespace
}  // namespace vaquita::test
