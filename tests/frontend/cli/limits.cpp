// Limits, full disks and Ctrl-C.
#include <csignal>

#include "frontend/cli/workspace.hpp"

namespace vaquita::test {
namespace {

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
const std::string memory_cap;  // Sanitisers reserve terabytes of addresses.
#elif defined(__has_feature)
// NOLINTNEXTLINE(misc-redundant-expression): both are 0 in most builds.
const std::string memory_cap = __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
                                   ? ""
                                   : "ulimit -v 1000000; ";
#else
const std::string memory_cap = "ulimit -v 1000000; ";
#endif

/// No file may pass 1 KiB, which a small picture does not and a large one does.
const std::string nearly_full_disk = "ulimit -f 1; ";

bool was_interrupted(const Outcome& outcome) {
  constexpr int low_byte_of_windows_code = 0x3A;  // STATUS_CONTROL_C_EXIT
  return outcome.code == 128 + SIGINT || outcome.code == low_byte_of_windows_code;
}

Film long_film(std::size_t frames, Rgba8 color) {
  Film film{color, color};
  film.capture.frames.resize(frames, Frame(film.capture.frames.back()));
  return film;
}

Film large_film(Rgba8 color) {
  Film film;
  film.fill(Film::box, color);
  return film.show({0, 0, 640, 480});
}

}  // namespace

TEST_CASE("past a limit, the program refuses quickly and in little memory", "[posix]") {
  const Workspace here;
  here.put("a.dff", Film{red});
  const auto [command, cause] = GENERATE(table<std::string, std::string>({
      {"truncate -s 5G a.dff; vaquita render a.dff --hash", "limit of 4096 MiB"},
      {"vaquita render - --raw --hash </dev/zero", "limit of 256 MiB"},
      {R"(printf '\xff\xff\xff\xff' | dd of=a.dff bs=1 seek=68 conv=notrunc status=none
          vaquita info a.dff)",
       "the limit is 1000000"},
      {R"((echo copy_size width=8 height=8; echo list 0x200000; yes copy to_xfb | head -1001
           echo end; yes call 0x200000 | head -1000) >a.gxs; vaquita render a.gxs --hash)",
       "more frames than the limit of 1000000"},
      {"printf 'program a.dff\\nframes 0-1000000' >a.gxtest; vaquita render a.gxtest --hash",
       "past the limit of 1000000 frames"},
  }));
  CHECK_THAT(here.refusal(memory_cap + "ulimit -t 10; " + command), ContainsSubstring(cause));
}

TEST_CASE("memory does not grow with tests, draws or the length of what is written", "[posix]") {
  if (memory_cap.empty()) return;
  const Workspace here;
  here.put("t/0.dff", Film{red});
  here.succeed(
      R"(vaquita test t -u; for n in {1..100}; do ln t/0.dff t/$n.dff; cp -rl t/0 t/$n; done
      stream() { echo copy_size width=8 height=8; echo list 0x200000; yes "$1" | head -1000
                 echo end; printf 'draw points\n0 0 0, 0 0 0 0\n'
                 yes call 0x200000 | head -$2; echo copy to_xfb; }
      stream 'draw points' 300 >draws.gxs; stream 'token 1' 300 >tokens.gxs
      stream 'draw points' 150 >fewer.gxs)");
  // The limit counts the 24 MiB of each emulated memory, which are never touched.
  for (const char* command : {"test t", "profile draws.gxs", "profile tokens.gxs",
                              "profile fewer.gxs --trace /dev/null"}) {
    here.succeed(fmt::format("ulimit -d 90000; vaquita {} --threads 1", command));
  }
  here.succeed(R"((printf 'list 0x200000\ndraw triangle_strip\n'
      for n in {1..50}; do printf '%s 0.5, 0 0 0 0\n' '-1 1' '1 1' '1 -1' '-1 -1'; done
      echo end; yes call 0x200000 | head -2000) >huge.gxs)");
  CHECK_THAT(here.refusal("ulimit -d 200000; vaquita render huge.gxs --hash --threads 1"),
             ContainsSubstring("limit on work"));
}

TEST_CASE("running out of memory is an error, wherever it happens", "[posix]") {
  if (memory_cap.empty()) return;
  const Workspace here;
  here.put("a.dff", large_film(red));
  here.succeed("vaquita test . --update; cp a.dff b.dff; cp -r a b");
  int refusals = 0;
  for (int megabytes = 20; megabytes < 90; megabytes += 11) {
    for (const char* command : {"test . --json", "render a.dff -o .out", "profile a.dff --json"}) {
      const Outcome outcome =
          here.shell(fmt::format("ulimit -d {}; vaquita {} --threads 2", megabytes << 10, command));
      CAPTURE(megabytes, command, outcome.code, outcome.err);
      CHECK((outcome.code == 0 || (outcome.code == 2 && outcome.err.ends_with("memory\n"))));
      refusals += outcome.code == 0 ? 0 : 1;
    }
  }
  CHECK(refusals > 0);
}

TEST_CASE("a frame of endless work is refused", "[posix]") {
  const Workspace here;
  Film film;
  film.set(bp::GenMode{.channels = 1, .last_stage = 15});
  film.set(bp::ZMode{.test = true, .func = Compare::never});
  for (int draw = 0; draw < 5000; ++draw) film.fill(whole_efb);
  here.put("a.dff", film.show());
  CHECK_THAT(here.refusal(memory_cap + "ulimit -t 30; vaquita render a.dff --hash --threads 2"),
             ContainsSubstring("a.dff: frame 0, offset "));
}

TEST_CASE("a full disk leaves no half-written frame and no damaged golden", "[posix]") {
  const Workspace here;
  here.put("a.dff", large_film(red));
  CHECK_THAT(here.refusal(nearly_full_disk + "vaquita render a.dff -o out"),
             ContainsSubstring("out/frame_0000.png: cannot write"));
  CHECK(here.list("out").empty());

  here.succeed("vaquita test . --update");
  const std::string golden = here.text("a/frame_0000.png");
  here.put("a.dff", large_film(green));
  const Outcome outcome = here.shell(nearly_full_disk + "vaquita test . --update");
  CHECK(outcome.code == 1);
  CHECK_THAT(outcome.out, ContainsSubstring("cannot write"));
  CHECK(here.list("a") == Names{"frame_0000.png"});
  CHECK(here.text("a/frame_0000.png") == golden);
}

TEST_CASE("Ctrl-C takes away a trace that is half written") {
  const Workspace here;
  const Outcome outcome = here.shell(R"(set -m
      vaquita profile cube --frames 0-999999 --trace t.json >log &
      until [ -s log ]; do sleep 0.01; done; kill -INT $!; wait $!; exit $?)");
  CHECK(was_interrupted(outcome));
  CHECK(here.list(".") == Names{"log"});
}

TEST_CASE("Ctrl-C leaves whole files and nothing else") {
  const Workspace here;
  here.put("a.dff", long_film(20'000, red));
  const std::string command = GENERATE("render a.dff -o a", "test . --update");
  // Job control keeps the shell from ignoring the signal on behalf of its background jobs.
  const Outcome outcome = here.shell("set -m; vaquita " + command + R"( &
      until [ -e a/frame_0020.png ]; do sleep 0.01; done; kill -INT $!; wait $!; exit $?)");
  CHECK(was_interrupted(outcome));
  const std::string first = here.text("a/frame_0000.png");
  CHECK(std::ranges::all_of(here.list("a"), [&](const std::string& name) {
    return name.starts_with("frame_") && here.text("a/" + name) == first;
  }));
}

}  // namespace vaquita::test
