// The DSP's mail, and the stand-ins for ASND and AESND.
#include "console/devices/bench.hpp"
#include "support/random.hpp"

namespace vaquita::test {
namespace {

struct MixerBench : DeviceBench {
  static constexpr u32 block = 0x8000;
  static constexpr u32 done = 0xDCD1'0004;

  /// 0 if there is none.
  u32 receive() {
    const u32 high = dsp.read(0x04);
    return high << 16 | dsp.read(0x06);
  }
  /// Sends a mail, and takes any reply as libogc's handler does.
  u32 ask(u32 mail) {
    write_pair(dsp, 0x00, mail);
    CHECK(dsp.read(0x00) >> 15 == 0);
    const bool interrupted = is_up(Interrupt::dsp);
    dsp.write(0x0A, dsp.read(0x0A));
    const u32 reply = receive();
    CHECK(interrupted == (reply >> 16 == 0xDCD1));
    return reply;
  }
  void load(const std::vector<u16>& code = {}) {
    for (u32 word = 0; word < code.size(); ++word) board.ram.write16(0x4000 + 2 * word, code[word]);
    for (const u32 mail :
         {0x80F3A001U, 0x4000U, 0x80F3C002U, 0U, 0x80F3A002U, 0x400U, 0x80F3B002U, 0U, 0x80F3D001U})
      CHECK(ask(mail) == 0);
    CHECK(ask(0x10) == 0xDCD1'0000);
  }
  void start(u32 first_mail, const std::vector<u16>& code = {}) {
    dsp.write(0x0A, 0x0900);
    CHECK(receive() == 0x8071'FEED);
    load(code);
    CHECK(ask(first_mail) == 0);
    CHECK(ask(block) == 0);
  }

  u32 get(u32 offset) const { return board.ram.read32(block + offset); }
  void set(u32 offset, u32 value) { board.ram.write32(block + offset, value); }
};

TEST_CASE_METHOD(MixerBench, "libogc's start-up gets its one mail, and a reset drops mail") {
  CHECK(dsp.read(0x0A) == 0x0804);
  dsp.write(0x0A, 0x08AD);
  CHECK(dsp.read(0x0A) == 0x0804);
  dsp.write(0x0A, 0x0104);
  CHECK(receive() == 0);
  dsp.write(0x0A, 0x0100);
  CHECK(receive() == 0x8054'4348);
  CHECK_FALSE(is_up(Interrupt::dsp));
  dsp.write(0x0A, 0x0801);
  CHECK(dsp.read(0x04) == 0x8071);
  dsp.write(0x0A, 0x0805);
  CHECK(receive() == 0);
}

TEST_CASE_METHOD(MixerBench, "A mixer can be paused, ended, and replaced by another") {
  start(0x123);
  dsp.write(0x0A, 0x0904);
  dsp.write(0x0A, 0x0900);
  CHECK(ask(0x666) == done);
  CHECK(ask(0x999) == 0xDCD1'0003);
  CHECK(ask(0xCDD1'0002) == 0x8071'FEED);
  load();
  CHECK(ask(0xFACE'0080) == 0);
  CHECK(ask(block) == 0);
  CHECK(ask(0xFACE'0100) == done);
  CHECK(ask(0xFACE'DEAD) == 0xDCD1'0003);
  CHECK(warning.empty());
}

TEST_CASE_METHOD(MixerBench, "Unknown microcode gets a warning and no reply") {
  start(0xBABE'0180);
  CHECK(ask(0x666) == 0);
  CHECK_THAT(warning, ContainsSubstring("DSP"));
}

TEST_CASE_METHOD(MixerBench, "Unread mail is bounded, and each one interrupts") {
  start(0x123);
  for (int mail = 0; mail < 1000; ++mail) write_pair(dsp, 0x00, 0x666);
  int replies = 0;
  while (is_up(Interrupt::dsp)) {
    dsp.write(0x0A, dsp.read(0x0A));
    CHECK(receive() == done);
    ++replies;
  }
  CHECK(replies == 16);
}

/// An ASND voice played frame by frame, as the microcode does it.
struct PlainVoice {
  u32 delay, size, position, end, rate, phase, next_start, next_end;
  bool loops;

  void take_next() {
    position = next_start;
    end = next_end;
    if (!loops) next_start = next_end = 0;
  }
  void advance() {
    if (position == 0) take_next();
    for (int frame = 0; frame < 1024 && position != 0; ++frame) {
      if (delay > 0) {
        --delay;
        continue;
      }
      for (phase += rate; phase >= 48'000 && position != 0; phase -= 48'000) {
        position += size;
        if (position >= end) take_next();
      }
    }
  }
};

TEST_CASE_METHOD(MixerBench, "An ASND voice moves as if each frame were mixed") {
  start(0x123);
  Random random(5);
  for (int round = 0; round < 200; ++round) {
    const u32 position = random.pick<u32>({0, 0x10'0000});
    PlainVoice voice{.delay = random.pick<u32>({0, 100, 1500}),
                     .size = random.pick<u32>({1, 2, 4}),
                     .position = position,
                     .end = position + random.below(8000),
                     .rate = 1 + random.below(144'000),
                     .phase = 0,
                     .next_start = 0x20'0000,
                     .next_end = 0x20'0000 + random.below(random.pick<u32>({40, 8000})),
                     .loops = random.one_in(2)};
    set(4, voice.delay);
    set(8, voice.size << 16 | (voice.loops ? 0x100 : 0));
    set(12, voice.position);
    set(16, voice.end);
    set(20, voice.rate);
    set(28, voice.phase);
    set(36, voice.next_start);
    set(40, voice.next_end);
    for (const u32 mail : {0x111, 0x222, 0x222}) {
      REQUIRE(ask(mail) == done);
      voice.advance();
      REQUIRE(get(4) == voice.delay);
      REQUIRE(get(12) == voice.position);
      REQUIRE(get(36) == voice.next_start);
      if (voice.position != 0) REQUIRE(get(28) == voice.phase);
    }
  }
}

TEST_CASE_METHOD(MixerBench, "A paused ASND voice stays, and a new buffer brings its volumes") {
  start(0x123);
  set(8, 0x0002'0200);
  set(36, 0x10'0000);
  set(40, 0x20'0000);
  set(44, 0x00FF'0080);
  ask(0x111);
  CHECK(get(12) == 0);
  set(8, 0x0002'0000);
  ask(0x111);
  CHECK(get(32) == 0x00FF'0080);
  CHECK(get(48) == 0x10'0000);
}

TEST_CASE_METHOD(MixerBench, "An AESND voice goes round its ring") {
  const u16 pause = GENERATE(u16{4}, u16{8});
  constexpr u32 running_in_stereo = 0x4000'0003;
  constexpr u32 finished = 0x0010'0000;
  start(0xFACE'0080, {0x0000, 0x03C0, pause, 0x03C0, 0x0001});
  set(4, 1000);
  set(8, 1000 + 1151);
  set(12, 2100);
  set(22, 0x0000'8100);
  const auto mix = [&](u32 flags) {
    set(40, flags);
    CHECK(ask(0xFACE'0020) == done);
    CHECK(get(40) == (flags | finished));
    return get(12);
  };
  CHECK(mix(0) == 2100);
  CHECK(mix(running_in_stereo | pause) == 2100);
  CHECK(mix(running_in_stereo | (12 - pause)) == 2100 + 2 * 48 - 1152);
  CHECK(board.ram.read16(block + 26) == 0x6000);
  set(36, 100);
  CHECK(mix(running_in_stereo) == 1044);
  CHECK(get(36) == 4);
}

TEST_CASE_METHOD(MixerBench, "libogc2's AESND yields after its output") {
  start(0xFACE'0080, {0x0000, 0x16FD, 0x0002});
  CHECK(ask(0xFACE'0010) == done);
  CHECK(ask(0xFACE'0100) == 0xDCD1'0002);
  CHECK(ask(0xCDD1'0003) == 0);
  CHECK(ask(0xFACE'0200) == 0xDCD1'0002);
}

TEST_CASE_METHOD(MixerBench, "Any voice block is mixed in bounded time") {
  const bool is_asnd = GENERATE(true, false);
  start(is_asnd ? 0x123 : 0xFACE'0080);
  Random random(6);
  for (int round = 0; round < 2000; ++round) {
    for (u32 offset = 0; offset < 64; offset += 4)
      set(offset, random.pick<u32>({0, 1, 0x100, 0xFFFF'FFFF, random.word()}));
    REQUIRE(ask(is_asnd ? 0x111 : 0xFACE'0010) == done);
  }
}

}  // namespace
}  // namespace vaquita::test
