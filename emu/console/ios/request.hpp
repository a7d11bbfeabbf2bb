// A request to IOS, which lies in RAM as eight words: the command, its result, a descriptor and
// five arguments. IOS is modelled on Unix, so a program opens a path and then uses the descriptor.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "console/bus/ram.hpp"

namespace vaquita::console {

enum class IosCommand : u32 { open = 1, close, read, write, seek, ioctl, ioctlv, reply };

/// A result below zero is an error.
namespace ios_result {
inline constexpr s32 ok = 0;
inline constexpr s32 invalid = -4;
inline constexpr s32 no_such_device = -6;
inline constexpr s32 queue_full = -8;
inline constexpr s32 too_many_open = -22;
inline constexpr s32 no_such_file = -106;
inline constexpr s32 refused_by_es = -1017;
}  // namespace ios_result

/// A range of physical addresses.
struct IosBuffer {
  u32 address = 0;
  u32 size = 0;
};

struct IosRequest {
  static constexpr u32 size = 32;

  /// The request itself must lie in RAM.
  IosRequest(const Ram& ram, u32 request_address);

  u32 address;
  IosCommand command;
  u32 descriptor;
  /// The address of an open's path, a seek's offset, or the number of an ioctl or ioctlv.
  u32 argument;
  u32 seek_origin;
  /// One for a read or a write, an input and an output for an ioctl, and any number for an ioctlv.
  std::vector<IosBuffer> buffers;
  /// Whether each buffer is empty or lies in RAM. No device is shown a request where one does not.
  bool is_sound = true;
};

/// The requests that have been answered, until the mailbox passes them on.
class IosReplies {
 public:
  IosReplies(Ram& ram, std::function<void()> on_reply)
      : ram_(ram), on_reply_(std::move(on_reply)) {}

  void answer(const IosRequest& request, s32 result);
  /// The address of the oldest.
  std::optional<u32> take();
  std::size_t size() const { return addresses_.size(); }
  void clear() { addresses_.clear(); }

 private:
  Ram& ram_;
  std::function<void()> on_reply_;
  std::deque<u32> addresses_;
};

}  // namespace vaquita::console
