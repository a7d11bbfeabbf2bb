#include "api/commands/heap.hpp"

#include <vaquita/gx/texture_layout.hpp>

#include "base/require.hpp"
#include "gx/invalidation.hpp"
#include "gx/lines.hpp"

namespace vaquita::api {

u32 Heap::place(const std::shared_ptr<const Block>& block) {
  if (const auto found = residents_.find(block.get()); found != residents_.end()) {
    Resident& resident = found->second;
    resident.last_draw = draw_;
    if (resident.version == block->version) return resident.address;
    wait_for_gpu();
    release(resident);
    residents_.erase(found);
  }
  require(!block->data.empty(), "this texture was rendered in another stream, or before a rewind");
  const u32 address = allocate(block, block->data.size()).address;
  out_.write_memory(address, block->kind, block->data);
  return address;
}

u32 Heap::reserve(const std::shared_ptr<const Block>& block, u32 size) {
  return allocate(block, size).address;
}

Heap::Resident& Heap::allocate(const std::shared_ptr<const Block>& block, std::size_t bytes) {
  const auto size = static_cast<u32>(round_up_to_lines(bytes));
  const auto first_fit = [&] {
    return std::find_if(gaps_.begin(), gaps_.end(),
                        [size](const auto& gap) { return gap.second - gap.first >= size; });
  };
  auto gap = first_fit();
  if (gap == gaps_.end()) {
    wait_for_gpu();
    evict_if([this](const Resident& resident) {
      const std::shared_ptr<const Block> held = resident.block.lock();
      return !held || (resident.last_draw != draw_ && !held->data.empty());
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
  return residents_[block.get()] = {block, address, size, block->version, draw_};
}

void Heap::release(const Resident& resident) {
  u32 end = resident.address + resident.size;
  if (const auto after = gaps_.extract(end)) end = after.mapped();
  const auto next = gaps_.lower_bound(resident.address);
  const bool joins = next != gaps_.begin() && std::prev(next)->second == resident.address;
  gaps_[joins ? std::prev(next)->first : resident.address] = end;
}

void Heap::evict_if(const std::function<bool(const Resident&)>& unwanted) {
  std::erase_if(residents_, [&](const auto& entry) {
    const bool goes = unwanted(entry.second);
    if (goes) release(entry.second);
    return goes;
  });
}

// What a console program does before it overwrites memory that queued draws may read. The padding
// pushes the command out of the CPU's write buffer.
void Heap::wait_for_gpu() {
  if (!std::exchange(gpu_busy_, false)) return;
  out_.trigger(bp::DrawDone{2});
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
  evict_if([](const Resident& resident) { return resident.block.expired(); });
  gpu_busy_ = false;
}

}  // namespace vaquita::api
