// The Gpu as a whole-system emulator would drive it.
#include "gpu/properties/stage.hpp"
#include "timed_rig.hpp"

namespace vaquita::test {
namespace {

struct SignalRig : TimedRig {
  std::vector<Signal> signals;

  SignalRig() {
    timing().on_signal = [this](const Signal& signal) { signals.push_back(signal); };
  }

  /// Three screenfuls, each followed by a signal.
  std::vector<u8> three_fills() {
    fill(full_screen);
    set(bp::Token{7});
    fill(full_screen);
    set(bp::TokenInterrupt{8});
    fill(full_screen);
    set(bp::DrawDone{2});
    return take();
  }
};

TEST_CASE_METHOD(SignalRig, "A signal fires when the work before it is done") {
  append(three_fills());
  gpu().finish();
  REQUIRE(signals.size() == 3);
  for (u64 number = 0; number < 3; ++number) {
    CHECK(signals[number].kind == static_cast<SignalKind>(number));
    CHECK(signals[number].cycle == within_percent(1, (number + 1) * screen_quads));
  }
  CHECK(signals[1].token == 8);
}

TEST_CASE_METHOD(SignalRig, "A token leaves no bubble in the pipeline") {
  const auto two_fills = [&](bool token) {
    return time([&] {
      fill({0, 0, 64, 64});
      if (token) set(bp::Token{1});
      fill({0, 0, 64, 64});
    });
  };
  CHECK(two_fills(true) <= two_fills(false) + 2);
}

TEST_CASE_METHOD(SignalRig, "A signal comes from the run whose budget reaches it") {
  constexpr u64 slice = 1000;
  const std::vector<u8> bytes = three_fills();
  ByteSpan rest = bytes;
  for (u64 now = 0; signals.size() < 3 && now < 4 * screen_quads; now += slice) {
    const std::size_t earlier = signals.size();
    rest = rest.subspan(gpu().run(rest, slice));
    for (const Signal& signal : std::span(signals).subspan(earlier)) {
      CHECK(signal.cycle > now);
      CHECK(signal.cycle <= now + slice);
    }
  }
  CHECK(signals.size() == 3);
}

TEST_CASE_METHOD(SignalRig, "A busy GPU leaves commands in the FIFO") {
  for (int draw = 0; draw < 5000; ++draw) fill({0, 0, 64, 64});
  const std::vector<u8> bytes = take();
  const std::size_t per_draw = bytes.size() / 5000;
  CHECK(gpu().run(bytes, 0) == 0);
  // A draw takes about 1,060 clocks, and the queues hold a few more.
  const std::size_t draws = gpu().run(bytes, 106'000) / per_draw;
  CHECK(draws >= 100);
  CHECK(draws <= 130);
}

TEST_CASE_METHOD(SignalRig, "A starved GPU stands idle") {
  gpu().run(take(), 1'000'000);
  CHECK(timing().cycle() == 1'000'000);
  const std::vector<u8> bytes = three_fills();
  CHECK(gpu().run(bytes, UINT64_MAX) == bytes.size());
  CHECK(signals.at(0).cycle - 1'000'000 == within_percent(1, screen_quads));
}

TEST_CASE("Running by budgets gives the frame and the times that one write does") {
  const u32 seed = GENERATE(range(21U, 27U));
  CAPTURE(seed);
  const RandomScene scene(seed);
  const GpuOptions options{.threads = 1, .timing = TimingOptions{}};
  Stage written(scene, options);
  Stage budgeted(scene, options);
  Random random(seed);
  for (ByteSpan rest = scene.commands; !rest.empty();)
    rest = rest.subspan(budgeted.gpu.run(rest, random.below(3000)));
  CHECK(budgeted.outcome() == written.play(scene.commands));
  CHECK((budgeted.gpu.timing().frame() == written.gpu.timing().frame()));
}

}  // namespace
}  // namespace vaquita::test
