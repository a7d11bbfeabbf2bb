// Lets the text console see what the program prints.
#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <string_view>
#include <vaquita/base/types.hpp>

namespace vaquita::ogc {

enum class StandardStream : u8 { output, error };

/// The stream that the process started with. No StreamTap sees what is written to it.
std::FILE* terminal(StandardStream stream);

/// While it lives, it is shown all that the main thread prints to a standard stream, through C or
/// C++. The text still reaches the terminal. A stream can have one tap at a time.
class StreamTap {
 public:
  StreamTap(StandardStream stream, std::function<void(std::string_view)> see);
  StreamTap(const StreamTap&) = delete;
  StreamTap& operator=(const StreamTap&) = delete;
  ~StreamTap();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace vaquita::ogc
