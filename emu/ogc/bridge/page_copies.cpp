#include "ogc/bridge/page_copies.hpp"

#include <algorithm>
#include <cstring>

#include "ogc/linux/process.hpp"

namespace vaquita::ogc {

bool PageCopies::for_each_page(ByteSpan bytes, auto&& visit) {
  while (!bytes.empty()) {
    const u64 address = address_of(bytes.data());
    const std::size_t size = std::min<std::size_t>(bytes.size(), page_size - address % page_size);
    if (!visit(address / page_size, address % page_size, bytes.first(size))) return false;
    bytes = bytes.subspan(size);
  }
  return true;
}

void PageCopies::store(ByteSpan bytes) {
  for_each_page(bytes, [&](u64 number, std::size_t offset, ByteSpan part) {
    std::memcpy(&pages_[number][offset], part.data(), part.size());
    return true;
  });
}

void PageCopies::store_unowned(ByteSpan bytes) {
  for_each_page(bytes, [&](u64 number, std::size_t offset, ByteSpan part) {
    return copy_unowned(part.data(), {&pages_[number][offset], part.size()}) > 0;
  });
}

void PageCopies::store_byte(const u8* where, u8 value) {
  pages_[address_of(where) / page_size][address_of(where) % page_size] = value;
}

void PageCopies::clear(ByteSpan bytes) {
  for_each_page(bytes, [&](u64 number, std::size_t offset, ByteSpan part) {
    const auto found = pages_.find(number);
    if (found == pages_.end()) return true;
    if (part.size() == page_size) {
      pages_.erase(found);
    } else {
      std::fill_n(&found->second[offset], part.size(), 0);
    }
    return true;
  });
}

bool PageCopies::has_page_of(const u8* byte) const {
  return pages_.contains(address_of(byte) / page_size);
}

bool PageCopies::matches(ByteSpan bytes) const {
  static constexpr Page zeros{};
  return for_each_page(bytes, [&](u64 number, std::size_t offset, ByteSpan part) {
    const auto found = pages_.find(number);
    const Page& page = found == pages_.end() ? zeros : found->second;
    return std::equal(part.begin(), part.end(), &page[offset]);
  });
}

}  // namespace vaquita::ogc
