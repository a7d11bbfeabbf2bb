// Tests of programs, by .gxtest files. Real source builds are tried in tests/ogc/run.cpp.
#include "console/cpu/encoder.hpp"
#include "console/loading/files.hpp"
#include "frontend/cli/workspace.hpp"

namespace vaquita::test {
namespace {

/// An executable that shows the pad's state as the first two pixels of a small XFB, for about 20
/// frames, and then runs `last_instruction`.
FileBytes pad_viewer(u32 last_instruction) {
  const auto lis = [](u32 d, int value) { return ppc::d_form(15, d, 0, value); };
  constexpr u32 io = 3;
  constexpr u32 xfb = 4;
  constexpr u32 value = 5;
  constexpr u32 rounds = 6;
  FileBytes code;
  code.words({lis(io, 0xCC00), lis(xfb, 0x8010), ppc::li(rounds, 0)});
  // The VI gets the XFB's address for both fields, and then a height of 16 lines.
  code.words({lis(value, 0x0010), ppc::stw(value, 0x201C, io), ppc::stw(value, 0x2024, io)});
  code.words({ppc::li(value, 0x0106), ppc::sth(value, 0x2000, io)});
  // Each round copies the pad's answer, waits for the VI's flag, and clears that.
  code.words({ppc::lwz(value, 0x6404, io), ppc::stw(value, 0, xfb)});
  code.words({ppc::lwz(value, 0x2034, io), ppc::cmpwi(value, 0), ppc::bc(4, 0, -2)});
  code.words({ppc::li(value, 0x1001), ppc::sth(value, 0x2034, io)});
  code.words({ppc::addi(rounds, rounds, 1), ppc::cmpwi(rounds, 10), ppc::blt(-9)});
  code.words({last_instruction});

  FileBytes file;
  file.resize(0x100);
  file.patch(0x00, 0x100).patch(0x48, sample_entry).patch(0x90, code.length());
  return file.patch(0xE0, sample_entry).append(code);
}

struct ProgramWorkspace : Workspace {
  ProgramWorkspace() { write_file(*this / "game.dol", pad_viewer(ppc::blr)); }

  /// Runs a test of this text, which must fail, and returns what is printed.
  std::string failure(std::string_view test, const std::string& options = {}) const {
    write_file(*this / "a.gxtest", test);
    const Outcome outcome = shell("vaquita test a.gxtest " + options);
    CAPTURE(test, outcome.out);
    CHECK(outcome.code == 1);
    CHECK(outcome.err.empty());
    return outcome.out;
  }

  /// A shell script can stand for a source build that goes wrong.
  void put_source_build(const std::string& commands) const {
    write_file(*this / "game", "#!/bin/sh\n" + commands + "\n");
    std::filesystem::permissions(*this / "game", std::filesystem::perms::owner_all);
  }
};

}  // namespace

TEST_CASE_METHOD(ProgramWorkspace, "a program's test has goldens for the frames that it names") {
  CHECK_THAT(failure("program game.dol\nframes 1 6-7\n"),
             ContainsSubstring("frame_0006.png: the golden is missing"));
  succeed("vaquita test . --update");
  CHECK(list("a") == Names{"frame_0001.png", "frame_0006.png", "frame_0007.png"});
  CHECK(succeed("vaquita test .").lines().front() == "ok   ./a.gxtest (3 frames)");

  const std::string moved = failure("program game.dol\nframes 1 6-7\n3- stick=1,0\n");
  CHECK_THAT(moved, ContainsSubstring("frame_0006.png: ") && !ContainsSubstring("frame_0001.png"));

  CHECK_THAT(failure("program game.dol\nframes 1\nframes 7\n"),
             ContainsSubstring("frame_0006.png: the test does not name this frame"));
  succeed("vaquita test . --update");
  CHECK(list("a") == Names{"frame_0001.png", "frame_0007.png"});
}

TEST_CASE_METHOD(ProgramWorkspace, "a test file reads the same however it was saved") {
  write_file(*this / "keys.txt", "3- stick=1,0\n");
  succeed("vaquita render game.dol --input keys.txt --frames 6 -o still; mkdir 'my tests'");
  succeed("mv game.dol \"Bob's game#2.dol\"; mv still 'my tests/a'");
  write_file(*this / "my tests/my keys.txt",
             "\xEF\xBB\xBF"
             "3- stick=1,0");
  const std::string test = GENERATE(
      "program ../Bob's game#2.dol\nframes 6\n3- stick=1,0",
      "\xEF\xBB\xBF# A \"note\r\n\r\nProgram\t\"..\\Bob's game#2.dol\" \r\n frames 6 # One.\r\n"
      "\t3- stick=1,0  # Held.\r\n",
      "input my keys.txt\ninput \"my keys.txt\"\nframes 6\nprogram ../Bob's game#2.dol\n");
  write_file(*this / "my tests/a.GXTEST", test);
  succeed("vaquita test . && cd 'my tests' && vaquita test a.GXTEST");
}

TEST_CASE_METHOD(ProgramWorkspace, "a test file's errors name the file, the line and the cause") {
  write_file(*this / "keys.txt", "\n1 jump\n");
  for (const auto& [line, message] : std::vector<std::pair<std::string, std::string>>{
           {"frame 1", "a.gxtest:3: expected program|frames|"},
           {"frames", "a.gxtest:3: expected frames"},
           {"frames 5-", "a.gxtest:3: '5-' needs a last frame"},
           {"program game.dol", "a.gxtest:3: line 1 has already set 'program'"},
           {"input absent.txt", "a.gxtest:3: absent.txt: "},
           {"input keys.txt", "a.gxtest:3: keys.txt:2: expected a|b|"},
           {"5 jump", "a.gxtest:3: expected a|b|"},
           {"sd game.dol", "a.gxtest:3: game.dol: an SD card must be a folder"},
           {"widescreen no", "a.gxtest:3: expected the setting's name alone"},
           {"arguments \"a b", "a.gxtest:3: a quotation mark is not closed"},
           {"timeout 5", "a.gxtest:3: this setting is only for a source build"},
           {std::string(1, '\0'), "a.gxtest:3: it is not UTF-8 text"}}) {
    CHECK_THAT(failure("program game.dol\nframes 0\n" + line), ContainsSubstring(message));
  }
  CHECK_THAT(failure(""), ContainsSubstring("a.gxtest: it names no program"));
  CHECK_THAT(failure("program game.dol"), ContainsSubstring("a.gxtest: it names no frames"));
  CHECK_THAT(failure("program absent.dol"), ContainsSubstring("a.gxtest:1: absent.dol: "));
}

TEST_CASE_METHOD(ProgramWorkspace, "a program that ends or crashes early fails, even in --update") {
  const std::string test = "program game.dol\nframes 0 100\n";
  CHECK_THAT(failure(test, "--update"), ContainsSubstring("and the test needs frame 100"));
  write_file(*this / "game.dol", pad_viewer(0));
  CHECK_THAT(failure(test, "--update"), ContainsSubstring("the program has crashed"));
}

TEST_CASE_METHOD(ProgramWorkspace, "a recording beside a program's test cannot write its goldens") {
  put("a.dff", Film{red});
  write_file(*this / "a.gxtest", "program game.dol\nframes 3\n");
  CHECK_THAT(shell("vaquita test . --update").out, ContainsSubstring("0 passed, 2 failed"));
  CHECK_FALSE(std::filesystem::exists(*this / "a"));
}

TEST_CASE_METHOD(ProgramWorkspace, "a test file is an INPUT, and flags come before its settings") {
  write_file(*this / "a.gxtest", "program game.dol\nframes 6\n3- stick=1,0\n");
  succeed("vaquita test . --update && vaquita diff a/frame_0006.png a.gxtest --frames 6");
  CHECK(shell("vaquita diff a.gxtest game.dol --frames 6").code == 1);
  succeed("touch none.txt; vaquita render a.gxtest --input none.txt --frames 6 -o still");
  succeed("vaquita diff still/frame_0006.png game.dol --frames 6");
  CHECK_THAT(refusal("vaquita run a.gxtest"), ContainsSubstring("use `vaquita test`"));
}

TEST_CASE_METHOD(ProgramWorkspace, "a source build that goes wrong fails, with its last words",
                 "[posix]") {
  const std::string test = "program game\nframes 0\ntimeout 1\narguments \"$a  b\" --c=\"#\"\n";
  put_source_build("while [ \"$1\" != -- ]; do shift; done; echo \"<$2|$3>\" >&2; exit 3");
  CHECK_THAT(failure(test, "--report page.html"),
             ContainsSubstring("exited with code 3") && ContainsSubstring("> <$a  b|--c=#>"));
  CHECK_THAT(text("page.html"), ContainsSubstring("<pre>&#60;$a  b|--c=#&#62;"));

  put_source_build("kill -TERM $$");
  CHECK_THAT(failure(test), ContainsSubstring("game: it has crashed: "));
  put_source_build("exec sleep 30");
  CHECK_THAT(failure(test), ContainsSubstring("game: it was stopped at the timeout of 1 s"));
  put_source_build("true");
  CHECK_THAT(failure(test), ContainsSubstring("game: it has recorded nothing"));
  CHECK_THAT(failure(test + "console wii"), ContainsSubstring(":5: this setting is only for an"));
  CHECK_THAT(failure("program a.gxtest\nframes 0"), ContainsSubstring("a.gxtest: cannot start: "));
}

}  // namespace vaquita::test
