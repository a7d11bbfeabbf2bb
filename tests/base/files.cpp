#ifndef _WIN32
#include <sys/resource.h>
#endif

#include <csignal>
#include <fstream>
#include <vaquita/base/files.hpp>

#include "base/file_system.hpp"
#include "base/input_file.hpp"
#include "base/ordered_tasks.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace vaquita::test {

namespace fs = std::filesystem;

TEST_CASE("the pieces of an output end in order, and none after one that fails") {
  std::vector<int> written;
  std::promise<void> second_has_begun;
  OrderedTasks tasks(3);
  const auto add_all = [&] {
    for (int piece = 0; piece < 9; ++piece) {
      tasks.add([&, piece] {
        if (piece == 0) second_has_begun.get_future().wait();
        if (piece == 1) second_has_begun.set_value();
        if (piece == 4) throw Error("full");
        return [&written, piece] { written.push_back(piece); };
      });
    }
  };
  CHECK_THROWS_WITH(add_all(), "full");
  CHECK_THROWS_WITH(tasks.finish(), "full");
  CHECK(written == std::vector{0, 1, 2, 3});
}

TEST_CASE("files of any size read back as they were written") {
  const Scratch scratch;
  const std::size_t size = GENERATE(0, 1, 0x1'0000, 9 << 20);
  std::vector<u8> bytes(size);
  for (std::size_t index = 0; index < size; index += 251) bytes[index] = static_cast<u8>(index + 1);
  write_file(scratch / "data", bytes);
  CHECK(read_file(scratch / "data") == SharedBytes(bytes));
  CHECK(scratch.list() == std::set<std::string>{"data"});
}

TEST_CASE("a file that cannot be read is named, with the cause") {
  const Scratch scratch;
  CHECK_THROWS_WITH(read_file(scratch / "absent"),
                    ContainsSubstring("absent: cannot read: No such file"));
  CHECK_THROWS_WITH(read_file(scratch.path()), ContainsSubstring("Is a directory"));
  write_file(scratch / "huge", "");
  fs::resize_file(scratch / "huge", max_file_size + 1);
  CHECK_THROWS_WITH(read_file(scratch / "huge"), ContainsSubstring("limit of 4096 MiB"));
}

TEST_CASE("names outside ASCII are UTF-8, and a file is the same under each of its names") {
  const Scratch scratch;
  const std::string name = "Grüße 日本 🐬";
  write_file(scratch / name, "old");
  write_file(scratch / name, "new");
  CHECK(scratch.list() == std::set{name});
  CHECK(read_text(scratch / u"Gr\u00FC\u00DFe \u65E5\u672C \U0001F42C") == "new");
  fs::create_hard_link(scratch / name, scratch / "twin");
  write_file(scratch / "other", "new");
  CHECK(identity_of(scratch / name) == identity_of(scratch / "twin"));
  CHECK(identity_of(scratch / name) != identity_of(scratch / "other"));
  CHECK_FALSE(identity_of(scratch.path()));
}

TEST_CASE("a large file that changes while it is read in parts is refused") {
  const Scratch scratch;
  write_file(scratch / "large", std::string(33 << 20, 'x'));
  const InputFile file(scratch / "large");
  CHECK(file.read({8 << 20, 2}) == SharedBytes(std::vector<u8>{'x', 'x'}));
  OpenFile(scratch / "large", OpenFile::Mode::write, {}).truncate(5);
  CHECK_THROWS_WITH(file.read({0, 2}), ContainsSubstring("rewritten"));
}

#ifdef _WIN32

TEST_CASE("the names of devices are never files") {
  const Scratch scratch;
  for (const char* name : {"NUL", "nul", "COM1", R"(\\.\pipe\vaquita)"}) CHECK(is_device(name));
  CHECK_FALSE(is_device(scratch / "null"));
  write_file(scratch / "NUL", "lost");
  CHECK(scratch.list().empty());
}

TEST_CASE("a path on a network keeps its server") {
  CHECK(absolute_path("//server/share/a/../b").native() == LR"(\\server\share\b)");
}

TEST_CASE("a file that cannot be replaced stays as it was, and nothing else is left") {
  const Scratch scratch;
  write_file(scratch / "golden", "old");
  const std::ifstream held_without_sharing(scratch / "golden");
  CHECK_THROWS_WITH(write_file(scratch / "golden", "new"), ContainsSubstring("cannot write"));
  CHECK(read_text(scratch / "golden") == "old");
  CHECK(scratch.list() == std::set<std::string>{"golden"});
}

#else

TEST_CASE("a device with no end is refused") {
  CHECK_THROWS_WITH(read_file("/dev/zero", 1 << 20), "/dev/zero: larger than the limit of 1 MiB");
}

TEST_CASE("a write that runs out of room leaves the old file and nothing else") {
  const Scratch scratch;
  write_file(scratch / "golden", "old");
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small{1000, before.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  std::string message;
  setrlimit(RLIMIT_FSIZE, &small);
  try {
    write_file(scratch / "golden", std::string(5000, 'x'));
  } catch (const Error& error) {
    message = error.what();
  }
  setrlimit(RLIMIT_FSIZE, &before);
  CHECK_THAT(message, ContainsSubstring("golden: cannot write"));
  CHECK(read_text(scratch / "golden") == "old");
  CHECK(scratch.list() == std::set<std::string>{"golden"});
}

TEST_CASE("replacing a file keeps its mode and the links to it") {
  const Scratch scratch;
  write_file(scratch / "private", "old");
  fs::permissions(scratch / "private", fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("private", scratch / "link");
  write_file(scratch / "link", "new");
  CHECK(fs::is_symlink(scratch / "link"));
  CHECK(read_text(scratch / "private") == "new");
  CHECK(fs::status(scratch / "private").permissions() ==
        (fs::perms::owner_read | fs::perms::owner_write));
}

#endif

}  // namespace vaquita::test
