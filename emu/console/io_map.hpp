#pragma once

#include "console/card/sd_card.hpp"
#include "console/devices/audio.hpp"
#include "console/devices/drive.hpp"
#include "console/devices/dsp.hpp"
#include "console/devices/expansion.hpp"
#include "console/devices/plain_registers.hpp"
#include "console/devices/serial.hpp"
#include "console/devices/video.hpp"
#include "console/graphics/fifo.hpp"
#include "console/graphics/pixel_engine_port.hpp"
#include "console/ios/hollywood.hpp"

namespace vaquita::console {

/// Every device, at its physical address.
class IoMap final : public Io {
 public:
  /// `card` is null if there is none.
  IoMap(Board& board, GpuLink& link, SdCard* card);

  std::optional<u32> read(u32 address, u32 size) override;
  bool write(u32 address, u32 size, u32 value) override;
  Cycles next_change(u32 address) override;
  void burst(std::span<const u8, burst_size> bytes) override;

  FifoReader fifo;
  ProcessorInterface processor;
  PixelEnginePort pixel_engine;
  VideoInterface video;
  SerialInterface serial;
  ExpansionInterface expansion;
  AudioInterface audio;
  DspInterface dsp;
  DriveInterface drive;
  std::optional<Hollywood> hollywood;  ///< Only a Wii has it.

  /// If set, it is called before each burst that goes on to the GPU, with its offset in the stream.
  std::function<void(u64 offset)> before_burst_to_gpu;

 private:
  Device* device_at(u32 address);

  PlainRegisters memory_controller_{Device::Width::bits16};
  PlainRegisters others_{Device::Width::bits16};  ///< Those of a Wii that only IOS has a use for.
};

}  // namespace vaquita::console
