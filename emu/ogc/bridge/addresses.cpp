#include "ogc/bridge/addresses.hpp"

#include <vaquita/base/error.hpp>
#include <vaquita/gx/memory.hpp>
#include <vaquita/gx/texture_layout.hpp>

#include "ogc/linux/heap.hpp"
#include "ogc/linux/process.hpp"

namespace vaquita::ogc {
namespace {

constexpr u32 first_window = Memory::mem2_address;
/// A BP register holds 24 bits of an address in lines.
constexpr u32 end_of_windows = line_size << 24;
/// A window is this much longer than was asked, so that it serves the buffer's neighbours too.
constexpr std::size_t spare_window = 1 << 20;

}  // namespace

u32 Addresses::handle(const void* pointer) {
  return plain_handle(is_physical(pointer) ? this->pointer(address_of(pointer)) : pointer);
}

u32 Addresses::plain_handle(const void* value) {
  if (value == nullptr) return 0;
  Given& given = given_[value];
  given.on_heap = find_heap_block(value).has_value();
  if (given.handle != 0) return given.handle;
  if (pointers_.size() == first_window / line_size)
    throw Error("GX has been given over 8 million pointers");
  given.handle = static_cast<u32>(pointers_.size() * line_size);
  pointers_.push_back(value);
  return given.handle;
}

u32 Addresses::physical(const void* pointer, std::size_t size) {
  if (pointer == nullptr || is_physical(pointer)) return static_cast<u32>(address_of(pointer));
  const u32 fallback = handle(pointer);
  auto window = std::ranges::find_if(
      windows_, [&](const Window& one) { return contains(one.bytes, host_bytes(pointer, size)); });
  if (window == windows_.end()) {
    const u64 address =
        windows_.empty() ? first_window : windows_.back().address + windows_.back().bytes.size();
    const std::size_t length = (size + spare_window) / line_size * line_size;
    if (address + length > end_of_windows) return fallback;
    const u64 start = address_of(pointer) / line_size * line_size;
    window = windows_.insert(windows_.end(), {static_cast<u32>(address), bytes_at(start, length)});
  }
  return static_cast<u32>(window->address + address_of(pointer) - address_of(window->bytes.data()));
}

u8* Addresses::pointer(u64 address) const {
  if (address % line_size == 0 && address / line_size < pointers_.size())
    return static_cast<u8*>(const_cast<void*>(pointers_[address / line_size]));
  const auto after = std::ranges::upper_bound(windows_, address, {}, &Window::address);
  if (after == windows_.begin()) return nullptr;
  const Window& window = after[-1];
  if (address - window.address >= window.bytes.size()) return nullptr;
  return const_cast<u8*>(&window.bytes[address - window.address]);
}

/// A program that is not position-independent has memory of its own at such low addresses.
bool Addresses::is_physical(const void* pointer) const {
  return this->pointer(address_of(pointer)) != nullptr &&
         mapped_length(host_bytes(pointer, 1)) == 0;
}

bool Addresses::was_on_heap(const void* pointer) const {
  const auto found = given_.find(pointer);
  return found != given_.end() && found->second.on_heap;
}

}  // namespace vaquita::ogc
