#include "api/commands/heap.hpp"

#include <vaquita/gx/texture_layout.hpp>

#include "base/require.hpp"
#include "gx/lines.hpp"
#include "gx/tmem_layout.hpp"

namespace vaquita::api {

u32 Heap::place(const std::shared_ptr<const Block>& block) {
  if (const auto found = allocations_.find(block.get()); found != allocations_.end()) {
    Allocation& allocation = found->second;
    allocation.last_draw = draw_;
    if (allocation.version == block->version) return allocation.address;
    wait_for_gpu();
    release(allocation);
    allocations_.erase(found);
  }
  require(!block->data.empty(), "this texture was rendered in another stream, or before a rewind");
  const u32 address = allocate(block, block->data.size()).address;
  out_.write_memory(address, block->kind, block->data);
  return address;
}

u32 Heap::reserve(const std::shared_ptr<const Block>& block, u32 size) {
  return allocate(block, size).address;
}

Heap::Allocation& Heap::allocate(const std::shared_ptr<const Block>& block, std::size_t bytes) {
  const auto size = static_cast<u32>(round_up_to_lines(bytes));
  const auto first_fit = [&] {
    return std::find_if(gaps_.begin(), gaps_.end(),
                        [size](const auto& gap) { return gap.second - gap.first >= size; });
  };
  auto gap = first_fit();
  if (gap == gaps_.end()) {
    wait_for_gpu();
    // The coming draw's own blocks must stay, and so must EFB copies, which cannot be written
    // again.
    evict_if([this](const Allocation& allocation) {
      const std::shared_ptr<const Block> held = allocation.block.lock();
      return !held || (allocation.last_draw != draw_ && !held->data.empty());
    });
    gap = first_fit();
  }
  require(gap != gaps_.end(),
          "out of memory: one draw's data and the rendered textures must fit in {} MiB",
          (heap_end - heap_start) >> 20);
  const auto [address, end] = *gap;
  gaps_.erase(gap);
  if (address + size < end) gaps_.emplace(address + size, end);
  textures_stale_ = textures_stale_ || block->kind == UpdateKind::texture;
  arrays_stale_ = arrays_stale_ || block->kind == UpdateKind::vertex_array;
  return allocations_[block.get()] = {block, address, size, block->version, draw_};
}

void Heap::release(const Allocation& allocation) {
  u32 end = allocation.address + allocation.size;
  if (const auto after = gaps_.extract(end)) end = after.mapped();
  const auto next = gaps_.lower_bound(allocation.address);
  const bool joins = next != gaps_.begin() && std::prev(next)->second == allocation.address;
  gaps_[joins ? std::prev(next)->first : allocation.address] = end;
}

void Heap::evict_if(const std::function<bool(const Allocation&)>& unwanted) {
  std::erase_if(allocations_, [&](const auto& entry) {
    const bool goes = unwanted(entry.second);
    if (goes) release(entry.second);
    return goes;
  });
}

// A console program must wait like this before it overwrites memory that queued draws may read. The
// padding pushes the command out of the CPU's write buffer.
void Heap::wait_for_gpu() {
  if (!std::exchange(gpu_busy_, false)) return;
  out_.trigger(bp::DrawDone{bp::DrawDone::signal});
  out_.encoder().append(std::array<u8, line_size>{});
}

void Heap::flush_caches() {
  if (std::exchange(textures_stale_, false)) {
    for (const bp::TextureInvalidate bank : invalidate_both_banks) out_.trigger(bank);
  }
  if (std::exchange(arrays_stale_, false)) out_.encoder().invalidate_vertex_cache();
}

void Heap::end_draw() {
  ++draw_;
  gpu_busy_ = true;
}

void Heap::end_frame() {
  evict_if([](const Allocation& allocation) { return allocation.block.expired(); });
  gpu_busy_ = false;
}

}  // namespace vaquita::api
