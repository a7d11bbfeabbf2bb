// The decoded instructions, which play the part of the console's instruction cache.
//
// A page of code becomes an array with one Op for each word, so the next instruction is the next
// element, and a branch within the page is a fixed distance. Each Op starts out as one that decodes
// itself when it is reached, and one more at the end leads on to the next page. No Op points into
// another page, so nothing has to be unlinked when code is dropped.
#pragma once

#include <memory>
#include <vector>

#include "console/cpu/instruction.hpp"

namespace vaquita::console::gekko {

class CodeCache {
 public:
  static constexpr u32 page_size = 4096;
  /// Enough for 8 MiB of code. A program that runs more starts again with an empty cache.
  static constexpr u32 page_limit = 2048;

  CodeCache(Handler undecoded, Handler end_of_page);

  /// Null if the page is not here. `translated` is MSR[IR].
  const Op* find(u32 address, bool translated) const {
    const u32 end = page_ends_.get()[key_of(address, translated)];
    return end == 0 ? nullptr : &ops_[end - ops_per_page + address % page_size / 4];
  }
  /// Adds the page of this address. This may reuse the room of any Op that was found before.
  const Op* add(u32 address, bool translated);

  u32 address_of(const Op* op) const {
    const auto index = static_cast<u32>(op - ops_.get());
    return pages_[index / ops_per_page].address + index % ops_per_page * 4;
  }
  /// The handler that runs this Op and no other.
  Handler handler_alone(const Op* op) const {
    return op->handler == undecoded_ ? undecoded_ : handlers_alone_[op - ops_.get()];
  }
  /// `fused` becomes the Op's handler. Those before it may be fused with it and rely on its
  /// operands, so a change in the operands drops them.
  void replace(const Op* op, const Op& decoded, Handler fused);
  /// Gives an Op its operands ahead of its turn, for a fused handler before it.
  void prepare(const Op* op, const Op& decoded);

  /// Has the instruction at this address decoded again when it is next reached.
  void forget(u32 address, bool translated);
  void clear();

 private:
  static constexpr u32 ops_per_page = page_size / 4 + 1;
  static constexpr u32 pages_per_mode = 1U << 20;

  struct Page {
    u32 address;
    u32 key;
  };

  static u32 key_of(u32 address, bool translated) {
    return address / page_size + (translated ? pages_per_mode : 0);
  }

  void drop_fusions_with(const Op* op);

  Handler undecoded_;
  Handler end_of_page_;
  // No array is written until it is needed, so the host pays only for the parts in use.
  std::unique_ptr<Op[]> ops_;
  std::unique_ptr<Handler[]> handlers_alone_;
  /// For each key, the index just past the page's last Op, or 0.
  std::unique_ptr<u32, void (*)(void*)> page_ends_;
  std::vector<Page> pages_;
};

}  // namespace vaquita::console::gekko
