// The blocks that a program's allocator has handed out, and not yet taken back.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <vaquita/base/types.hpp>

namespace vaquita::hazards {

struct HeapBlock {
  u64 address = 0;
  u64 size = 0;       ///< What the program asked for.
  u64 alignment = 0;  ///< Likewise; 0 if it asked for none.
  u64 padding = 0;    ///< Bytes after it that belong to no other block.
  u64 number = 0;     ///< It tells the block from earlier ones at its address, and is never 0.

  u64 padded_end() const { return address + size + padding; }
  /// How many of its bytes lie at or after an address.
  u64 room_from(u64 start) const { return address + size - std::min(start, address + size); }
};

class HeapBlocks {
 public:
  /// Replaces the blocks that it overlaps, whose release must have gone unseen.
  void add(const HeapBlock& block) {
    if (const std::optional<HeapBlock> earlier = find(block.address)) remove(earlier->address);
    blocks_.erase(blocks_.upper_bound(key_of(block.padded_end())),
                  blocks_.upper_bound(key_of(block.address)));
    blocks_[key_of(block.address)] = {0, block.size, block.alignment, block.padding, ++count_};
  }
  void remove(u64 address) { blocks_.erase(key_of(address)); }

  /// The block that holds an address.
  std::optional<HeapBlock> find(u64 address) const {
    const auto found = blocks_.lower_bound(key_of(address));
    if (found == blocks_.end()) return {};
    HeapBlock block = found->second;
    block.address = key_of(found->first);
    if (address != block.address && address >= block.padded_end()) return {};
    return block;
  }

 private:
  /// Addresses are kept only as their complements, or a leak checker would take every block for one
  /// that is still in use. The map therefore runs from high addresses to low ones.
  static u64 key_of(u64 address) { return ~address; }

  std::map<u64, HeapBlock> blocks_;
  u64 count_ = 0;
};

}  // namespace vaquita::hazards
