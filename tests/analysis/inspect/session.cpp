#include <vaquita/stream/input.hpp>

#include "analysis/inspect/frame_store.hpp"
#include "scenes.hpp"
#include "support/scratch.hpp"

namespace vaquita::test {
namespace {

using inspect::Direction;

/// Frame n is filled with red n % 256, and marked green by a display list that frame 0 uploads.
class CountingSource : public Source {
 public:
  explicit CountingSource(std::optional<std::size_t> frames = {}) : frames_(frames) {}

  std::string name() const override { return "counting"; }
  const StartState& start() const override { return start_; }
  std::optional<std::size_t> frame_count() const override { return frames_; }
  void rewind() override { next_ = 0; }
  std::optional<Frame> next() override {
    if (next_ == frames_) return {};
    Script mark;
    mark.fill({0, 0, 4, 4}, green);
    mark.pad();
    Scene scene;
    if (next_ == 0) scene.upload(0x8000, mark.bytes());
    scene.fill(Scene::area, {static_cast<u8>(next_++), 0, 0});
    scene.call_list(0x8000, static_cast<u32>(mark.size()));
    Frame frame = scene.frame();
    const auto owner = std::make_shared<SharedBytes>(frame.commands);
    made_.emplace_back(owner);
    frame.commands = SharedBytes(*owner, owner);
    return frame;
  }

  std::size_t frames_alive() const {
    return std::ranges::count_if(made_, [](const auto& frame) { return !frame.expired(); });
  }

 private:
  StartState start_;
  std::optional<std::size_t> frames_;
  std::size_t next_ = 0;
  std::vector<std::weak_ptr<SharedBytes>> made_;
};

Rgba8 pixel_of(inspect::Session& session, int x, int y) {
  return session.inspector().seek(session.inspector().last_command()).peek_color({x, y});
}

}  // namespace

TEST_CASE("An endless source can be stepped backwards, in bounded memory") {
  CountingSource source;
  inspect::Session session(borrow(source), {.threads = 1});
  REQUIRE(session.go_to(700));
  constexpr std::size_t kept =
      inspect::FrameStore::frames_per_snapshot * inspect::FrameStore::max_snapshots;
  CHECK(source.frames_alive() <= kept + 1);
  for (const std::size_t frame : {699, 690, 689, 420, 701}) {
    REQUIRE(session.go_to(frame));
    CHECK(pixel_of(session, 8, 8).r == frame % 256);
  }
  CHECK_FALSE(session.go_to(700 - kept));
  CHECK(session.frame_number() == 701);
  session.restart();
  CHECK(pixel_of(session, 8, 8).r == 0);
}

TEST_CASE("A source that ends is rewound to reach frames that were forgotten") {
  CountingSource source(400);
  inspect::Session session(borrow(source), {.threads = 1});
  REQUIRE(session.go_to(399));
  CHECK(session.outcome().milliseconds > 0);
  CHECK_FALSE(session.go_to(400));
  REQUIRE(session.go_to(3));
  CHECK(pixel_of(session, 8, 8).r == 3);
}

TEST_CASE("Frames that are timed now and then get their own time when it is wanted") {
  // The texture misses the cache only in frame 0, and each frame is dearer than the one before.
  Capture capture;
  for (int frame = 0; frame < 70; ++frame) {
    Scene scene;
    scene.bind_texture(0, {TextureFormat::rgb565, 64, 64}, 0x8000);
    scene.set(xf::TexGenCount{1});
    scene.set(bp::GenMode{.tex_coords = 1, .channels = 1});
    scene.set(bp::TevOrder{.textured = {true}});
    scene.fill(Scene::area, white, {0, 0, 64, 64});
    scene.fill({0, 0, 2 + 2 * frame, 8});
    capture.frames.push_back(scene.frame());
  }
  inspect::Session all(make_source(capture, "all"), {.threads = 1});
  inspect::Session some(make_source(capture, "some"), {.threads = 1}, {},
                        inspect::Timed::now_and_then);
  const auto time_of = [](inspect::Session& session, std::size_t frame) {
    session.go_to(frame);
    return session.outcome().milliseconds;
  };
  CHECK(time_of(some, 40) == time_of(all, 0));
  CHECK(time_of(some, 69) > time_of(all, 60));
  CHECK(time_of(some, 69) < time_of(all, 69));
  CHECK(time_of(some, 20) == time_of(all, 0));

  some.set_timed(inspect::Timed::every_frame);
  for (const std::size_t frame : {69, 30, 31, 0})
    CHECK(std::abs(time_of(some, frame) / time_of(all, frame) - 1) < 0.001);
}

TEST_CASE("Stepping by draw and by command goes on into neighbouring frames") {
  CountingSource source(2);
  inspect::Session session(borrow(source));
  const auto place = [&] {
    return std::pair<std::size_t, u32>(
        session.frame_number(), session.inspector().listing().commands[session.cursor()].draw);
  };
  CHECK(session.step_draw(Direction::forwards));
  CHECK(place() == std::pair<std::size_t, u32>(1, 0));
  CHECK(session.step_draw(Direction::forwards));
  CHECK_FALSE(session.step_draw(Direction::forwards));
  CHECK(place() == std::pair<std::size_t, u32>(1, 1));
  session.select(0);
  CHECK(session.step_command(Direction::backwards));
  CHECK(session.frame_number() == 0);
  CHECK(session.cursor() == session.inspector().last_command());
  CHECK(session.step_draw(Direction::backwards));
  CHECK(place() == std::pair<std::size_t, u32>(0, 1));
  session.select(0);
  CHECK_FALSE(session.step_command(Direction::backwards));
}

TEST_CASE("A breakpoint stops at each write to its register") {
  const auto source = make_source({{}, {three_quads_with_a_list()}}, "quads");
  inspect::Session session(borrow(*source));
  session.breakpoints.insert({Bus::xf, xf::ViewportOffset::slot.address(2)});
  std::vector<float> depths;
  for (inspect::CommandIndex from = 0; session.break_from(from); from = session.cursor() + 1)
    depths.push_back(
        session.inspector().seek(session.cursor()).registers().get<xf::ViewportOffset>(2).value);
  CHECK(depths == std::vector<float>{0xFF'FFFF, 2000, 1000, 3000});
}

TEST_CASE("Edits keep the selection, outlast a visit to other frames, and can be undone") {
  CountingSource source(40);
  inspect::Session session(borrow(source));
  session.go_to(20);
  const Image original = *session.outcome().picture;
  session.select(session.inspector().listing().draws[1]);
  session.edit(disable_draw(session.inspector(), session.cursor()), "no mark");
  CHECK(session.cursor() == session.inspector().listing().draws[1]);
  CHECK(*session.outcome().picture != original);
  session.go_to(39);
  CHECK(pixel_of(session, 1, 2) == green);
  session.go_to(20);
  CHECK(pixel_of(session, 1, 2).r == 20);
  CHECK(session.unsaved());

  session.go_to(2);
  session.undo();
  CHECK(session.frame_number() == 20);
  CHECK(*session.outcome().picture == original);
  CHECK_FALSE(session.unsaved());
}

TEST_CASE("The selected draw stays selected in every frame that has it") {
  Scene one_draw;
  one_draw.fill(Scene::area);
  inspect::Session session(make_source({{}, {three_quads(), one_draw.frame(), three_quads()}}, ""));
  session.select(session.inspector().listing().draws[2]);
  session.go_to(1);
  CHECK(session.cursor() == session.inspector().last_command());
  session.go_to(2);
  CHECK(session.cursor() == session.inspector().listing().draws[2]);
}

TEST_CASE("An edit can persist, in a file, an animation and a running program") {
  struct Program final : CountingSource {
    bool is_live() const override { return true; }
    std::optional<Frame> next() override {
      return (retrace = !retrace) ? CountingSource::next() : std::nullopt;
    }
    bool retrace = false;
  };
  const std::array<std::shared_ptr<Source>, 3> sources{std::make_shared<CountingSource>(40),
                                                       std::make_shared<CountingSource>(),
                                                       std::make_shared<Program>()};
  for (const std::shared_ptr<Source>& source : sources) {
    inspect::Session session(source, {.threads = 1});
    const auto marked_in = [](inspect::Session& player, std::size_t frame) {
      while (player.source().is_live() && player.frames_made() <= frame) player.run_to_retrace();
      player.go_to(frame);
      const bool shown = player.outcome().picture->at(1, 2).g > 128;
      CHECK(shown == (pixel_of(player, 1, 2) == green));
      return shown;
    };
    marked_in(session, 3);
    session.select(session.inspector().listing().draws[1]);
    session.edit({inspect::disable_draw, "mark", "first", "second", true});
    session.edit({inspect::disable_draw, "mark", "second", "third"});
    REQUIRE(session.edits().size() == 1);
    CHECK(session.edits()[0].old_value + session.edits()[0].new_value == "firstthird");
    for (const std::size_t frame : {4, 15, 33, 2, 16})
      CHECK(marked_in(session, frame) == (frame < 3));

    if (source->frame_count()) {
      const Scratch folder;
      session.save(folder / "edited.dff");
      inspect::Session saved(open_stream(folder / "edited.dff"), {.threads = 1});
      CHECK(saved.frame_count() == 40U);
      for (const std::size_t frame : {2, 3, 39}) CHECK(marked_in(saved, frame) == (frame < 3));
    }
    session.set_persistence(0, false);
    CHECK(session.frame_number() == 16);
    for (const std::size_t frame : {16, 3, 4}) CHECK(marked_in(session, frame) == (frame != 3));
    session.remove_edit(0);
    CHECK(marked_in(session, 3));
  }
}

TEST_CASE("What is saved plays as it was seen") {
  const bool endless = GENERATE(false, true);
  const Scratch scratch;
  const std::filesystem::path path = scratch / GENERATE("saved.dff", "saved.gxs");
  CountingSource source(endless ? std::nullopt : std::optional<std::size_t>(9));
  inspect::Session session(borrow(source));
  session.go_to(7);
  session.edit(disable_draw(session.inspector(), session.inspector().listing().draws[0]),
               "no fill");
  session.save(path);
  const std::unique_ptr<Source> saved = open_stream(path);

  CHECK(saved->frame_count() == (endless ? 1U : 9U));
  inspect::Session again(borrow(*saved));
  again.go_to(endless ? 0 : 7);
  CHECK(*again.outcome().picture == *session.outcome().picture);
  CHECK(pixel_of(again, 1, 2) == green);
  CHECK(pixel_of(again, 8, 8) == black);
}

TEST_CASE("A frame at fault can be reached and left again") {
  const Frame broken{SharedBytes(std::vector<u8>{GENERATE(u8{0xFF}, u8{0x61})}), {}, {}};
  const auto source = make_source({{}, {three_quads(), broken}}, "broken");
  inspect::Session session(borrow(*source));
  REQUIRE(session.go_to(1));
  REQUIRE(session.outcome().fault);
  CHECK_THAT(session.outcome().fault->what(), ContainsSubstring("broken: frame 1"));
  REQUIRE(session.go_to(0));
  CHECK_FALSE(session.outcome().fault);
}

TEST_CASE("A session cannot get past an edit that breaks a frame, until it is undone") {
  CountingSource source(4);
  inspect::Session session(borrow(source), {.threads = 1});
  // The later frames may or may not have been played before the edit.
  REQUIRE(session.go_to(GENERATE(1, 3)));
  REQUIRE(session.go_to(1));
  session.edit({SharedBytes(std::vector<u8>{0xFF}), {}, {}}, "garbage");
  for (int attempt = 0; attempt < 2; ++attempt) {
    CHECK_THROWS_WITH(session.go_to(2), ContainsSubstring("frame 1"));
    REQUIRE(session.frame_number() == 1);
    CHECK(session.outcome().fault);
  }
  session.undo();
  REQUIRE(session.go_to(3));
  CHECK(pixel_of(session, 8, 8).r == 3);
}

TEST_CASE("A save that fails on a corrupt frame leaves the session where it was") {
  struct CorruptSource final : CountingSource {
    CorruptSource() : CountingSource(4) {}
    void rewind() override {
      given = 0;
      CountingSource::rewind();
    }
    std::optional<Frame> next() override {
      if (given++ == 3) throw Error("corrupt");
      return CountingSource::next();
    }
    int given = 0;
  } source;
  inspect::Session session(borrow(source), {.threads = 1});
  CHECK_THROWS_WITH(session.save("never-written.dff"), "corrupt");
  REQUIRE(session.go_to(2));
  CHECK(pixel_of(session, 8, 8).r == 2);
}

}  // namespace vaquita::test
