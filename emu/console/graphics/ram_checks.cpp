#include "console/graphics/ram_checks.hpp"

namespace vaquita::console {
namespace {

constexpr std::size_t most_inputs_in_flight = 1 << 16;

}  // namespace

/// Whether the input has a line with one of these marks that differs from what the GPU last got. A
/// line that it shares with other variables may have changed because of those, and is passed over.
bool RamChecks::has_new_line(const RamInput& input, u8 any_of_marks) {
  const std::size_t start = ram_.index_of(input.address, input.size);
  const std::size_t end_line = (start + input.size) / Ram::line_size;
  for (std::size_t line = (start + Ram::line_size - 1) / Ram::line_size; line < end_line; ++line) {
    if (ram_.page_marks()[line / Ram::lines_per_page] == 0) {
      line += Ram::lines_per_page - 1 - line % Ram::lines_per_page;
      continue;
    }
    const u8 mark = ram_.line_marks()[line];
    if ((mark & Ram::changed) == 0 || (mark & any_of_marks) == 0) continue;
    const auto address = static_cast<u32>(input.address + line * Ram::line_size - start);
    if (!std::ranges::equal(ram_.view(address, Ram::line_size),
                            gpu_memory_.from(address).first(Ram::line_size)))
      return true;
  }
  return false;
}

bool RamChecks::has_unflushed_line(u32 address, u32 size) {
  const std::size_t start = ram_.index_of(address, size);
  if (start == Ram::outside) return false;
  return std::ranges::any_of(
      std::span(ram_.line_marks() + start / Ram::line_size, size / Ram::line_size),
      [](u8 mark) { return (mark & Ram::unflushed) != 0; });
}

void RamChecks::check_room(const hazards::BufferAccess& access) const {
  if (const std::optional<hazards::HeapBlock> block = heap.find(access.address))
    rules.check_room(access, block->room_from(access.address));
}

void RamChecks::check_unchanged(const RamInput& input) {
  if (has_new_line(input, Ram::changed)) rules.report_early_change(input.access());
}

void RamChecks::check_input(const RamInput& input) {
  if (!is_on() || input.size == 0) return;
  check_room(input.access());
  if (has_new_line(input, Ram::changed)) {
    if (const auto earlier = in_flight_.find(input.address); earlier != in_flight_.end())
      check_unchanged(earlier->second);
    if (has_new_line(input, Ram::unflushed | Ram::discarded))
      rules.report_unflushed(input.access());
  }
  if (in_flight_.size() < most_inputs_in_flight) in_flight_.try_emplace(input.address, input);
}

void RamChecks::check_copy(const CopyPlan& copy, u64 offset) {
  if (!is_on()) return;
  const u32 address = gpu_memory_.physical(copy.address);
  const hazards::BufferAccess access{
      copy.control.to_xfb ? hazards::BufferUse::framebuffer : hazards::BufferUse::texture_copy,
      address, copy.extent(), offset};
  check_room(access);
  if (copy.control.to_xfb) return;
  for (u32 row = 0; row < copy.rows; ++row) {
    if (!has_unflushed_line(address + row * copy.stride, copy.row_bytes)) continue;
    rules.report_write_over_cached_data(access);
    break;
  }
  note_dropped_lines();
  rules.note_texture_copy(access, copy);
  watch_copy_results();
}

void RamChecks::check_argument(const hazards::BufferAccess& buffer) {
  if (!is_on()) return;
  rules.check_alignment(buffer);
  check_room(buffer);
  if (buffer.use == hazards::BufferUse::recorded_list && buffer.address % Ram::line_size == 0 &&
      has_unflushed_line(static_cast<u32>(buffer.address), static_cast<u32>(buffer.size)))
    rules.report_write_over_cached_data(buffer);
}

u8& RamChecks::mark_at(u32 address) {
  return ram_.line_marks()[ram_.index_of(address, 1) / Ram::line_size];
}

void RamChecks::note_load(u32 address, bool through_cache) {
  const auto is_read = [&](const hazards::SharedMemoryRules::CopyResult& result) {
    return result.watched && result.copy.overlaps(address, 1);
  };
  if (std::ranges::none_of(rules.copy_results(), is_read)) return;
  note_dropped_lines();
  rules.note_cpu_access(address, through_cache);
  if (!through_cache || (mark_at(address) & Ram::loaded) != 0) return;
  mark_at(address) |= Ram::loaded;
  // One line for each result is enough to see whether the program drops the buffer from the cache.
  if (loaded_.size() == hazards::SharedMemoryRules::most_copy_results) {
    rules.note_cache_dropped(loaded_.front(), 1);
    mark_at(loaded_.front()) &= static_cast<u8>(~Ram::loaded);
    loaded_.erase(loaded_.begin());
  }
  loaded_.push_back(address);
}

void RamChecks::note_dropped_lines() {
  std::erase_if(loaded_, [&](u32 address) {
    if ((mark_at(address) & Ram::loaded) != 0) return false;
    rules.note_cache_dropped(address, 1);
    return true;
  });
}

void RamChecks::watch_copy_results() const {
  u32 lowest = UINT32_MAX;
  for (const auto& result : rules.copy_results()) {
    if (result.watched) lowest = std::min(lowest, static_cast<u32>(result.copy.address));
  }
  watch_loads_from(lowest);
}

void RamChecks::note_gpu_finished() {
  rules.note_signal();
  rules.note_signal_awaited();
  watch_copy_results();

  // In the order of the stream, so that findings do not depend on a hash table's.
  std::vector<RamInput> inputs;
  for (const auto& [address, input] : std::exchange(in_flight_, {})) inputs.push_back(input);
  std::ranges::sort(inputs, {},
                    [](const RamInput& input) { return std::pair(input.offset, input.address); });
  for (const RamInput& input : inputs) check_unchanged(input);
}

}  // namespace vaquita::console
