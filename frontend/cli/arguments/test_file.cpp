#include "cli/arguments/test_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <vaquita/api/controls.hpp>
#include <vaquita/base/files.hpp>
#include <vaquita/roms.hpp>

#include "base/file_system.hpp"
#include "base/text_lines.hpp"
#include "cli/arguments/program_flags.hpp"
#include "stream/dff_limits.hpp"
#include "stream/live/controller.hpp"

namespace vaquita::cli {
namespace {

enum class Setting : u8 {
  program,
  frames,
  input,
  arguments,
  sd,
  console,
  video,
  widescreen,
  console_speed,
  strict,
  timeout,
  set
};

/// Double quotes keep spaces in a word, and a word that starts with # begins a comment.
std::vector<std::string> split_words(std::string_view line) {
  std::vector<std::string> words;
  bool in_word = false;
  bool in_quotes = false;
  for (const char letter : line) {
    if (!in_quotes && std::isspace(static_cast<u8>(letter)) != 0) {
      in_word = false;
      continue;
    }
    if (!in_word && letter == '#') break;
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (letter == '"') {
      in_quotes = !in_quotes;
    } else {
      words.back() += letter;
    }
  }
  if (in_quotes) throw Error("a quotation mark is not closed");
  return words;
}

class TestFileReader {
 public:
  explicit TestFileReader(TestFile& test) : test_(test) {}

  void read(std::string_view text) {
    // The other lines stay in it as empty ones, so that its errors have the file's line numbers.
    std::string own_script;
    for_each_line(text, test_.path.string(), [&](std::string_view line, int number) {
      const std::size_t start = line.find_first_not_of(" \t");
      if (start != std::string::npos && std::isdigit(static_cast<u8>(line[start])) != 0) {
        own_script += line;
      } else {
        read_line(line, number);
      }
      own_script += '\n';
    });
    add_script(own_script, test_.path);
    check_settings();
    if (test_.has_rom && own_script.find_first_not_of('\n') != std::string::npos)
      throw Error(test_.path.string() + ": a ROM takes no controller script; use 'set NAME=VALUE'");
  }

 private:
  using Words = std::span<const std::string>;

  void read_line(std::string_view line, int number) {
    const std::vector<std::string> words = split_words(line);
    if (words.empty()) return;
    Setting setting{};
    parse_value(words.front(), setting);
    const auto [first, is_new] = lines_.try_emplace(setting, number);
    if (!is_new && setting != Setting::frames && setting != Setting::input &&
        setting != Setting::set)
      throw Error(fmt::format("line {} has already set '{}'", first->second, words.front()));
    apply(setting, Words(words).subspan(1));
  }

  void apply(Setting setting, Words words) {
    constexpr u64 seconds_in_a_day = 86'400;
    const std::string value = fmt::format("{}", fmt::join(words, " "));
    const auto switch_on = [&](bool& flag) {
      if (!words.empty()) throw Error("expected the setting's name alone, with no '" + value + "'");
      flag = true;
    };
    switch (setting) {
      case Setting::program:
        if (std::error_code absent; is_rom(value) && !is_regular_file(resolve(value), absent))
          return set_rom(value);
        return set_program(resolve(value));
      case Setting::set:
        if (words.empty()) throw Error("expected NAME=VALUE");
        test_.settings.insert(test_.settings.end(), words.begin(), words.end());
        return;
      case Setting::frames:
        if (words.empty()) throw Error("expected frames, such as 7 or 0-9");
        for (const std::string& word : words) add_frames(word);
        return;
      case Setting::input:
        return add_script(read_text(resolve(value)), resolve(value));
      case Setting::arguments:
        return test_.arguments.assign(words.begin(), words.end());
      case Setting::sd:
        return set_card(resolve(value));
      case Setting::console:
        return parse_value(value, test_.console);
      case Setting::video:
        return parse_value(value, test_.television);
      case Setting::widescreen:
        return switch_on(test_.widescreen);
      case Setting::console_speed:
        return switch_on(test_.console_speed);
      case Setting::strict:
        return switch_on(test_.strict);
      case Setting::timeout:
        test_.timeout = std::chrono::seconds(parse_natural(value, 1, seconds_in_a_day));
        return;
    }
  }

  /// A test that was written on Windows has to run on a Linux server too.
  std::filesystem::path resolve(std::string text) const {
    std::ranges::replace(text, '\\', '/');
    std::filesystem::path path;
    parse_value(text, path);
    return test_.path.parent_path() / path;
  }

  void set_program(const std::filesystem::path& file) {
    test_.program = file;
    test_.has_source_build = is_source_build(InputFile(file));
  }

  void add_frames(const std::string& word) {
    parse_value(word, test_.frames.emplace_back());
    if (test_.frames.back().last == FrameRange::open_end)
      throw Error("'" + word + "' needs a last frame, since a program may never end");
    if (test_.frames.back().last >= dff::max_frames)
      throw Error(fmt::format("'{}' is past the limit of {} frames", word, dff::max_frames));
  }

  /// It is parsed here only to find its errors while its own name and line numbers are known.
  void add_script(std::string_view text, const std::filesystem::path& path) {
    [[maybe_unused]] const InputScript checked(text, path.string());
    test_.script.append(without_byte_order_mark(text)).append("\n");
  }

  void set_rom(const std::string& name) {
    test_.program = name;
    test_.has_rom = true;
  }

  void set_card(const std::filesystem::path& folder) {
    std::error_code absent;
    if (!std::filesystem::is_directory(folder, absent))
      throw Error(folder.string() + ": an SD card must be a folder");
    test_.card = folder;
  }

  void check_settings() const {
    const std::string name = test_.path.string();
    if (test_.program.empty())
      throw Error(name + ": it names no program; add a line such as 'program game.dol'");
    if (test_.frames.empty())
      throw Error(name + ": it names no frames; add a line such as 'frames 0-9'");
    for (const auto& [setting, line] : lines_) {
      if (setting == Setting::program || setting == Setting::frames) continue;
      if ((setting == Setting::set) != test_.has_rom) {
        throw Error(fmt::format("{}:{}: this setting is {} for a ROM, which {} is{}", name, line,
                                test_.has_rom ? "not" : "only", test_.program.string(),
                                test_.has_rom ? "" : " not"));
      }
      const bool needs_executable = setting == Setting::sd || setting == Setting::console ||
                                    setting == Setting::console_speed;
      if (test_.has_source_build ? !needs_executable : setting != Setting::timeout) continue;
      throw Error(fmt::format("{}:{}: this setting is only for {}, which {} is not", name, line,
                              needs_executable ? "an executable" : "a source build",
                              test_.program.string()));
    }
  }

  TestFile& test_;
  std::map<Setting, int> lines_;  ///< Where each setting first stands.
};

}  // namespace

bool is_test_file(const std::filesystem::path& path) { return has_extension(path, ".gxtest"); }

TestFile::TestFile(std::string_view text, std::filesystem::path own_path)
    : path(std::move(own_path)) {
  TestFileReader(*this).read(text);
}

std::unique_ptr<Source> TestFile::open_its_rom() const {
  std::unique_ptr<Source> rom = open_rom(program.string());
  try {
    set_controls(*rom, settings);
  } catch (const Error& error) {
    throw Error(path.string() + ": " + error.what());
  }
  return rom;
}

bool TestFile::names_frame(std::size_t frame) const {
  return std::ranges::any_of(frames, [&](FrameRange range) { return range.contains(frame); });
}

std::size_t TestFile::last_frame() const {
  return std::ranges::max(frames, {}, &FrameRange::last).last;
}

}  // namespace vaquita::cli
