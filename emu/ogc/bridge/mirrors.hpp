// Copies, in the console's memory and byte order, of the host memory that the GPU reads.
//
// Whether the program flushed it or not, the GPU gets what host memory holds when the command is
// given. That is what the program meant; where a console would see something else, we say so.
#pragma once

#include <map>
#include <vaquita/stream/source.hpp>

#include "ogc/bridge/host_checks.hpp"
#include "ogc/bridge/words.hpp"

namespace vaquita::ogc {

/// An array of elements in host memory. A texture, say, is an array of one.
struct HostArray {
  u8* data = nullptr;
  u32 size = 0;  ///< Of an element.
  u32 stride = 0;
  u32 word = 1;  ///< The bytes of each word of this size are in host order.
  /// The GPU may read this much more after a single element, which the program does not have.
  u32 padding = 0;
  /// That is filled with repeats of this many of the element's last bytes, or else with zeros.
  u32 repeated = 0;

  friend bool operator<(const HostArray& a, const HostArray& b) {
    return std::tie(a.data, a.size, a.stride, a.word, a.padding, a.repeated) <
           std::tie(b.data, b.size, b.stride, b.word, b.padding, b.repeated);
  }
};

inline constexpr std::array<u32, 1> only_element{0};

class Mirrors {
 public:
  struct Read {
    HostArray array;
    std::span<const u32> indices;
    UpdateKind kind{};
    BufferUse use{};
    SourceLine site;
    u32 judged = UINT32_MAX;  ///< How many bytes of an element the program answers for.
  };
  struct Placement {
    u32 address = 0;
    std::vector<MemoryUpdate> updates;  ///< To be made before the GPU reads.
    bool extended = false;              ///< Elements that are new have joined others.
    bool changed = false;               ///< Elements that the GPU had read before differ now.
    /// On the first read of a heap block, the mirror of a freed one that had the same host address.
    std::optional<u32> earlier_address{};
  };

  Mirrors(const Memory& memory, HostMemory& host, const hazards::SharedMemoryRules& rules)
      : memory_(memory), host_(host), rules_(rules) {}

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
    u32 highest_read = 0;  ///< An index.
    u32 judged = 0;
    hazards::BufferAccess reader{};
    u64 heap_block = 0;  ///< Its number, or 0 for other memory.
    std::optional<u32> earlier_address{};

    /// The bytes that the elements up to this index span.
    ByteSpan up_to(std::size_t index) const {
      return {array.data, index * array.stride + array.size};
    }
  };

  Mirror& find(const HostArray& array, u32 elements);
  u32 allocate(std::size_t size);
  bool matches(const Mirror& mirror, u32 index, ByteSpan element) const;
  std::vector<MemoryUpdate> updates(const Mirror& mirror, std::vector<u32>& indices,
                                    UpdateKind kind) const;
  bool changed_in_flight(const Mirror& mirror);

  const Memory& memory_;
  HostMemory& host_;
  const hazards::SharedMemoryRules& rules_;
  std::map<HostArray, Mirror> mirrors_;
  std::vector<Mirror*> in_flight_;  ///< Those read in this epoch.
  std::vector<u8> scratch_;
  Epoch epoch_ = long_ago + 1;
  u32 free_address_ = first_address;
  u64 generation_ = 0;
};

}  // namespace vaquita::ogc
