#pragma once

#include <stdexcept>
#include <string>
#include <vaquita/base/types.hpp>

namespace vaquita {

/// Bad input, misuse or a failed file operation. The message is one line, fit to show to a user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

enum class Fault : u8 {
  // These end the stream with a StreamError.
  unknown_opcode,      ///< A console would hang.
  unsupported_format,  ///< The YUV framebuffer formats.
  too_much_work,       ///< The frame is past GpuOptions::work_limit.
  truncated_command,   ///< The stream ends inside a command.

  // These go to Observer::on_diagnostic, and the stream goes on.
  address_outside_memory,  ///< Reads give zeros; writes are dropped.
  nested_display_list,     ///< The inner call is ignored.
  truncated_display_list,  ///< The command that the list cuts off is dropped.
};

struct Diagnostic {
  Fault fault{};
  u64 offset = 0;  ///< Of the command at fault, as in CommandEvent::offset.
  std::string cause;
};

/// A command stream that cannot go on.
class StreamError : public Error {
 public:
  StreamError(Diagnostic diagnostic, const std::string& message)
      : Error(message), diagnostic_(std::move(diagnostic)) {}

  const Diagnostic& diagnostic() const { return diagnostic_; }

 private:
  Diagnostic diagnostic_;
};

}  // namespace vaquita
