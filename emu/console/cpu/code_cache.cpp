#include "console/cpu/code_cache.hpp"

#include <cstdlib>
#include <new>
#include <utility>

namespace vaquita::console::gekko {

CodeCache::CodeCache(Handler undecoded, Handler end_of_page)
    : undecoded_(undecoded),
      end_of_page_(end_of_page),
      ops_(new Op[page_limit * ops_per_page]),
      handlers_alone_(new Handler[page_limit * ops_per_page]),
      page_ends_(static_cast<u32*>(std::calloc(2 * pages_per_mode, sizeof(u32))), std::free) {
  if (!page_ends_) throw std::bad_alloc();
}

const Op* CodeCache::add(u32 address, bool translated) {
  if (pages_.size() == page_limit) clear();
  const auto first = static_cast<u32>(pages_.size() * ops_per_page);
  std::fill_n(&ops_[first], ops_per_page, make_op(undecoded_, {}));
  ops_[first + ops_per_page - 1].handler = end_of_page_;
  pages_.push_back({address - address % page_size, key_of(address, translated)});
  page_ends_.get()[pages_.back().key] = first + ops_per_page;
  return find(address, translated);
}

void CodeCache::replace(const Op* op, const Op& decoded, Handler fused) {
  if (!op->has_operands_of(decoded)) drop_fusions_with(op);
  const auto index = op - ops_.get();
  ops_[index] = decoded;
  handlers_alone_[index] = std::exchange(ops_[index].handler, fused);
}

void CodeCache::prepare(const Op* op, const Op& decoded) {
  if (!op->has_operands_of(decoded)) replace(op, decoded, undecoded_);
}

void CodeCache::forget(u32 address, bool translated) {
  const Op* op = find(address, translated);
  if (op == nullptr) return;
  ops_[op - ops_.get()].handler = undecoded_;
  drop_fusions_with(op);
}

void CodeCache::drop_fusions_with(const Op* op) {
  const auto index = static_cast<u32>(op - ops_.get());
  for (u32 back = 1; back < longest_fusion && back <= index % ops_per_page; ++back)
    ops_[index - back].handler = undecoded_;
}

void CodeCache::clear() {
  for (const Page& page : pages_) page_ends_.get()[page.key] = 0;
  pages_.clear();
}

}  // namespace vaquita::console::gekko
