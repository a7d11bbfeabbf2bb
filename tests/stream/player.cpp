#include <vaquita/stream/player.hpp>

#include "stream/update_schedule.hpp"
#include "support/gpu_test.hpp"

namespace vaquita::test {
namespace {

/// Writes a frame whose draws show the one grey texel of an I8 texture.
class FrameScript : public Script {
 public:
  static constexpr u32 texel_address = 0x1000;

  FrameScript() {
    use_pixel_space();
    bind_texture(0, {TextureFormat::i8}, texel_address);
    set(xf::TexGenCount{1});
    set(bp::GenMode{.tex_coords = 1, .channels = 1});
    set(bp::TevOrder{.textured = {true}});
    set(bp::TevColor{.d = ColorInput::tex});
  }

  void swatch(int column) { fill({4 * column, 0, 4 * column + 4, 4}); }
  void update(u8 level, UpdateKind kind = UpdateKind::texture) {
    updates_.push_back({static_cast<u32>(size()), texel_address, kind,
                        SharedBytes(std::vector<u8>(line_size, level))});
  }
  Frame frame() {
    start_copy({0, 0, 16, 4}, {.to_xfb = true});
    return {SharedBytes(take()), std::exchange(updates_, {}), {}};
  }

  /// Plays the frame, and returns the first three swatches.
  std::array<int, 3> play(const StartState& start = {}) {
    Player player(start, {.threads = 1});
    player.play(frame());
    return swatches(player);
  }
  static std::array<int, 3> swatches(Player& player) {
    const Image efb = player.gpu().color_buffer({0, 0, 12, 1});
    return {efb.at(1, 0).r, efb.at(5, 0).r, efb.at(9, 0).r};
  }

 private:
  std::vector<MemoryUpdate> updates_;
};

TEST_CASE_METHOD(FrameScript, "A late texture update counts for the run of draws before it") {
  swatch(0);
  invalidate_textures();
  swatch(1);
  set(bp::TevOrder{.textured = {true}});  // It changes nothing, so it does not end the run.
  swatch(2);
  update(80);
  CHECK(play() == std::array{0, 80, 80});
}

TEST_CASE_METHOD(FrameScript, "A texture update after a BP write that acts is for later draws") {
  update(40);
  swatch(0);
  invalidate_textures();
  update(80);
  swatch(1);
  CHECK(play() == std::array{40, 80, 0});
}

TEST_CASE_METHOD(FrameScript, "A late update never overtakes an earlier one to the same bytes") {
  swatch(0);
  update(40, UpdateKind::vertex_array);
  swatch(1);
  update(80);
  const std::vector<MemoryUpdate> order = schedule_updates(frame(), Registers::startup());
  REQUIRE(order.size() == 2);
  CHECK(order[1].data[0] == 80);
  CHECK(order[1].position == order[0].position);
}

TEST_CASE_METHOD(FrameScript, "Other updates are made just where they are logged") {
  swatch(0);
  update(80, GENERATE(UpdateKind::xf_data, UpdateKind::vertex_array, UpdateKind::tmem_source));
  const Frame logged = frame();
  CHECK(schedule_updates(logged, Registers::startup()).at(0).position ==
        logged.updates[0].position);
}

TEST_CASE_METHOD(FrameScript, "The updates of a version 1 log spare the results of copies") {
  update(200);
  swatch(0);
  bp::Copy control;
  control.set_format(CopyFormat::r8);
  start_copy({0, 0, 8, 4}, control, texel_address);
  invalidate_textures();
  update(80);
  swatch(1);
  StartState start;
  start.updates_spare_copies = GENERATE(false, true);
  CHECK(play(start) == std::array{200, start.updates_spare_copies ? 200 : 80, 0});
}

TEST_CASE_METHOD(FrameScript, "A player steps, and goes back to a snapshot") {
  update(40);
  swatch(0);
  const std::size_t middle = size();
  invalidate_textures();
  update(80);
  swatch(1);
  const Frame whole = frame();

  Player player({}, {.threads = 1});
  player.begin(whole);
  player.play_until(middle);
  const Player::Snapshot snapshot = player.snapshot();
  for (int pass = 0; pass < 2; ++pass) {
    CHECK(swatches(player) == std::array{40, 0, 0});
    CHECK(player.memory().from(texel_address)[0] == 40);
    player.play_until(whole.commands.size());
    CHECK(swatches(player) == std::array{40, 80, 0});
    CHECK(!player.playing());
    player.restore(snapshot);
  }
}

TEST_CASE_METHOD(FrameScript, "A large update is made again if memory has changed since") {
  Frame large = frame();
  large.updates = {
      {0, texel_address, UpdateKind::texture, SharedBytes(std::vector<u8>(1 << 20, 40))}};
  update(80);
  const Frame small = frame();
  Player player({}, {.threads = 1});
  const Player::Snapshot blank = player.snapshot();
  const auto texel_after = [&](const Frame& next) {
    player.play(next);
    return int{player.memory().from(texel_address)[0]};
  };
  CHECK(std::array{texel_after(large), texel_after(large), texel_after(small),
                   texel_after(large)} == std::array{40, 40, 80, 40});
  player.restore(blank);
  CHECK(texel_after(large) == 40);
}

TEST_CASE_METHOD(FrameScript, "A fault names the stream and the frame") {
  Player player({}, {.threads = 1}, "demo.dff");
  player.play(frame());
  put(u8{0x18});
  CHECK_THROWS_WITH(player.play(frame()), ContainsSubstring("demo.dff: frame 1, offset"));
}

}  // namespace
}  // namespace vaquita::test
