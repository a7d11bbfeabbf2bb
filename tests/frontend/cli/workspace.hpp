// Runs the program as a user does: from a shell, in a folder of its own.
#pragma once

#include <vaquita/base/files.hpp>
#include <vaquita/stream/dff.hpp>
#include <vaquita/stream/png.hpp>

#include "support/catch.hpp"
#include "support/rig.hpp"
#include "support/scratch.hpp"

namespace vaquita::test {

using Names = std::set<std::string>;

/// The environment's VAQUITA_PROGRAM can name a program to test in the place of this build's, such
/// as that for Windows. Cases with the tag [posix] need ulimit, symbolic links or awkward_name.
std::optional<std::string> other_build();

struct Outcome {
  int code = 0;
  std::string out;
  std::string err;

  std::vector<std::string> lines() const;
};

/// Builds a stream of small pictures in pixel space.
class Film : public Script {
 public:
  static constexpr Rect screen{0, 0, 64, 48};
  static constexpr Rect box{8, 8, 24, 24};

  Film() { use_pixel_space(); }
  /// For each colour, a frame with a blue draw over the screen and a box of that colour.
  explicit Film(std::initializer_list<Rgba8> colors);

  /// Ends the frame with a display copy that clears.
  Film& show(Rect source = screen, u32 address = copy_address);
  Capture capture;
};

class Workspace : public Scratch {
 public:
  /// `vaquita` is on the path.
  Outcome shell(const std::string& command) const;
  /// The same, for a command that must succeed in silence on standard error.
  Outcome succeed(const std::string& command) const;
  /// Checks that a command exits with 2 after one line of error, and returns that line.
  std::string refusal(const std::string& command) const;

  void put(const std::filesystem::path& name, const Film& film) const;
  std::string text(const std::filesystem::path& name) const;
  Image image(const std::filesystem::path& name) const { return load_png(*this / name); }
};

/// A name that would break a page, XML, JSON or a line of output that did not treat it as text.
inline const std::string awkward_name = "<img src=x onerror=alert(1)>&\"'\\\n\xFF\x01 ネズミイルカ";

}  // namespace vaquita::test
