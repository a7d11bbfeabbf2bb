#include "console/bus/ram.hpp"

#include <cstdlib>
#include <new>

namespace vaquita::console {
namespace {

template <int Size>
void write_big_endian(std::span<u8> bytes, u32 value) {
  for (int byte = 0; byte < Size && !bytes.empty(); ++byte)
    bytes[byte] = static_cast<u8>(value >> 8 * (Size - 1 - byte));
}

}  // namespace

Ram::Ram(Console console)
    : size_{.mem2 = console == Console::wii ? MemorySize{}.mem2 : 0},
      storage_(static_cast<u8*>(std::calloc(page_marks_offset + line_marks_offset / page_size, 1)),
               std::free) {
  if (!storage_) throw std::bad_alloc();
}

std::size_t Ram::index_of(u32 address, u64 size) const {
  if (address + size <= size_.mem1) return address;
  const bool in_mem2 =
      address >= Memory::mem2_address && address - Memory::mem2_address + size <= size_.mem2;
  return in_mem2 ? size_.mem1 + (address - Memory::mem2_address) : outside;
}

ByteSpan Ram::view(u32 address, u64 size) const {
  const std::size_t index = index_of(address, size);
  return index == outside ? ByteSpan() : ByteSpan(storage_.get() + index, size);
}

std::span<u8> Ram::edit(u32 address, u64 size) {
  const std::size_t index = index_of(address, size);
  if (index == outside || size == 0) return {};
  const std::size_t last = index + size - 1;
  std::fill(line_marks() + index / line_size, line_marks() + last / line_size + 1, changed);
  std::fill(page_marks() + index / page_size, page_marks() + last / page_size + 1, changed);
  return {bytes() + index, static_cast<std::size_t>(size)};
}

bool Ram::has_changed(u32 address, u64 size) const {
  const std::size_t index = index_of(address, size);
  if (index == outside) return false;
  const ByteSpan marks(storage_.get() + line_marks_offset + index / line_size, size / line_size);
  return std::ranges::any_of(marks, [](u8 mark) { return (mark & changed) != 0; });
}

u32 Ram::read32(u32 address) const {
  const ByteSpan word = view(address, 4);
  return word.empty() ? 0 : read_big_endian<4>(word.data());
}

u16 Ram::read16(u32 address) const {
  const ByteSpan half = view(address, 2);
  return half.empty() ? 0 : static_cast<u16>(read_big_endian<2>(half.data()));
}

void Ram::write32(u32 address, u32 value) { write_big_endian<4>(edit(address, 4), value); }
void Ram::write16(u32 address, u16 value) { write_big_endian<2>(edit(address, 2), value); }

}  // namespace vaquita::console
