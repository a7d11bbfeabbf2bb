#include <nlohmann/json.hpp>

#include "frontend/cli/workspace.hpp"

namespace vaquita::test {

TEST_CASE("goldens go from missing to created, failing and updated") {
  const Workspace here;
  here.put("suite/deep/a.dff", Film{red, green});
  Outcome outcome = here.shell("vaquita test suite");
  CHECK(outcome.code == 1);
  CHECK_THAT(outcome.out, ContainsSubstring("frame_0001.png: the golden is missing"));

  CHECK_THAT(here.succeed("vaquita test suite --update").out,
             ContainsSubstring("created suite/deep/a/frame_0001.png"));
  CHECK(here.succeed("vaquita test suite ./suite/deep suite/deep/a.dff").lines().back() ==
        "1 passed, 0 failed");

  here.put("suite/deep/a.dff", Film{red, white});
  outcome = here.shell("vaquita test suite");
  CHECK(outcome.code == 1);
  CHECK_THAT(outcome.out, ContainsSubstring("frame_0001.png: "));
  CHECK_THAT(outcome.out, ContainsSubstring("256 pixels: frame 1, draw 1 at offset "));

  CHECK(here.succeed("vaquita test suite --update").lines() ==
        std::vector<std::string>{"ok   suite/deep/a.dff (2 frames)",
                                 "     updated suite/deep/a/frame_0001.png",
                                 "1 passed, 0 failed; goldens changed: 1"});
  here.succeed("vaquita test suite");
}

TEST_CASE("finding no test is a failure") {
  const Workspace here;
  const Outcome outcome = here.shell("vaquita test .");
  CHECK(outcome.code == 1);
  CHECK_THAT(outcome.err, ContainsSubstring("found no test"));
  CHECK_THAT(here.refusal("vaquita test absent"), ContainsSubstring("absent: cannot read"));
}

TEST_CASE("spare and corrupt goldens fail, and --update mends both") {
  const Workspace here;
  here.put("a.dff", Film{red, green});
  here.succeed("vaquita render a.dff -o a; truncate -s 50 a/frame_0000.png; touch a/notes.txt");
  here.put("a.dff", Film{red});
  const Outcome outcome = here.shell("vaquita test .");
  CHECK_THAT(outcome.out, ContainsSubstring("frame_0000.png: offset "));
  CHECK_THAT(outcome.out, ContainsSubstring("frame_0001.png: the stream ends at frame 0"));
  here.succeed("vaquita test . --update && vaquita test .");
  CHECK(here.list("a") == Names{"frame_0000.png", "notes.txt"});
}

TEST_CASE("a broken stream fails alone, and --update keeps its goldens") {
  const Workspace here;
  here.put("a.dff", Film{red, green});
  here.put("b.dff", Film{red});
  here.succeed("vaquita test . --update; truncate -s -3 a.dff");
  const Outcome outcome = here.shell("vaquita test . --update");
  CHECK(outcome.code == 1);
  CHECK_THAT(outcome.out, ContainsSubstring("a.dff: frame 1, offset "));
  CHECK_THAT(outcome.out, ContainsSubstring("1 passed, 1 failed"));
  CHECK(here.list("a").size() == 2);
}

TEST_CASE("whatever could hide a failure is told, and --update harms no other test's goldens",
          "[posix]") {
  struct Case {
    const char* commands;
    int code;
    const char* message;
  };
  const Workspace here;
  here.put("red.dff", Film{red, red});
  here.put("green.dff", Film{green});
  here.succeed(
      "mkdir -p start/{t,u}; cp red.dff start/t/a.dff; cp red.dff start/u/b.dff; "
      "vaquita test start -u");
  for (const auto& [commands, code, message] : std::initializer_list<Case>{
           {"cp ../green.dff u/c.dff; ln -s ../u t/more; vaquita test t", 1, "FAIL t/more/c.dff"},
           {"ln -s .. t/up; ln -s . t/self; ln -s self2 t/self2.x; vaquita test t", 0, "2 passed"},
           {"ln -s ../gone t/more; vaquita test t", 1, "it links to ../gone"},
           {"rm t/a.dff; vaquita test . --update", 1, "there is no a.gxtest, a.dff or a.gxs"},
           {"rm t/a.dff; vaquita test t/* u/*", 1, "1 passed, 1 failed"},
           {"mkdir v; vaquita test t v", 0, "found no test in v"},
           {"mv t/a store; ln -s ../store t/a; vaquita test .; s=$?; rm t/a; mv store t/a; exit $s",
            0, "2 passed"},
           {"vaquita dis t/a.dff >t/a.gxs; vaquita test t", 0, "shares its goldens with t/a.gxs"},
           {"vaquita dis ../green.dff >t/a.gxs; vaquita test t/a.gxs -u", 1, "t/a.dff shares it"},
           {"cp ../green.dff t/c.dff; ln -s ../u/b t/c; vaquita test t -u", 1, "b.dff shares it"},
           {"cp ../green.dff t/c.dff; mkdir t/c; ln -s ../a/frame_0000.png t/c; vaquita test t -u",
            1, "through a link"},
           {"printf 'call 0x1900000 size=32\\ncopy to_xfb' >t/c.gxs; vaquita test t -u", 0,
            "warning: t/c.gxs: frame 0, offset 0: a display list"}}) {
    const Outcome outcome =
        here.shell(std::string("rm -rf now; cp -r start now; cd now; ") + commands);
    CAPTURE(commands, outcome.out, outcome.err);
    CHECK((outcome.code == code && (outcome.out + outcome.err).find(message) != std::string::npos));
    here.succeed("diff -r start/t/a now/t/a && diff -r start/u/b now/u/b");
  }
}

TEST_CASE("test --json gives each test's changes, mismatches and warnings", "[posix]") {
  const Workspace here;
  const auto results = [&](const std::string& options) {
    return nlohmann::json::parse(here.shell("vaquita test . --json " + options).out);
  };
  here.put("a.dff", Film{red, red});
  here.put(awkward_name + ".dff", Film{red});
  CHECK(results("-u")["tests"][1]["changes"][1] ==
        nlohmann::json{{"golden", "./a/frame_0001.png"}, {"change", "created"}});
  Film film{red, green};
  film.call_list(0x190'0000, 32);
  here.put("a.dff", film.show());
  const nlohmann::json json = results("--junit r.xml --report r.html");
  const nlohmann::json& test = json["tests"][1];
  CHECK((json["passed"] == 1 && json["failed"] == 1 && test["mismatch_count"] == 2));
  CHECK((test["mismatches"][0]["frame"] == 1 && test["mismatches"][0]["pixels"] >= 256));
  CHECK(test["warnings"].size() == 1);
  here.succeed("grep -q 'outside memory' r.xml && grep -q 'outside memory' r.html");
}

TEST_CASE("--tolerance and --max-differing loosen the test, to the level and the pixel") {
  const Workspace here;
  here.put("a.dff", Film{{100, 100, 100}});
  here.succeed("vaquita test . --source color --update");
  here.put("a.dff", Film{{100, 103, 100}});
  const auto [options, code] = GENERATE(table<std::string, int>({{"", 1},
                                                                 {"--tolerance 2", 1},
                                                                 {"--tolerance 3", 0},
                                                                 {"--max-differing 255", 1},
                                                                 {"--max-differing 256", 0},
                                                                 {"--max-differing 8.3%", 1},
                                                                 {"--max-differing 8.4%", 0},
                                                                 {"--max-differing -1", 2}}));
  CAPTURE(options);
  CHECK(here.shell("vaquita test . --source color " + options).code == code);
}

TEST_CASE("depth goldens, once made, are checked with the rest") {
  const Workspace here;
  const auto put_box_at = [&](u32 depth) {
    Film film;
    film.flat_depth(depth);
    film.fill(Film::box);
    here.put("a.dff", film.show());
  };
  put_box_at(0x10'0000);
  here.succeed("vaquita test . --update && vaquita test . --update --source depth");
  CHECK(here.list("a") == Names{"depth_0000.png", "frame_0000.png"});
  put_box_at(0x0F'FFFF);
  CHECK_THAT(here.shell("vaquita test .").out,
             ContainsSubstring("depth_0000.png: 256 pixels (8.33%) differ, by up to 1,"));
  here.succeed("vaquita test . --tolerance 1");
}

TEST_CASE("shards take every test once") {
  const Workspace here;
  for (const char* name : {"a", "b", "c", "d", "e"})
    here.put(name + std::string(".dff"), Film{red});
  std::multiset<std::string> lines;
  for (const char* shard : {"1/3", "2/3", "3/3"}) {
    for (const auto& line :
         here.succeed(fmt::format("vaquita test . -u --shard {}", shard)).lines()) {
      if (line.starts_with("ok")) lines.insert(line);
    }
  }
  CHECK(lines.size() == 5);
  CHECK(Names(lines.begin(), lines.end()).size() == 5);
  CHECK(here.succeed("vaquita test . --shard 6/6").out == "0 passed, 0 failed\n");
  CHECK_THAT(here.refusal("vaquita test . --shard 0/3"), ContainsSubstring("from 1 to 3"));
}

TEST_CASE("JUnit XML keeps any file name as text", "[posix]") {
  const Workspace here;
  here.put("[a,b]/good.dff", Film{red});
  here.succeed("vaquita test '[a,b]' --update");
  here.put("[a,b]/" + awkward_name + ".dff", Film{red});
  CHECK(here.shell("vaquita test '[a,b]' --junit results/junit.xml").code == 1);
  const std::string xml = here.text("results/junit.xml");
  CHECK_THAT(xml, ContainsSubstring(R"(<testsuite name="vaquita" tests="2" failures="1")"));
  CHECK_THAT(xml,
             ContainsSubstring("name=\"[a,b]/&#60;img src=x onerror=alert(1)&#62;&#38;&#34;&#39;"
                               "\\&#10;\uFFFD\uFFFD ネズミイルカ.dff\""));
}

}  // namespace vaquita::test
