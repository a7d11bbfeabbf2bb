// Runs the programs of tests/console/programs on the whole console.
#pragma once

#include <vaquita/base/files.hpp>

#include "console/program.hpp"
#include "support/catch.hpp"

namespace vaquita::test {

inline constexpr Rgba8 red{255, 0, 0};
inline constexpr Rgba8 green{0, 255, 0};
inline constexpr Rgba8 blue{0, 0, 255};

/// A file that the build has made, such as "graphics.elf".
std::filesystem::path built(const std::string& name);

class Run {
 public:
  /// `test_case` becomes the program's first argument.
  Run(const std::filesystem::path& path, const std::string& test_case,
      console::ProgramOptions options = {});

  /// The next frames, which must come.
  std::vector<Picture> frames(std::size_t count);
  /// The frames up to the program's end, which must come soon.
  std::vector<Picture> finish();
  /// The message of the Error that must end the run.
  std::string error();
  /// The number on the line that the program has reported under this name.
  u32 reported(const std::string& name) const;

  std::string printed;
  std::vector<std::string> warnings;
  console::Program program;

 private:
  console::ProgramOptions with_listeners(console::ProgramOptions options,
                                         const std::string& test_case);

  Playback playback_;
};

std::vector<u64> hashes(const std::vector<Picture>& pictures);

/// How many pixels differ from `expected(Point)`.
int wrong_pixels(const Image& image, const auto& expected) {
  int wrong = 0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) wrong += image.at(x, y) != expected(Point{x, y}) ? 1 : 0;
  }
  return wrong;
}

/// The line of a program's source that has the comment "[mark]".
int marked_line(const std::string& source, const std::string& mark);

}  // namespace vaquita::test
