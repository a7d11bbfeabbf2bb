#include "console/card/sd_card.hpp"

#include <sys/stat.h>

#include <vaquita/base/files.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/scratch.hpp"

namespace vaquita::test {
namespace {

namespace fs = std::filesystem;
using console::HostFolder;
using console::SdCard;

#ifdef _WIN32
constexpr std::size_t longest_name = 150;  // By default, a whole path may have only 260 letters.
#else
constexpr std::size_t longest_name = 255;
#endif

/// By path. A folder's path ends with a slash.
using Files = std::map<std::u16string, std::string>;

/// A FAT32 driver, written from the standard, which knows nothing of how the card is laid out.
class FatReader {
 public:
  explicit FatReader(SdCard& card) : card_(card), boot_(sectors(0, 1)) {
    REQUIRE(boot_.substr(0x52, 8) == "FAT32   ");
    REQUIRE(field(boot_, 0x1FE, 2) == 0xAA55);
    REQUIRE(field(boot_, 0x20, 4) == card.sector_count());
    REQUIRE(cluster_count() >= 65'525);
    REQUIRE((cluster_count() + 2) * 4 <= table_sectors() * 512);
  }

  Files files() {
    Files found;
    walk(field(boot_, 0x2C, 4), 0, u"", found);
    return found;
  }

  u32 stated_free_clusters() { return field(sectors(field(boot_, 0x30, 2), 1), 0x1E8, 4); }
  u32 counted_free_clusters(u32 copy) {
    const std::string table = sectors(first_table() + copy * table_sectors(), table_sectors());
    u32 count = 0;
    for (u32 cluster = 2; cluster < cluster_count() + 2; ++cluster)
      count += field(table, cluster * 4, 4) == 0 ? 1 : 0;
    return count;
  }

 private:
  static u32 field(const std::string& bytes, std::size_t offset, int size) {
    u32 value = 0;
    while (size-- > 0) value = value << 8 | static_cast<u8>(bytes.at(offset + size));
    return value;
  }

  u32 cluster_sectors() const { return field(boot_, 0x0D, 1); }
  u32 first_table() const { return field(boot_, 0x0E, 2); }
  u32 table_sectors() const { return field(boot_, 0x24, 4); }
  u32 first_data() const { return first_table() + field(boot_, 0x10, 1) * table_sectors(); }
  u32 cluster_count() const { return (card_.sector_count() - first_data()) / cluster_sectors(); }

  std::string sectors(u32 first, u32 count) {
    std::vector<u8> bytes(count * 512);
    REQUIRE(card_.read(first, bytes));
    return std::string(as_text(bytes));
  }

  std::string chain(u32 cluster) {
    std::string bytes;
    while (cluster >= 2 && cluster < 0x0FFF'FFF8) {
      bytes += sectors(first_data() + (cluster - 2) * cluster_sectors(), cluster_sectors());
      cluster = field(sectors(first_table() + cluster / 128, 1), cluster % 128 * 4, 4);
    }
    return bytes;
  }

  void walk(u32 cluster, u32 parent, const std::u16string& path, Files& found) {
    const std::string directory = chain(cluster);
    std::set<std::string> short_names;
    std::u16string name;
    u32 stated_checksum = 0;
    for (std::size_t at = 0; at < directory.size() && directory[at] != 0; at += 32) {
      const std::string entry = directory.substr(at, 32);
      if (entry[11] == 0x0F) {
        std::u16string part;
        for (const int offset : {1, 3, 5, 7, 9, 14, 16, 18, 20, 22, 24, 28, 30})
          part += static_cast<char16_t>(field(entry, offset, 2));
        name.insert(0, part, 0, part.find(u'\0'));
        stated_checksum = field(entry, 13, 1);
        continue;
      }
      const std::string short_name = entry.substr(0, 11);
      CHECK(short_names.insert(short_name).second);
      const u32 first = field(entry, 20, 2) << 16 | field(entry, 26, 2);
      if (short_name[0] == '.') {
        CHECK(first == (short_name[1] == '.' ? parent : cluster));
        continue;
      }
      u32 checksum = 0;
      for (const char letter : short_name)
        checksum = ((checksum & 1) * 128 + checksum / 2 + letter) % 256;
      CHECK(checksum == stated_checksum);
      const std::u16string whole = path + std::exchange(name, u"");
      if ((entry[11] & 0x10) != 0) {
        found[whole + u"/"];
        walk(first, path.empty() ? 0 : cluster, whole + u"/", found);
      } else {
        found[whole] = chain(first).substr(0, field(entry, 28, 4));
      }
    }
  }

  SdCard& card_;
  std::string boot_;
};

void make_files(const fs::path& folder, const Files& files) {
  for (const auto& [name, contents] : files) {
    const fs::path path = folder / name;
    fs::create_directories(path.parent_path());
    if (path.has_filename()) std::ofstream(path, std::ios::binary) << contents;
  }
}

/// Catch cannot print these names, so they are compared here.
bool holds_exactly(SdCard& card, const Files& expected) {
  const Files found = FatReader(card).files();
  for (const auto& file : found) UNSCOPED_INFO(fs::path(file.first).string());
  return found == expected;
}

void make_sparse_file(const fs::path& path, u64 size) {
  write_file(path, "");
  fs::resize_file(path, size);
}

}  // namespace

TEST_CASE("a card holds what its folder does") {
  Random random(1);
  Files files{{u"apps/", ""},
              {u"apps/game/", ""},
              {u"apps/game/boot.dol", "code"},
              {u"empty/", ""},
              {u"many/", ""},
              {u".hidden", "dot"},
              {u"thirteen.char", "a full part"},
              {u"Gr\u00FC\u00DFe \u65E5\u672C \U0001F42C.text", "not ASCII"},
              {u"a long name.txt", "one"},
              {u"ALONGN~2.TXT", "looks like a short name"},
              {std::u16string(longest_name, u'n'), "longest"}};
  for (const int size : {0, 1, 511, 512, 513, 4095, 4096, 4097, 600'000})
    files[fs::path(fmt::format("size {}", size)).u16string()] = as_text(random.bytes(size));
  for (int file = 0; file < 200; ++file)
    files[fs::path(fmt::format("many/the same start {}.png", file)).u16string()] = "png";
  const Scratch folder;
  make_files(folder.path(), files);

  SdCard card(folder.path());
  CHECK(holds_exactly(card, files));
  CHECK(card.omissions().empty());
  FatReader reader(card);
  CHECK(reader.counted_free_clusters(0) == reader.stated_free_clusters());
  CHECK(reader.counted_free_clusters(1) == reader.stated_free_clusters());
}

TEST_CASE("an empty folder makes an empty card") {
  const Scratch folder;
  SdCard card(folder.path());
  CHECK(holds_exactly(card, {}));
}

TEST_CASE("a card does not depend on when or in what order its files were made") {
  const auto sectors_of = [](std::initializer_list<const char*> names, int age) {
    const Scratch folder;
    for (const char* name : names) {
      write_file(folder / name, name);
      fs::last_write_time(folder / name,
                          fs::last_write_time(folder / name) - std::chrono::hours(age));
    }
    std::vector<u8> bytes(2048 * SdCard::sector_size);
    REQUIRE(SdCard(folder.path()).read(0, bytes));
    return bytes;
  };
  CHECK((sectors_of({"a", "b", "c"}, 0) == sectors_of({"c", "a", "b"}, 1000)));
}

TEST_CASE("writes stay in memory, up to a limit") {
  const Scratch folder;
  write_file(folder / "save", "old");
  SdCard card(folder.path());
  const std::vector<u8> written = Random(2).bytes(2048 * SdCard::sector_size);
  std::vector<u8> read(written.size());
  REQUIRE(card.write(0, written));
  REQUIRE(card.read(0, read));
  CHECK((read == written));
  CHECK(read_text(folder / "save") == "old");

  CHECK_FALSE(card.read(card.sector_count() - 1, read));
  CHECK_FALSE(card.write(UINT32_MAX, written));
  CHECK_FALSE(card.write(0, ByteSpan(written).first(100)));

  u32 sector = 0;
  while (card.write(sector, written)) sector += 2048;
  CHECK(sector * SdCard::sector_size == SdCard::max_written);
  CHECK(card.is_full());
  CHECK(card.write(0, written));
}

// Windows has no such names or pipes, and lets few users make links.
#ifndef _WIN32

TEST_CASE("only links that stay inside the folder are followed") {
  const Scratch scratch;
  make_files(scratch.path(),
             {{u"card/data/file", "inside"}, {u"card2/secret", "secret"}, {u"secret", "secret"}});
  const fs::path folder = scratch / "card";
  fs::create_symlink("data/file", folder / "to a file");
  fs::create_symlink(folder / "data", folder / "to a folder");
  fs::create_symlink("..", folder / "up");
  fs::create_symlink("../secret", folder / "relative");
  fs::create_symlink(scratch / "secret", folder / "absolute");
  fs::create_symlink("../card2", folder / "neighbour");
  fs::create_symlink("relative", folder / "twice");
  fs::create_symlink("missing", folder / "dangling");
  fs::create_symlink("itself", folder / "itself");
  fs::create_symlink("..", folder / "data/circle");
  fs::create_symlink("card", scratch / "link to the card");

  SdCard card(scratch / "link to the card");
  CHECK(holds_exactly(card, {{u"data/", ""},
                             {u"data/file", "inside"},
                             {u"to a file", "inside"},
                             {u"to a folder/", ""},
                             {u"to a folder/file", "inside"}}));
  CHECK_THAT(card.omissions(), ContainsSubstring("absolute, which leads to nothing inside"));
}

TEST_CASE("folders that all link to each other make a small card") {
  const Scratch folder;
  constexpr int count = 12;
  for (int from = 0; from < count; ++from) {
    fs::create_directory(folder / std::to_string(from));
    for (int to = 0; to < count; ++to)
      fs::create_symlink(fmt::format("../{}", to), folder / fmt::format("{}/{}", from, to));
  }
  SdCard card(folder.path());
  CHECK(FatReader(card).files().size() == count * count);
}

TEST_CASE("what FAT cannot hold is left out") {
  const Scratch folder;
  for (const char* name :
       {"Same", "same", "a:b", "a\\b", "line\nend", "dot.", "space ", "\xFF\xFE"})
    std::ofstream(folder / name) << name;
  REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
  make_sparse_file(folder / "huge", u64{1} << 32);
  SdCard card(folder.path());
  CHECK(holds_exactly(card, {{u"Same", "Same"}}));
  CHECK_THAT(card.omissions(), ContainsSubstring("and 8 more"));
}

TEST_CASE("files are read late, and read as zeros once they are gone") {
  const Scratch scratch;
  make_files(scratch.path(), {{u"outside/file", "safe"}});
  const fs::path folder = scratch / "card";
  for (const char16_t* name : {u"grows", u"shrinks", u"vanishes", u"link", u"pipe", u"sub/file"})
    make_files(folder, {{name, "1234"}});
  SdCard card(folder);

  write_file(folder / "grows", "abcdefgh");
  write_file(folder / "shrinks", "ab");
  for (const char* name : {"vanishes", "link", "pipe", "sub"}) fs::remove_all(folder / name);
  fs::create_symlink(scratch / "outside/file", folder / "link");
  fs::create_symlink(scratch / "outside", folder / "sub");
  REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);

  const std::string zeros(4, '\0');
  CHECK(holds_exactly(card, {{u"grows", "abcd"},
                             {u"shrinks", std::string("ab\0\0", 4)},
                             {u"vanishes", zeros},
                             {u"link", zeros},
                             {u"pipe", zeros},
                             {u"sub/", ""},
                             {u"sub/file", zeros}}));
}

#endif

TEST_CASE("a folder that cannot be a card is refused") {
  const Scratch folder;
  write_file(folder / "file", "");

  SECTION("not a folder") {
    CHECK_THROWS_AS(SdCard(folder / "missing"), Error);
    CHECK_THROWS_WITH(SdCard(folder / "file"), ContainsSubstring("not a folder"));
  }
  SECTION("too deep") {
    fs::path path = folder.path();
    for (int depth = 0; depth < HostFolder::max_depth; ++depth) fs::create_directory(path /= "d");
    CHECK_NOTHROW(SdCard(folder.path()));
    fs::create_directory(path / "d");
    CHECK_THROWS_WITH(SdCard(folder.path()), ContainsSubstring("more than 32 deep"));
  }
#ifndef _WIN32  // Wine searches the whole folder for each new name, which takes many minutes.
  const auto add_names = [&](std::size_t count, const std::string& stem) {
    fs::path original;
    for (std::size_t file = 0; file < count; ++file) {
      // Hard links are quick to make, but a file can have only so many.
      const fs::path path = folder / fmt::format("{}{}", stem, file);
      if (file % 1000 == 0) {
        write_file(original = path, "");
      } else {
        fs::create_hard_link(original, path);
      }
    }
  };
  SECTION("too many files") {
    add_names(HostFolder::max_files, "");
    CHECK_THROWS_WITH(SdCard(folder.path()), ContainsSubstring("more than 50000 files"));
  }
  SECTION("too many names in one folder") {
    add_names(3200, std::string(250, 'n'));
    CHECK_THROWS_WITH(SdCard(folder.path()), ContainsSubstring("more names than"));
  }
#endif
  SECTION("too large") {
    for (int file = 0; file < 9; ++file)
      make_sparse_file(folder / std::to_string(file), UINT32_MAX);
    CHECK_THROWS_WITH(SdCard(folder.path()), ContainsSubstring("more than 32 GiB"));
  }
}

}  // namespace vaquita::test
