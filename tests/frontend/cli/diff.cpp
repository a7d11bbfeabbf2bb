#include <nlohmann/json.hpp>

#include "frontend/cli/workspace.hpp"

namespace vaquita::test {
namespace {

/// A red frame, then one of `draws` single pixels; `alter` comes before each of them.
Film dotted_film(int draws, const std::function<void(Film&, int draw)>& alter = {}) {
  Film film{red};
  for (int draw = 0; draw < draws; ++draw) {
    if (alter) alter(film, draw);
    film.fill({draw % 64, draw / 64, draw % 64 + 1, draw / 64 + 1});
  }
  return film.show();
}

std::string diff_of(const Film& a, const Film& b) {
  const Workspace here;
  here.put("a.dff", a);
  here.put("b.dff", b);
  const Outcome outcome = here.shell("vaquita diff a.dff b.dff");
  INFO(outcome.err);
  CHECK(outcome.code == 1);
  return outcome.out;
}

}  // namespace

TEST_CASE("diff exits as diff(1) does") {
  const Workspace here;
  Image image(8, 8);
  save(image, here / "a.png");
  image.at(3, 5).g = 9;
  save(image, here / "b.png");
  save(Image(8, 4), here / "small.png");

  CHECK(here.succeed("vaquita diff a.png a.png").out.empty());
  here.succeed("vaquita diff a.png b.png --tolerance 9");
  const Outcome outcome = here.shell("vaquita diff a.png b.png -o heat.png");
  CHECK(outcome.code == 1);
  CHECK(outcome.out == "1 pixel differs, by 9, at (3, 5)\n");
  CHECK(here.image("heat.png").at(3, 5) != here.image("heat.png").at(3, 4));
  CHECK(here.shell("vaquita diff a.png small.png").out == "the size is 8x4, not 8x8\n");
  CHECK_THAT(here.refusal("vaquita diff a.png absent.png"), ContainsSubstring("absent.png"));
  CHECK_THAT(here.refusal("vaquita diff a.png b.png -o ./b.png"), ContainsSubstring("replace"));
}

TEST_CASE("an image is compared with one frame of a stream") {
  const Workspace here;
  here.put("a.dff", Film{red, green});
  here.succeed("vaquita render a.dff -o a && vaquita diff a.dff a.dff");
  here.succeed("vaquita diff a.dff a/frame_0001.png --frames 1");
  CHECK(here.shell("vaquita diff a/frame_0001.png a.dff").code == 1);
  CHECK_THAT(here.refusal("vaquita diff a/frame_0001.png a.dff --frames 2"),
             ContainsSubstring("no frame 2"));
}

TEST_CASE("diff names the first draw that differs, and the registers there") {
  const int draws = GENERATE(6, 300);
  const Film altered = dotted_film(draws, [&](Film& film, int draw) {
    // A change that shows nothing comes first.
    if (draw == 1) film.set(bp::LinePoint{.line_width = 12, .point_size = 6});
    if (draw == draws / 2 + 1)
      film.set(bp::ZMode{.test = true, .func = Compare::never, .write = true});
  });
  const std::string text = diff_of(dotted_film(draws), altered);
  CHECK_THAT(text,
             ContainsSubstring(fmt::format("first difference: frame 1, draw {}\n", draws / 2 + 1)));
  CHECK_THAT(text, ContainsSubstring("z_mode.func: less_equal -> never"));
}

TEST_CASE("diff finds a difference that is drawn over at once, and says so as JSON") {
  const auto film = [](Rgba8 color) {
    return dotted_film(1500, [&](Film& dotted, int draw) {
      if (draw != 1001 && draw != 1400) return;
      dotted.fill({60, 40, 61, 41}, color);
      if (draw == 1001) dotted.fill({60, 40, 61, 41});
    });
  };
  const Workspace here;
  here.put("a.dff", film(red));
  here.put("b.dff", film(green).show());
  const Outcome outcome = here.shell("vaquita diff a.dff b.dff --source color --json");
  const nlohmann::json json = nlohmann::json::parse(outcome.out);
  CHECK(outcome.code == 1);
  CHECK(json["first_difference"]["draw"] == 1001);
  CHECK(json["differences"][0]["pixels"] == 1);
  CHECK(json["only_in"] == nlohmann::json{{"name", "b.dff"}, {"frame", 2}});
  CHECK(nlohmann::json::parse(here.succeed("vaquita diff a.dff a.dff --json").out)["match"] ==
        true);
}

TEST_CASE("diff tells other causes apart") {
  CHECK_THAT(diff_of(Film{red, green}, Film{red, white}), ContainsSubstring("vertex data differs"));
  CHECK_THAT(diff_of(dotted_film(3), dotted_film(4)), ContainsSubstring("A: no such draw"));
  CHECK(diff_of(Film{red}, Film{red, red}) == "frame 1: only in b.dff\n");

  const Film blurred = dotted_film(3, [](Film& film, int) {
    film.copy_filter({8, 8, 10, 12, 10, 8, 8});
  });
  CHECK_THAT(diff_of(dotted_film(3), blurred), ContainsSubstring("frame 1, in its display copy"));

  Film cleared = dotted_film(3);
  cleared.capture.start.registers.set(bp::ClearRedAlpha{.r = 99});
  CHECK_THAT(diff_of(dotted_film(3), cleared), ContainsSubstring("before its first draw"));
}

}  // namespace vaquita::test
