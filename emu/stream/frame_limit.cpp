#include "stream/frame_limit.hpp"

#include <fmt/format.h>

#include <vaquita/base/error.hpp>

#include "gx/frame_counter.hpp"
#include "stream/call_list.hpp"
#include "stream/dff_limits.hpp"

namespace vaquita {
namespace {

/// Counts a stream's frames by decoding its commands, and those of the lists that they call.
class FrameTally {
 public:
  explicit FrameTally(const StartState& start)
      : decoder_(start.registers), memory_(start.console, start.memory_size) {}

  bool is_past_limit() const { return frames_.count() > dff::max_frames; }
  bool is_over() const { return is_past_limit() || work_ > most_work; }

  void add(const Frame& frame) {
    auto update = frame.updates.begin();
    const auto update_up_to = [&](std::size_t position) {
      for (; update != frame.updates.end() && update->position <= position; ++update) {
        if (memory_.contains(update->address, update->data.size()))
          memory_.write(update->address, update->data);
        work_ += 1 + update->data.size() / line_size;
      }
    };
    decoder_.scan(frame.commands, [&](const Command& command, std::size_t offset, bool) {
      note(command);
      const auto* call = command.as<command::CallList>();
      if (call == nullptr || is_over()) return;
      update_up_to(offset);
      decoder_.scan(called_list(memory_, *call),
                    [&](const Command& listed, std::size_t, bool) { note(listed); });
    });
    update_up_to(SIZE_MAX);
  }

 private:
  /// A unit is a command, or a line of memory.
  static constexpr u64 most_work = u64{1} << 26;

  void note(const Command& command) {
    ++work_;
    const auto* load = command.as<command::LoadBp>();
    const Registers& registers = decoder_.registers();
    if (load != nullptr && load->address == bp::Copy::slot.base && registers.get<bp::Copy>().to_xfb)
      frames_.add_copy(registers, {});
  }

  Decoder decoder_;
  Memory memory_;
  FrameCounter frames_;
  u64 work_ = 0;
};

}  // namespace

void check_frame_limit(Source& source) {
  FrameTally tally(source.start());
  source.rewind();
  try {
    for (std::optional<Frame> frame; !tally.is_over() && (frame = source.next());)
      tally.add(*frame);
  } catch (const Error&) {
    return;  // Playing the stream will meet the damage, after giving the frames before it.
  }
  if (tally.is_past_limit()) refuse_too_many_frames(source);
}

void refuse_too_many_frames(const Source& source) {
  throw Error(fmt::format("{}: its display copies make more frames than the limit of {}",
                          source.name(), dff::max_frames));
}

}  // namespace vaquita
