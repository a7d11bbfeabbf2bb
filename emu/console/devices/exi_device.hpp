#pragma once

#include <vaquita/base/types.hpp>

namespace vaquita::console {

/// Something on the expansion bus (EXI). The bus is serial: for each byte that the console sends,
/// one comes back at the same time.
class ExiDevice {
 public:
  ExiDevice() = default;
  ExiDevice(const ExiDevice&) = delete;
  ExiDevice& operator=(const ExiDevice&) = delete;
  virtual ~ExiDevice() = default;

  /// The console has begun to talk to this device, so the next byte starts a command.
  virtual void select() {}
  virtual void deselect() {}
  /// While the console only reads, it sends `idle_byte`.
  virtual u8 exchange(u8 sent) = 0;

  static constexpr u8 idle_byte = 0xFF;
};

}  // namespace vaquita::console
