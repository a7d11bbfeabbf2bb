#include "ogc/bridge/host_memory.hpp"

#include <vaquita/base/error.hpp>
#include <vaquita/gx/texture_layout.hpp>

namespace vaquita::ogc {
namespace {

/// Calls `visit(page number, offset in the page, bytes)` for each page's share of a range.
void for_each_page(ByteSpan bytes, std::size_t page_size, auto&& visit) {
  while (!bytes.empty()) {
    const auto address = reinterpret_cast<std::uintptr_t>(bytes.data());
    const std::size_t size = std::min(bytes.size(), page_size - address % page_size);
    if (!visit(address / page_size, address % page_size, bytes.first(size))) return;
    bytes = bytes.subspan(size);
  }
}

}  // namespace

HostMemory::HostMemory() {
  u8 probe = 0;
  tracks_flushes_ = copy_unowned(constant_memory().data(), {&probe, 1}) == 1;
  flush(initialised_memory());
}

u32 HostMemory::handle(const void* pointer) {
  const auto [entry, is_new] = handles_.try_emplace(pointer, pointers_.size() * line_size);
  if (is_new) {
    if (pointers_.size() > low_bits(24)) throw Error("GX has been given over 16 million pointers");
    pointers_.push_back(pointer);
  }
  return entry->second;
}

u8* HostMemory::pointer(u64 handle) const {
  if (handle % line_size != 0 || handle / line_size >= pointers_.size()) return nullptr;
  return static_cast<u8*>(const_cast<void*>(pointers_[handle / line_size]));
}

void HostMemory::flush(ByteSpan bytes) {
  const std::size_t before = reinterpret_cast<std::uintptr_t>(bytes.data()) % line_size;
  const std::size_t lines = (before + bytes.size() + line_size - 1) / line_size;
  for_each_page({bytes.data() - before, lines * line_size}, page_size,
                [&](std::uintptr_t number, std::size_t offset, ByteSpan part) {
                  return copy_unowned(part.data(), {&flushed_[number][offset], part.size()}) > 0;
                });
}

void HostMemory::wrote_through(ByteSpan bytes) {
  for_each_page(bytes, page_size, [&](std::uintptr_t number, std::size_t offset, ByteSpan part) {
    std::ranges::copy(part, &flushed_[number][offset]);
    return true;
  });
}

bool HostMemory::is_flushed(const void* buffer, ByteSpan bytes) const {
  const ByteSpan constants = constant_memory();
  const bool constant =
      bytes.data() >= constants.data() && bytes.data() < constants.data() + constants.size();
  if (constant || !tracks_flushes_ || uncached_.contains(buffer)) return true;
  static constexpr Page zeros{};
  bool same = true;
  for_each_page(bytes, page_size, [&](std::uintptr_t number, std::size_t offset, ByteSpan part) {
    const auto found = flushed_.find(number);
    const Page& page = found == flushed_.end() ? zeros : found->second;
    same = std::equal(part.begin(), part.end(), &page[offset]);
    return same;
  });
  return same;
}

}  // namespace vaquita::ogc
