// `vaquita profile`, which runs among the program's other tests.
#include <nlohmann/json.hpp>
#include <vaquita/stream/playback.hpp>

#include "frontend/cli/workspace.hpp"

namespace vaquita::test {
namespace {

/// Frame 0 is light. Frame 1 has a draw through 8 stages, an empty one, and a copy to a texture.
struct ProfileWorkspace : Workspace {
  Film film{{red}};

  ProfileWorkspace() {
    film.set(bp::GenMode{.channels = 1, .last_stage = 7});
    film.fill({0, 0, 640, 480});
    film.draw(Primitive::points, {});
    film.start_copy(Film::box, {}, 0x1000);
    put("a.dff", film.show({0, 0, 640, 480}));
  }

  nlohmann::json frames(const std::string& options = {}) const {
    return nlohmann::json::parse(succeed("vaquita profile a.dff --json " + options).out)["frames"];
  }
};

TEST_CASE_METHOD(ProfileWorkspace, "profile says where each frame's time goes") {
  const std::string text = succeed("vaquita profile a.dff --frames 1").out;
  CHECK_THAT(text, ContainsSubstring("frame 1: 71"));
  CHECK_THAT(text, ContainsSubstring("4.43 ms, 27% of a 60 Hz frame"));
  CHECK_THAT(text, ContainsSubstring("tev  86%"));
  CHECK_THAT(text, ContainsSubstring("8 TEV stages over 307,200 pixels"));
  CHECK_THAT(text, !ContainsSubstring("frame 0") && !ContainsSubstring("rough"));
  CHECK_THAT(succeed("vaquita profile bottlenecks").out, ContainsSubstring("A rough estimate"));
}

TEST_CASE_METHOD(ProfileWorkspace, "profile --json lists every draw, and copies apart") {
  const nlohmann::json frame = frames().at(1);
  REQUIRE(frame["draws"].size() == 2);
  REQUIRE(frame["copies"].size() == 2);
  CHECK(frame["draws"][0]["bottleneck"] == "tev");
  CHECK(frame["counters"]["vertices"] == 4);
  u64 cycles = 0;
  for (const char* list : {"draws", "copies"})
    for (const nlohmann::json& entry : frame[list]) cycles += entry["cycles"].get<u64>();
  CHECK(frame["cycles"] == cycles);

  const nlohmann::json wii = frames("--console wii").at(1);
  CHECK(wii["cycles"] == cycles);
  CHECK(wii["milliseconds"].get<double>() == Approx(static_cast<double>(cycles) / 243'000));
}

TEST_CASE_METHOD(ProfileWorkspace, "profile reports what the library lists for each draw") {
  film.fill(Film::screen, red);
  film.fill(Film::box, green);
  put("a.dff", film.show());
  Playback playback(open_dff(*this / "a.dff"), {{.threads = 1, .timing = TimingOptions{}}});
  playback.next();
  nlohmann::json expected;
  nlohmann::json actual;
  for (const nlohmann::json& frame : frames("--frames 1-")) {
    for (const nlohmann::json& draw : frame["draws"])
      actual.push_back({draw["draw"], draw["offset"], draw["start"], draw["pixels_overdrawn"]});
    const FrameTiming timing = playback.next().value().timing.value();
    for (const DrawTiming& draw : timing.draws)
      expected.push_back(
          {draw.draw, draw.offset, draw.start, draw.pixels_written - draw.pixels_kept});
  }
  CHECK(actual == expected);
  CHECK(actual.at(2).at(3) == 16 * 16);
}

TEST_CASE_METHOD(ProfileWorkspace, "profile --budget fails when a frame is over") {
  succeed("vaquita profile a.dff --budget 4.5");
  const Outcome over = shell("vaquita profile a.dff --budget 4.4 --json");
  CHECK(over.code == 1);
  CHECK_THAT(over.err, ContainsSubstring("1 of 2 frames over the budget of 4.4 ms; frame 1"));
  CHECK(nlohmann::json::accept(over.out));
  refusal("vaquita profile a.dff --budget 0");
  refusal("vaquita profile a.dff --budget nan");
}

TEST_CASE_METHOD(ProfileWorkspace, "profile --trace gives each unit a track with no overlaps",
                 "[posix]") {
  put(awkward_name + ".dff", film);
  succeed("vaquita profile ./\\<*.dff --trace t.json");
  std::map<int, std::string> tracks;
  std::map<std::string, double> ends;
  const nlohmann::json trace = nlohmann::json::parse(text("t.json"));
  for (const nlohmann::json& event : trace["traceEvents"]) {
    if (event["name"] == "thread_name") tracks[event["tid"]] = event["args"]["name"];
    if (event["ph"] != "X") continue;
    double& end = ends[tracks.at(event["tid"])];
    end = std::max(end, event["ts"].get<double>()) + event["dur"].get<double>();
  }
  const nlohmann::json all = frames();
  const double microseconds =
      1000 * (all[0]["milliseconds"].get<double>() + all[1]["milliseconds"].get<double>());
  CHECK(tracks.size() == 2 + PerUnit<int>::size);
  CHECK(ends.at("frames") == Approx(microseconds));
  CHECK(ends.at("copy") == Approx(microseconds));
  CHECK(ends.at("tev") < ends.at("copy"));
  refusal("vaquita profile a.dff --trace a.dff");
}

TEST_CASE_METHOD(ProfileWorkspace, "profile takes its constants from a file") {
  succeed("vaquita profile --print-constants > same.txt && echo 'tev_stage = 2' > slow.txt");
  CHECK(frames("--constants same.txt") == frames());
  CHECK(frames("--constants slow.txt")[1]["draws"][0]["cycles"] > 1'200'000);
  CHECK_THAT(refusal("echo 'tev = 2' > bad.txt && vaquita profile a.dff --constants bad.txt"),
             ContainsSubstring("bad.txt:1: there is no constant 'tev'"));
}

TEST_CASE_METHOD(ProfileWorkspace, "profile still gives the frames before a fault") {
  film.put(u8{0x18});
  put("a.dff", film.show());
  const Outcome outcome = shell("vaquita profile a.dff --json");
  CHECK(outcome.code == 2);
  CHECK(nlohmann::json::parse(outcome.out)["frames"].size() == 2);
}

}  // namespace
}  // namespace vaquita::test
