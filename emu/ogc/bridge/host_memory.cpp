#include "ogc/bridge/host_memory.hpp"

#include <vaquita/gx/texture_layout.hpp>

#include "ogc/linux/file_io.hpp"
#include "ogc/linux/heap.hpp"
#include "ogc/linux/page_traps.hpp"
#include "ogc/linux/variables.hpp"

namespace vaquita::ogc {
namespace {

/// How far a physical address counts on in memory whose bounds are unknown.
constexpr std::size_t assumed_buffer_size = 1 << 20;

ByteSpan whole_lines(ByteSpan bytes) {
  if (bytes.empty()) return bytes;
  const u64 start = address_of(bytes.data()) / line_size * line_size;
  const u64 end = (address_of(bytes.data()) + bytes.size() + line_size - 1) / line_size * line_size;
  return bytes_at(start, end - start);
}

}  // namespace

std::optional<HostBuffer> find_buffer(const void* byte) {
  if (const std::optional<hazards::HeapBlock> block = find_heap_block(byte)) {
    return HostBuffer{bytes_at(block->address, block->size),
                      bytes_at(block->address, block->size + block->padding), true,
                      block->alignment >= line_size};
  }
  const ByteSpan variable = find_variable(byte);
  if (variable.empty()) return {};
  return HostBuffer{variable, variable, false, address_of(variable.data()) % line_size == 0};
}

HostMemory::HostMemory() {
  can_read_unowned_ = mapped_length(constant_memory().first(1)) == 1;
  flush(initialised_memory());
  wrote_through(embedded_files());
  watch_file_reads([this](ByteSpan bytes) { note_console_order(bytes); });
}

HostMemory::~HostMemory() { watch_file_reads({}); }

u32 HostMemory::physical(const void* pointer) {
  const std::optional<HostBuffer> buffer = find_buffer(pointer);
  return addresses_.physical(
      pointer, buffer ? buffer->room_from(static_cast<const u8*>(pointer)) : assumed_buffer_size);
}

void HostMemory::provide(ByteSpan buffer) {
  provided_.assign(buffer, buffer);
  wrote_through(buffer);
}

std::size_t HostMemory::readable_length(ByteSpan bytes) const {
  return can_read_unowned_ ? mapped_length(bytes) : bytes.size();
}

/// What was known of the memory that a new block takes up was about an earlier one.
void HostMemory::adopt_new_blocks() {
  for (const hazards::HeapBlock& block : take_new_heap_blocks()) {
    const ByteSpan bytes = bytes_at(block.address, block.size);
    uncached_.reset(bytes);
    words_.reset(bytes);
    if (block.alignment < line_size || bytes.empty()) continue;
    for (PageCopies* copies : {&flushed_, &invalidated_}) {
      copies->clear(bytes);
      copies->store_byte(&bytes.back(), last_byte_of_new_block);
    }
  }
}

void HostMemory::flush(ByteSpan bytes) {
  adopt_new_blocks();
  const LiftedTraps lifted(whole_lines(bytes));
  flushed_.store_unowned(whole_lines(bytes));
}

void HostMemory::invalidate(ByteSpan bytes) {
  adopt_new_blocks();
  const LiftedTraps lifted(whole_lines(bytes));
  invalidated_.store_unowned(whole_lines(bytes));
}

void HostMemory::wrote_through(ByteSpan bytes) {
  adopt_new_blocks();
  flushed_.store(bytes);
  note_console_order(bytes);
}

void HostMemory::mark_uncached(const void* start) {
  adopt_new_blocks();
  const std::optional<HostBuffer> buffer = find_buffer(start);
  uncached_.assign(host_bytes(start, buffer ? buffer->room_from(static_cast<const u8*>(start)) : 1),
                   true);
}

bool HostMemory::is_uncached(const void* byte) {
  adopt_new_blocks();
  return uncached_.find(byte);
}

bool HostMemory::is_flushed(const void* buffer, ByteSpan bytes) {
  return !can_read_unowned_ || contains(constant_memory(), bytes) || is_uncached(buffer) ||
         flushed_.matches(bytes);
}

bool HostMemory::is_dirty(ByteSpan bytes) {
  if (is_flushed(bytes.data(), bytes)) return false;
  for (; bytes.size() >= line_size; bytes = bytes.subspan(line_size)) {
    const ByteSpan line = bytes.first(line_size);
    const bool was_invalidated =
        invalidated_.has_page_of(line.data()) && invalidated_.matches(line);
    if (!was_invalidated && !flushed_.matches(line)) return true;
  }
  return false;
}

void HostMemory::declare_words(ByteSpan range, u32 size) {
  adopt_new_blocks();
  words_.assign(range, size);
}

std::optional<u32> HostMemory::declared_word(const void* byte) {
  adopt_new_blocks();
  return words_.find(byte);
}

bool HostMemory::is_in_console_order(ByteSpan bytes) const {
  if (bytes.empty() || !console_order_.has_page_of(bytes.data())) return false;
  const LiftedTraps lifted(bytes);
  return console_order_.matches(bytes);
}

}  // namespace vaquita::ogc
