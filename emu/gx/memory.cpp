#include <vaquita/gx/memory.hpp>

#include <fmt/format.h>

#include <cstdlib>
#include <vaquita/base/error.hpp>

namespace vaquita {

Memory::Memory(Console console, MemorySize size)
    : console_(console),
      size_{size.mem1, console == Console::wii ? size.mem2 : 0},
      bytes_(nullptr, std::free) {
  if (size_.mem1 == 0 || size_.mem1 > largest_bank || size_.mem2 > largest_bank) {
    throw Error(fmt::format("a memory bank must hold from 1 byte to {} MiB", largest_bank >> 20));
  }
  const std::size_t total = std::size_t{size_.mem1} + size_.mem2;
  pages_.resize((total + page_size - 1) / page_size);
  // Unlike new[], calloc leaves the zeroing of untouched pages to the operating system. The extra
  // page lets a vector load run past the last byte.
  bytes_.reset(static_cast<u8*>(std::calloc(pages_.size() + 1, page_size)));
  if (!bytes_) throw std::bad_alloc();
}

ByteSpan Memory::from(u32 address) const {
  const bool in_mem2 = physical(address) >= mem2_address;
  const ByteSpan bank = in_mem2 ? ByteSpan(bytes_.get() + size_.mem1, size_.mem2)
                                : ByteSpan(bytes_.get(), size_.mem1);
  return bank.subspan(std::min<std::size_t>(physical(address) % mem2_address, bank.size()));
}

std::size_t Memory::offset_of(ByteSpan bytes) const { return bytes.data() - bytes_.get(); }

void Memory::read(u32 address, std::span<u8> bytes) const {
  const ByteSpan source = from(address);
  const auto end =
      std::copy_n(source.begin(), std::min(source.size(), bytes.size()), bytes.begin());
  std::fill(end, bytes.end(), 0);
}

void Memory::write(u32 address, ByteSpan bytes) {
  if (!contains(address, bytes.size())) {
    throw Error(fmt::format("{} bytes at address {:#010x} lie outside the console's memory",
                            bytes.size(), address));
  }
  // Writing the same bytes again must not count as a change, or textures would be decoded afresh.
  if (!std::equal(bytes.begin(), bytes.end(), from(address).begin())) {
    std::copy(bytes.begin(), bytes.end(), edit(address, bytes.size()).begin());
  }
}

std::span<u8> Memory::edit(u32 address, std::size_t size) {
  const ByteSpan rest = from(address);
  const std::size_t start = offset_of(rest);
  const std::size_t end = start + std::min(size, rest.size());
  ++version_;
  for (std::size_t page = start / page_size; page * page_size < end; ++page) {
    pages_[page] = {version_, nullptr};
  }
  return {bytes_.get() + start, end - start};
}

bool Memory::changed_since(u64 version, u32 address, std::size_t size) const {
  if (version == version_) return false;
  const ByteSpan rest = from(address);
  const std::size_t end = offset_of(rest) + std::min(size, rest.size());
  for (std::size_t page = offset_of(rest) / page_size; page * page_size < end; ++page) {
    if (pages_[page].version > version) return true;
  }
  return false;
}

bool Memory::still_holds(u64 version, u32 address, ByteSpan bytes) const {
  if (version == version_) return true;
  const ByteSpan rest = from(address);
  const std::size_t start = offset_of(rest);
  const std::size_t end = start + std::min(bytes.size(), rest.size());
  for (std::size_t page = start / page_size; page * page_size < end; ++page) {
    if (pages_[page].version <= version) continue;
    const std::size_t first = std::max(start, page * page_size);
    const std::size_t last = std::min(end, (page + 1) * page_size);
    if (!std::equal(bytes_.get() + first, bytes_.get() + last, &bytes[first - start])) return false;
  }
  return true;
}

Memory::Snapshot Memory::snapshot() {
  Snapshot snapshot;
  snapshot.pages_.reserve(pages_.size());
  const u8* bytes = bytes_.get();
  for (Page& page : pages_) {
    if (page.version != 0 && !page.saved) {
      page.saved = std::make_shared<const std::vector<u8>>(bytes, bytes + page_size);
    }
    snapshot.pages_.push_back(page.saved);
    bytes += page_size;
  }
  return snapshot;
}

void Memory::restore(const Snapshot& snapshot) {
  if (snapshot.pages_.size() != pages_.size()) {
    throw Error("the snapshot is of a memory of another size");
  }
  ++version_;
  for (std::size_t index = 0; index < pages_.size(); ++index) {
    const auto& saved = snapshot.pages_[index];
    Page& page = pages_[index];
    // A snapshot leaves out the pages that had never been written, which hold zeros.
    const bool unchanged = saved ? page.saved == saved : page.version == 0;
    if (unchanged) continue;
    u8* bytes = bytes_.get() + index * page_size;
    if (saved) {
      std::ranges::copy(*saved, bytes);
    } else {
      std::fill_n(bytes, page_size, 0);
    }
    page = {version_, saved};
  }
}

}  // namespace vaquita
