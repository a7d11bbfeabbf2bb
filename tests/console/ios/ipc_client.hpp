// Stands in for a program: it talks to IOS through Hollywood's registers, as libogc does. The tests
// spell out the numbers of the protocols, so that they check the emulator's names for them.
#pragma once

#include <map>

#include "console/card/sd_card.hpp"
#include "console/ios/hollywood.hpp"

namespace vaquita::test {

using Bytes = std::vector<u8>;

Bytes big_endian_words(std::initializer_list<u32> words);

class IpcClient {
 public:
  struct Buffer {
    u32 address = 0;
    u32 size = 0;
  };

  explicit IpcClient(console::Setup setup = {.console = Console::wii},
                     console::SdCard* card = nullptr);

  /// Puts bytes in a part of RAM that has not been used yet.
  Buffer put(ByteSpan bytes);
  Buffer reserve(std::size_t size) { return put(Bytes(size, 0xEE)); }
  Bytes get(Buffer buffer) const;

  // These give the address of the request, and take no time.
  u32 send(u32 command, s32 descriptor, std::initializer_list<u32> arguments = {});
  u32 send_ioctl(s32 descriptor, u32 number, Buffer input = {0, 0}, Buffer output = {0, 0});
  u32 send_ioctlv(s32 descriptor, u32 number, const std::vector<Buffer>& buffers);

  /// What libogc's interrupt handler does.
  void take_interrupts();
  void run_for(console::Cycles duration);
  /// Nothing if it has not been answered yet.
  std::optional<s32> result_of(u32 request) const;
  /// Gives IOS a millisecond.
  std::optional<s32> await(u32 request);
  s32 open(std::string_view path);

  console::Board board;
  console::Hollywood hollywood;
  std::string warnings;
  int power_offs = 0;
  int acknowledgements = 0;

 private:
  u32 next_address_ = 0x1000'0000;
  std::map<u32, s32> results_;
};

}  // namespace vaquita::test
