#include <fmt/format.h>

#include <vaquita/base/error.hpp>
#include <vaquita/gx/commands.hpp>
#include <vaquita/gx/texture_layout.hpp>
#include <vaquita/stream/dff.hpp>
#include <vaquita/stream/input.hpp>

#include "stream/call_list.hpp"
#include "stream/dff_limits.hpp"

namespace vaquita {
namespace {

/// Finds where frames end. It follows display lists, which may set vertex formats, draw and copy.
class FrameSplitter {
 public:
  FrameSplitter(const Registers& registers, const Memory& memory)
      : decoder_(registers), memory_(memory) {}

  /// It stops counting just past dff::max_frames, which is enough to refuse the stream.
  std::vector<std::size_t> frame_ends(ByteSpan commands) {
    std::vector<std::size_t> ends;
    const std::size_t whole =
        decoder_.scan(commands, [&](const Command& command, std::size_t offset, bool) {
          note(command);
          if (const auto* call = command.as<command::CallList>()) follow(*call);
          if (copied_ && ends.size() <= dff::max_frames)
            ends.push_back(offset + command.bytes.size());
          drawn_ = drawn_ && !copied_;
          copied_ = false;
        });
    // Libraries restore some state after a copy. With no draw, that stays in the last frame.
    if (!ends.empty() && !drawn_ && whole == commands.size()) ends.pop_back();
    ends.push_back(commands.size());
    return ends;
  }

 private:
  void note(const Command& command) {
    const auto* load = command.as<command::LoadBp>();
    drawn_ |= command.as<command::Draw>() != nullptr;
    copied_ |= load != nullptr && load->address == bp::Copy::slot.base &&
               decoder_.registers().get<bp::Copy>().to_xfb;
  }

  void follow(command::CallList call) {
    if (list_commands_ > list_command_budget) return;
    decoder_.scan(called_list(memory_, call), [&](const Command& command, std::size_t, bool) {
      note(command);
      ++list_commands_;
    });
  }

  /// A Gpu takes bytes in any split, so giving up on lists can only misplace the ends of frames.
  static constexpr u64 list_command_budget = u64{1} << 26;

  Decoder decoder_;
  const Memory& memory_;
  u64 list_commands_ = 0;
  bool drawn_ = false;
  bool copied_ = false;
};

}  // namespace

std::unique_ptr<Source> open_raw(const SharedBytes& commands, std::string name, Console console,
                                 std::span<const MemoryImage> images) {
  if (commands.empty()) throw Error(name + ": offset 0x0: the file is empty");
  if (is_dff(commands)) throw Error(name + ": offset 0x0: a FIFO log (.dff), not raw commands");

  Memory memory(console);
  std::vector<MemoryUpdate> updates;
  for (const MemoryImage& image : images) {
    if (!memory.contains(image.address, image.bytes.size())) {
      throw Error(fmt::format("{}: {} bytes at address {:#010x} lie outside the console's memory",
                              image.name, image.bytes.size(), image.address));
    }
    memory.write(image.address, image.bytes);
    updates.push_back({.address = memory.physical(image.address), .data = image.bytes});
  }

  Capture capture;
  capture.start.console = console;
  std::size_t start = 0;
  for (const auto end : FrameSplitter(capture.start.registers, memory).frame_ends(commands)) {
    if (capture.frames.size() == dff::max_frames) {
      throw Error(
          fmt::format("{}: offset {:#x}: more than {} frames", name, start, dff::max_frames));
    }
    capture.frames.push_back({commands.slice(start, end - start), {}});
    start = end;
  }
  capture.frames.front().updates = std::move(updates);
  return make_source(std::move(capture), std::move(name));
}

}  // namespace vaquita
