// The part of `vaquita render` that same-hashes uses, for Node.js to run on the page's libraries:
//
//   render --hash INPUT [--frames A-B] [-- ARGUMENT]
#include <fmt/format.h>

#include <vaquita/base/files.hpp>
#include <vaquita/roms.hpp>
#include <vaquita/stream/input.hpp>

#include "base/image_hash.hpp"
#include "console/program.hpp"
#include "stream/files/opening.hpp"
#include "stream/frame_range.hpp"

namespace vaquita {
namespace {

std::unique_ptr<Source> open_input(const std::string& name, console::ProgramOptions options) {
  if (is_rom(name)) return open_rom(name);
  InputFile file(name);
  if (!console::is_executable(file)) return open_stream(std::move(file));
  return std::make_unique<console::Program>(file.whole(), name, std::move(options));
}

void print_hashes(const std::vector<std::string>& arguments) {
  std::optional<FrameRange> frames;
  console::ProgramOptions options;
  for (std::size_t index = 4; index < arguments.size(); index += 2) {
    if (arguments[index] == "--frames") {
      parse_value(arguments.at(index + 1), frames);
    } else if (arguments[index] == "--") {
      options.arguments.push_back(arguments.at(index + 1));
    } else {
      throw Error("unexpected argument " + arguments[index]);
    }
  }
  const std::unique_ptr<Source> source = open_input(arguments.at(3), std::move(options));
  if (!frames) frames = source->frame_count() ? FrameRange{} : FrameRange{0, 0};
  Playback playback(borrow(*source));
  play_frames(playback, *frames, [&](const Picture& picture) {
    fmt::print("{:016x}\n", core::hash_image(*picture.display, core::workers_of(playback.gpu())));
  });
}

}  // namespace
}  // namespace vaquita

int main(int count, char** arguments) {
  try {
    vaquita::print_hashes({arguments, arguments + count});
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}
