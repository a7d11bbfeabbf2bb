// Finds out what a desktop build does with the memory that it shares with the GPU, and puts that to
// the rules. It also keeps the GPU inside the program's buffers, whatever the commands say.
#pragma once

#include "analysis/hazards/checker.hpp"
#include "analysis/hazards/shared_memory.hpp"
#include "ogc/bridge/host_memory.hpp"

namespace vaquita::ogc {

using hazards::BufferUse;

/// What a program has waited for: all of the GPU's work, or that up to its latest token or
/// draw-done.
enum class Awaited : u8 { everything, latest_signal };

inline hazards::BufferAccess access_of(BufferUse use, ByteSpan bytes, SourceLine site) {
  return {use, address_of(bytes.data()), bytes.size(), 0, site};
}

class HostChecks {
 public:
  HostChecks(HostMemory& host, hazards::Checker& checker);
  HostChecks(const HostChecks&) = delete;
  HostChecks& operator=(const HostChecks&) = delete;
  ~HostChecks();

  /// The part of the wanted bytes that the GPU may use, which stops at the end of their buffer. A
  /// console ignores the low bits of the address, so it may start a little before them.
  std::span<u8> reach(BufferUse use, ByteSpan wanted, SourceLine site);
  /// Writes as much as fits of what the pipe has sent to a buffer.
  void write_from_pipe(BufferUse use, ByteSpan buffer, ByteSpan bytes, SourceLine site);

  /// Checks the part of a buffer that a copy to a texture is about to write.
  void before_texture_copy(ByteSpan bytes, const CopyPlan& copy, SourceLine site);
  /// Watches for the CPU's first use of what it has written.
  void after_texture_copy(ByteSpan bytes, const CopyPlan& copy, SourceLine site);
  /// The CPU's cache no longer holds these bytes.
  void note_cache_dropped(ByteSpan bytes);
  /// The program has waited for the GPU.
  void note_wait(Awaited awaited);
  /// Judges the uses of copies' results that have come since the last time.
  void follow_touches();

  hazards::SharedMemoryRules rules;

 private:
  std::size_t readable_length(ByteSpan bytes);
  bool is_dirty(ByteSpan bytes);

  HostMemory& host_;
  /// Of memory in no known buffer, by its start. It is found anew after each wait.
  std::unordered_map<const u8*, std::size_t> readable_;
};

}  // namespace vaquita::ogc
