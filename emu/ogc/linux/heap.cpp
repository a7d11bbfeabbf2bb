#include "ogc/linux/heap.hpp"

#include <bit>
#include <cerrno>
#include <cstring>
#include <mutex>
#include <set>
#include <utility>
#include <vaquita/gx/texture_layout.hpp>

#include "ogc/linux/page_traps.hpp"
#include "ogc/linux/process.hpp"

namespace vaquita::ogc {

void* real_malloc(std::size_t size) asm("__real_malloc");
void* real_calloc(std::size_t count, std::size_t size) asm("__real_calloc");
void* real_realloc(void* block, std::size_t size) asm("__real_realloc");
void* real_memalign(std::size_t alignment, std::size_t size) asm("__real_memalign");
void real_free(void* block) asm("__real_free");
/// Null unless the program has AddressSanitizer.
[[gnu::weak]] void forbid_access(const void* start,
                                 std::size_t size) asm("__asan_poison_memory_region");

namespace {

/// A block for the GPU gets pages of its own, so that a trap can be set on it. That wastes up to
/// two pages, so only this many small blocks do at a time.
constexpr std::size_t most_padded_blocks = 4096;
constexpr std::size_t smallest_large_block = 64 << 10;
/// A console has far less, so a larger block is not for the GPU.
constexpr std::size_t largest_gpu_block = 1 << 30;

struct Heap {
  std::mutex mutex;
  hazards::HeapBlocks blocks;
  std::set<u64> new_blocks;  ///< The complements of their addresses: see HeapBlocks.
  std::size_t padded_blocks = 0;
};

Heap& the_heap() {
  // It is never deleted, since blocks are freed until the process ends.
  static auto* const heap = new Heap;
  return *heap;
}

thread_local bool is_inside_heap = false;

/// Calls `use(heap)` under its lock. A program's own operator new may call malloc, so the heap's
/// bookkeeping can come back here, and is then passed over.
void with_heap(auto&& use) {
  if (std::exchange(is_inside_heap, true)) return;
  {
    const std::scoped_lock lock(the_heap().mutex);
    use(the_heap());
  }
  is_inside_heap = false;
}

void* note_allocation(void* block, std::size_t size, std::size_t alignment = 0,
                      std::size_t padding = 0) {
  if (block == nullptr) return block;
  if (alignment >= line_size && size > 0 && size <= largest_gpu_block) {
    std::memset(block, 0, size);
    static_cast<u8*>(block)[size - 1] = last_byte_of_new_block;
  }
  with_heap([&](Heap& heap) {
    heap.blocks.add({address_of(block), size, alignment, padding});
    heap.new_blocks.insert(~address_of(block));
    if (padding > 0) ++heap.padded_blocks;
  });
  return block;
}

/// Returns what was known of the block.
std::optional<hazards::HeapBlock> note_release(void* start) {
  std::optional<hazards::HeapBlock> block;
  if (start == nullptr) return block;
  with_heap([&](Heap& heap) {
    block = heap.blocks.find(address_of(start));
    if (!block) return;
    heap.blocks.remove(block->address);
    heap.new_blocks.erase(~block->address);
    if (block->padding > 0) --heap.padded_blocks;
    remove_traps(bytes_at(block->address, block->size));
  });
  return block;
}

bool deserves_own_pages(std::size_t alignment, std::size_t size) {
  if (alignment < line_size || size > largest_gpu_block) return false;
  bool has_room = false;
  with_heap([&](Heap& heap) { has_room = heap.padded_blocks < most_padded_blocks; });
  return has_room || size >= smallest_large_block;
}

}  // namespace

std::optional<hazards::HeapBlock> find_heap_block(const void* byte) {
  std::optional<hazards::HeapBlock> block;
  with_heap([&](Heap& heap) { block = heap.blocks.find(address_of(byte)); });
  return block;
}

std::vector<hazards::HeapBlock> take_new_heap_blocks() {
  std::vector<hazards::HeapBlock> blocks;
  with_heap([&](Heap& heap) {
    for (const u64 complement : heap.new_blocks) {
      if (const auto block = heap.blocks.find(~complement)) blocks.push_back(*block);
    }
    heap.new_blocks.clear();
  });
  return blocks;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker fixes these names.
extern "C" {

void* __wrap_malloc(std::size_t size) { return note_allocation(real_malloc(size), size); }

void* __wrap_calloc(std::size_t count, std::size_t size) {
  return note_allocation(real_calloc(count, size), count * size);
}

void* __wrap_realloc(void* start, std::size_t size) {
  const std::optional<hazards::HeapBlock> old = note_release(start);
  void* block = real_realloc(start, size);
  if (block == nullptr && size > 0 && old) note_allocation(start, old->size);
  return note_allocation(block, size);
}

void* __wrap_memalign(std::size_t alignment, std::size_t size) {
  if (!deserves_own_pages(alignment, size))
    return note_allocation(real_memalign(alignment, size), size, alignment);
  const std::size_t padding =
      host_page_size() - 1 - (size + host_page_size() - 1) % host_page_size();
  auto* block =
      static_cast<u8*>(real_memalign(std::max(alignment, host_page_size()), size + padding));
  if (block != nullptr && forbid_access != nullptr) forbid_access(block + size, padding);
  return note_allocation(block, size, alignment, padding);
}

void* __wrap_aligned_alloc(std::size_t alignment, std::size_t size) {
  return __wrap_memalign(alignment, size);
}

int __wrap_posix_memalign(void** result, std::size_t alignment, std::size_t size) {
  if (!std::has_single_bit(alignment) || alignment < sizeof(void*)) return EINVAL;
  void* block = __wrap_memalign(alignment, size);
  if (block == nullptr) return ENOMEM;
  *result = block;
  return 0;
}

void __wrap_free(void* block) {
  note_release(block);
  real_free(block);
}

// These are new[] and delete[], each plain and with an alignment, and delete[] also with a size.
void* __real__Znam(std::size_t size);
void* __real__ZnamSt11align_val_t(std::size_t size, std::size_t alignment);
void __real__ZdaPv(void* block);
void __real__ZdaPvSt11align_val_t(void* block, std::size_t alignment);

void* __wrap__Znam(std::size_t size) { return note_allocation(__real__Znam(size), size); }

void* __wrap__ZnamSt11align_val_t(std::size_t size, std::size_t alignment) {
  return note_allocation(__real__ZnamSt11align_val_t(size, alignment), size, alignment);
}

void __wrap__ZdaPv(void* block) {
  note_release(block);
  __real__ZdaPv(block);
}

void __wrap__ZdaPvSt11align_val_t(void* block, std::size_t alignment) {
  note_release(block);
  __real__ZdaPvSt11align_val_t(block, alignment);
}

void __wrap__ZdaPvm(void* block, std::size_t /*size*/) { __wrap__ZdaPv(block); }

void __wrap__ZdaPvmSt11align_val_t(void* block, std::size_t /*size*/, std::size_t alignment) {
  __wrap__ZdaPvSt11align_val_t(block, alignment);
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier)

}  // namespace vaquita::ogc
