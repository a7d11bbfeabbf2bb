// Where frames begin and end, for recorded and live sources.
#include <vaquita/base/files.hpp>
#include <vaquita/gxs.hpp>
#include <vaquita/inspect.hpp>

#include "analysis/inspect/frame_views.hpp"
#include "stream/feed.hpp"
#include "stream/live/live_source.hpp"
#include "stream/replay.hpp"
#include "support/gpu_test.hpp"

namespace vaquita::test {
namespace {

// Each of these would keep a reference to something that is gone by the next statement.
static_assert(!std::is_convertible_v<decltype(read_file("")), ByteSpan>);
static_assert(!std::is_constructible_v<ByteSpan, decltype(read_file(""))>);
static_assert(!std::is_constructible_v<Playback, Source&>);
static_assert(!std::is_constructible_v<inspect::Session, Source&>);

std::unique_ptr<Source> source_of(const std::string& text) {
  return make_source(assemble("gxs 1\n" + text), "text");
}

/// A display copy of 240 rows of the EFB into the XFB, from this line down.
std::string copy_to(u32 line, const std::string& flags = "") {
  return fmt::format(
      "copy_size width=640 height=240\ncopy_destination address={}\ncopy to_xfb {}\n",
      0x100'0000 + line * 1280, flags);
}

std::string fill(int red) {
  return fmt::format(
      "draw quads\n-1 1 0.5, {0} 0 0 255\n1 1 0.5, {0} 0 0 255\n"
      "1 -1 0.5, {0} 0 0 255\n-1 -1 0.5, {0} 0 0 255\n",
      red);
}

std::vector<Picture> pictures_of(std::shared_ptr<Source> source,
                                 const PlaybackOptions& options = {}) {
  Playback playback(std::move(source), options);
  std::vector<Picture> pictures;
  while (std::optional<Picture> picture = playback.next()) pictures.push_back(std::move(*picture));
  return pictures;
}

std::vector<int> heights(const std::string& text) {
  std::vector<int> all;
  for (const Picture& picture : pictures_of(source_of(text)))
    all.push_back(picture.display->height);
  return all;
}

TEST_CASE("Display copies are joined only on evidence that they are passes of one picture") {
  using Heights = std::vector<int>;
  const std::string top_of_screen = "bp 0x59 " + std::to_string(171 | 171 << 10) + "\n";
  const std::string bottom_of_screen = "bp 0x59 " + std::to_string(171 | 291 << 10) + "\n";

  SECTION("buffers that lie back to back are frames, in either order") {
    CHECK(heights(copy_to(0) + copy_to(240) + copy_to(0)) == Heights{240, 240, 240});
    CHECK(heights(copy_to(480) + copy_to(240) + copy_to(0)) == Heights{240, 240, 240});
    const std::string clamped = "clamp_top clamp_bottom";
    CHECK(heights(copy_to(0, clamped) + copy_to(240, clamped)) == Heights{240, 240});
  }
  SECTION("the scissor offset moves on") {
    const std::string upper = top_of_screen + copy_to(0);
    const std::string lower = bottom_of_screen + copy_to(240);
    CHECK(heights(upper + lower + upper + lower) == Heights{480, 480});
    CHECK(heights(lower + upper) == Heights{480});
    CHECK(heights(upper + bottom_of_screen + copy_to(600)) == Heights{240, 240});
    CHECK(heights(bottom_of_screen + copy_to(0) + top_of_screen + copy_to(240)) ==
          Heights{240, 240});
  }
  SECTION("the EFB is copied in strips") {
    CHECK(heights(copy_to(0) + "copy_source y=240\n" + copy_to(240)) == Heights{480});
  }
  SECTION("the viewport moves up") {
    CHECK(heights(copy_to(0) + "viewport_offset[1] 342\n" + copy_to(240)) == Heights{480});
  }
  SECTION("the filter is left unclamped at the seam") {
    CHECK(heights(copy_to(0, "clamp_top") + copy_to(240, "clamp_bottom")) == Heights{480});
  }
  SECTION("the lines overlap") { CHECK(heights(copy_to(0) + copy_to(238)) == Heights{478}); }
  SECTION("the same lines again") { CHECK(heights(copy_to(0) + copy_to(0)) == Heights{240, 240}); }
}

TEST_CASE("A frame is a picture, however its source is cut, and can be drawn again by itself") {
  const std::string one_picture = fill(200) + "copy to_xfb\n";
  const std::string two_passes =
      fill(40) + copy_to(0, "clamp_top") + fill(80) + copy_to(240, "clamp_bottom");
  const std::string in_a_list =
      "list 0x8000\n" + fill(120) + copy_to(0) + fill(160) + copy_to(0) + "end\n";
  const std::string cut = GENERATE("", "frame\n");
  const std::string text = "frame\n" + one_picture + cut + two_passes + cut + fill(10) + cut +
                           in_a_list + "call 0x8000\n" + fill(250) + copy_to(0);

  const auto source = source_of(text);
  const std::vector<Picture> pictures = pictures_of(
      borrow(*source),
      {.color = true, .commands = true, .keeps_state = [](std::size_t) { return true; }});
  REQUIRE(pictures.size() == 5);
  const std::array<u64, 5> draws{1, 2, 2, 1, 1};
  const std::array<u8, 5> last_red{200, 80, 120, 160, 250};
  CHECK(pictures[1].color.at(0, 239).r == 40);

  Player replayer(source->start());
  for (const Picture& picture : pictures) {
    CAPTURE(picture.number);
    CHECK(picture.draws == draws[picture.number]);
    CHECK(picture.color.pixels.back().r == last_red[picture.number]);
    inspect::Inspector inspector(replayer, picture);
    CHECK(inspector.listing().draws.size() == picture.draws);
    CHECK(*inspector.listing().picture == *picture.display);
    CHECK(inspect::render_frame_view(inspector, {}) == picture.color);
  }

  // Views that are made as the frames play are those of an Inspector, wherever they begin.
  using enum inspect::Overlay;
  for (const auto& [overlay, first] :
       {std::pair{overdraw, 0U}, {cycles, 2U}, {wireframe, 1U}, {guard_band, 3U}}) {
    inspect::FrameViews views(*source, {}, {.overlay = overlay}, first);
    while (const std::optional<Picture> picture = views.playback().next()) {
      if (picture->number < first) continue;
      CAPTURE(overlay, picture->number);
      inspect::Inspector inspector(replayer, pictures[picture->number]);
      CHECK((views.take(*picture) == inspect::render_frame_view(inspector, {.overlay = overlay})));
    }
  }
}

TEST_CASE("A short frame is handed out before the fault that follows it, with its own warnings") {
  Playback playback(source_of("call 0x3000000 size=32\n" + copy_to(0) + "nop 3\nhex ff\n"));
  std::vector<std::string> warnings;
  playback.on_warning = [&](const Warning& warning) { warnings.push_back(warning.message); };
  CHECK(playback.next().value().number == 0);
  REQUIRE(warnings.size() == 1);
  CHECK_THAT(warnings[0], ContainsSubstring("text: frame 0, offset 0: a display list"));
  CHECK_THROWS_WITH(playback.next(), "text: frame 1, offset 3: unknown opcode 0xff");
  CHECK_THROWS_AS(playback.next(), StreamError);
}

/// Each frame is one red brighter than it finds the EFB, which only a live source can know. It also
/// pokes a pixel, which no command shows, and waits for two retraces.
class BrighteningProgram final : public LiveSource {
 public:
  std::string name() const override { return "live"; }
  const StartState& start() const override { return start_; }
  void set_controllers(const Controllers& /*controllers*/) override {}
  std::unique_ptr<Feed> run(const GpuOptions& options) override {
    return std::make_unique<Run>(options);
  }

 private:
  class Run final : public Feed {
   public:
    explicit Run(const GpuOptions& options) : player_({}, options) {}
    Player& player() override { return player_; }
    Stop run(Recording* recording) override {
      if (step_++ % 3 != 0) return Stop::retrace;
      Gpu& gpu = player_.gpu();
      for (const std::string& text :
           {fill(gpu.peek_color({9, 9}).r + 1), std::string("copy to_xfb")}) {
        gpu.poke_color({0, 0}, green);
        const Frame part = assemble(text).frames.at(0);
        gpu.write(part.commands);
        if (recording != nullptr) recording->add(part);
      }
      return Stop::display_copy;
    }

   private:
    Player player_;
    int step_ = 0;
  };

  StartState start_;
};

TEST_CASE("A live source is played, and recorded, like any other") {
  BrighteningProgram program;
  Playback playback(borrow(program), {.color = true});
  CHECK(playback.next_before_retrace().value().color.at(9, 9).r == 1);
  CHECK_FALSE(playback.next_before_retrace());
  CHECK_FALSE(playback.ended());
  CHECK(playback.next().value().color.at(9, 9).r == 2);

  const auto replayed = pictures_of(make_source(collect(program, 3), "copy"), {.color = true});
  CHECK(replayed.at(2).color.at(9, 9).r == 3);
}

TEST_CASE("A session shows a live source's own picture, and replays only to look into a frame") {
  inspect::Session session(std::make_shared<BrighteningProgram>());
  CHECK(session.frames_made() == 0);
  while (session.frames_made() < 20) REQUIRE(session.run_to_retrace());
  CHECK(session.frame_number() == 19);
  const auto shows_the_poke = [](const Image& picture) { return picture.at(0, 0).g > 50; };
  CHECK(shows_the_poke(*session.outcome().picture));
  CHECK_FALSE(shows_the_poke(*session.inspector().listing().picture));

  REQUIRE(session.go_to(3));
  inspect::Inspector& inspector = session.inspector();
  CHECK(inspector.seek(inspector.last_command()).peek_color({9, 9}).r == 4);
  CHECK_FALSE(session.go_to(20));
}

TEST_CASE("An observer's handle may end before the Gpu, after it, or inside a call") {
  struct Counter : Observer {
    void on_token(u16 /*token*/, bool /*interrupt*/) override {
      if (++tokens == 2) handle = {};
    }
    int tokens = 0;
    ObserverHandle handle;
  } leaves, stays;
  const Frame tokens = assemble("token 1\ntoken 2\ntoken 3").frames.at(0);
  {
    Player player;
    stays.tokens = 10;
    leaves.handle = player.gpu().observe(leaves);
    stays.handle = player.gpu().observe(stays);
    player.play(tokens);
  }
  CHECK(leaves.tokens == 2);
  CHECK(stays.tokens == 13);
}

}  // namespace
}  // namespace vaquita::test
