#include "console/machine/run.hpp"

namespace vaquita::test {

std::filesystem::path built(const std::string& name) {
  return std::filesystem::path(VAQUITA_PROGRAMS_DIR) / name;
}

Run::Run(const std::filesystem::path& path, const std::string& test_case,
         console::ProgramOptions options)
    : program(read_file(path), path, with_listeners(std::move(options), test_case)),
      playback_(borrow(program), {.color = true}) {}

console::ProgramOptions Run::with_listeners(console::ProgramOptions options,
                                            const std::string& test_case) {
  options.arguments.insert(options.arguments.begin(), test_case);
  options.print = [this](std::string_view text) { printed += text; };
  options.warn = [this](const std::string& message) { warnings.push_back(message); };
  return options;
}

std::vector<Picture> Run::frames(std::size_t count) {
  std::vector<Picture> pictures;
  while (pictures.size() < count) pictures.push_back(playback_.next().value_or(Picture{}));
  REQUIRE(std::ranges::count(pictures, nullptr, &Picture::display) == 0);
  return pictures;
}

std::vector<Picture> Run::finish() {
  constexpr std::size_t most_frames = 10;
  std::vector<Picture> pictures;
  while (std::optional<Picture> picture = playback_.next()) {
    pictures.push_back(std::move(*picture));
    REQUIRE(pictures.size() <= most_frames);
  }
  return pictures;
}

std::string Run::error() {
  constexpr std::size_t most_frames = 4000;
  try {
    while (playback_.count() < most_frames && playback_.next()) continue;
  } catch (const Error& failure) {
    return failure.what();
  }
  FAIL("there was no error");
  return {};
}

u32 Run::reported(const std::string& name) const {
  const std::size_t line = ("\n" + printed).find("\n" + name + " ");
  INFO(name << " in:\n" << printed);
  REQUIRE(line != std::string::npos);
  return static_cast<u32>(std::stoul(printed.substr(line + name.size())));
}

std::vector<u64> hashes(const std::vector<Picture>& pictures) {
  std::vector<u64> digests(pictures.size());
  std::ranges::transform(pictures, digests.begin(),
                         [](const Picture& picture) { return hash(*picture.display); });
  return digests;
}

int marked_line(const std::string& source, const std::string& mark) {
  const std::string text = read_text(VAQUITA_SOURCE_DIR "/tests/console/programs/" + source);
  const std::size_t place = text.find("// [" + mark + "]");
  REQUIRE(place != std::string::npos);
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, place), '\n'));
}

}  // namespace vaquita::test
