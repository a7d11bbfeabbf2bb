// Copies, in the console's memory and byte order, of the host memory that the GPU reads.
//
// Whether the program flushed it or not, the GPU gets what host memory holds when the command is
// given. That is what the program meant; where a console would see something else, we say so.
#pragma once

#include <map>
#include <vaquita/stream/source.hpp>

#include "analysis/hazards/log.hpp"
#include "ogc/bridge/host_memory.hpp"

namespace vaquita::ogc {

/// An array of elements in host memory. A texture, say, is an array of one.
struct HostArray {
  u8* data = nullptr;
  u32 size = 0;  ///< Of an element.
  u32 stride = 0;
  u32 word = 1;  ///< The bytes of each word of this size are in host order.

  friend bool operator<(const HostArray& a, const HostArray& b) {
    return std::tie(a.data, a.size, a.stride, a.word) < std::tie(b.data, b.size, b.stride, b.word);
  }
};

/// Copies bytes between host order and console order.
void copy_words(ByteSpan source, u8* destination, u32 word);

inline constexpr std::array<u32, 1> only_element{0};

class Mirrors {
 public:
  struct Read {
    HostArray array;
    std::span<const u32> indices;
    UpdateKind kind{};
    std::string_view what;  ///< For findings: "a texture".
    SourceLine site;
  };
  struct Placement {
    u32 address = 0;
    std::vector<MemoryUpdate> updates;  ///< To be made before the GPU reads.
    bool extended = false;              ///< Elements that are new have joined others.
    bool changed = false;               ///< Elements that the GPU had read before differ now.
  };

  Mirrors(const Memory& memory, const HostMemory& host, hazards::Log& log)
      : memory_(memory), host_(host), log_(log) {}

  /// Brings the elements that the GPU is about to read up to date.
  Placement read(const Read& read);
  /// Where the GPU is to write an array of one. If it writes the `whole`, nothing need be sent
  /// later.
  u32 place_for_writing(const HostArray& array, bool whole);

  /// The program has flushed these bytes, so the next read must compare them again.
  void note_flush(ByteSpan bytes);
  /// The GPU itself has overwritten these bytes, which is no fault of the program's.
  void note_gpu_write(ByteSpan bytes);
  /// The program has waited for the GPU. Reports what it changed before it did.
  void note_gpu_finished();

  /// Frees all of the console's memory, as happens by itself when it is full. Nothing is lost,
  /// since host memory has the originals.
  void forget();
  /// How many times that has happened.
  u64 generation() const { return generation_; }

 private:
  /// The time between two calls of note_gpu_finished().
  using Epoch = u32;
  static constexpr Epoch never = 0;
  static constexpr Epoch pending = 1;  ///< Within read(): already found to be stale.
  static constexpr Epoch long_ago = 2;
  /// Dolphin's player clears the EFB by a copy over the lowest addresses.
  static constexpr u32 first_address = 0x20'0000;

  struct Mirror {
    HostArray array;
    u32 address = 0;
    std::vector<Epoch> last_read;  ///< Of each element.
    Epoch epoch = never;           ///< The latest of those.
    std::size_t bytes_compared = 0;
    std::string_view what{};
    SourceLine reader{};

    std::size_t extent() const { return (last_read.size() - 1) * array.stride + array.size; }
    bool overlaps(ByteSpan bytes) const {
      return bytes.data() < array.data + extent() && array.data < bytes.data() + bytes.size();
    }
  };

  Mirror& find(const HostArray& array, u32 elements);
  u32 allocate(std::size_t size);
  bool matches(const Mirror& mirror, u32 index, const u8* element) const;
  std::vector<MemoryUpdate> updates(const Mirror& mirror, std::vector<u32>& indices,
                                    UpdateKind kind) const;
  bool changed_in_flight(const Mirror& mirror);
  void report_unflushed(const Read& read);
  void report_early_change(const Mirror& mirror);

  const Memory& memory_;
  const HostMemory& host_;
  hazards::Log& log_;
  std::map<HostArray, Mirror> mirrors_;
  std::vector<Mirror*> in_flight_;  ///< Those read in this epoch.
  std::vector<u8> scratch_;
  Epoch epoch_ = long_ago + 1;
  u32 free_address_ = first_address;
  u64 generation_ = 0;
};

}  // namespace vaquita::ogc
