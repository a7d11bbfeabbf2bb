// A .gxtest file, which names a program, its frames and its controller script:
//
//   program ../game.dol
//   frames 0 60-62
//   30-59 right a stick=0,1
//
// docs/testing.md has all its settings.
#pragma once

#include <chrono>
#include <vaquita/stream/source.hpp>

#include "base/parse.hpp"
#include "stream/live/television.hpp"

namespace vaquita::cli {

/// By its name.
bool is_test_file(const std::filesystem::path& path);

struct TestFile {
  /// Throws Error, with the path and the line, for anything that it does not understand or find.
  TestFile(std::string_view text, std::filesystem::path own_path);

  bool names_frame(std::size_t frame) const;
  std::size_t last_frame() const;
  /// Only if `has_rom`.
  std::unique_ptr<Source> open_its_rom() const;

  std::filesystem::path path;
  std::filesystem::path program;  ///< Like `card`, it starts from the working directory.
  bool has_source_build = false;  ///< Otherwise the program is an executable.
  std::vector<FrameRange> frames;
  bool has_rom = false;               ///< Then `program` is its name, and no file.
  std::vector<std::string> settings;  ///< For its controls, each as NAME=VALUE.
  std::string script;                 ///< The lines of its input files, and then its own.
  std::vector<std::string> arguments;
  std::optional<Console> console;
  Television television{};
  std::optional<std::filesystem::path> card;
  bool widescreen = false;
  bool console_speed = false;
  bool strict = false;
  std::chrono::seconds timeout = std::chrono::minutes(5);
};

}  // namespace vaquita::cli
