#include <vaquita/gx/commands.hpp>

#include "base/range_map.hpp"
#include "stream/update_schedule.hpp"

namespace vaquita {
namespace {

/// Draws that Dolphin would have queued together: no BP write between them changes anything.
struct DrawRun {
  std::size_t first_draw = 0;
  std::size_t end = SIZE_MAX;  ///< Just past the write that ends the run.
};

std::vector<DrawRun> find_draw_runs(ByteSpan commands, const Registers& registers) {
  std::vector<DrawRun> runs;
  Decoder(registers).scan(commands, [&](const Command& command, std::size_t offset, bool changed) {
    const bool open = !runs.empty() && runs.back().end == SIZE_MAX;
    if (command.as<command::Draw>() != nullptr && !open) runs.push_back({offset});
    const auto* load = command.as<command::LoadBp>();
    if (open && load != nullptr && (changed || bp_write_acts(load->address)))
      runs.back().end = offset + command.bytes.size();
  });
  return runs;
}

}  // namespace

std::vector<MemoryUpdate> schedule_updates(const Frame& frame, const Registers& registers) {
  std::vector<MemoryUpdate> updates = frame.updates;
  const auto by_position = [](const MemoryUpdate& a, const MemoryUpdate& b) {
    return a.position < b.position;
  };
  std::ranges::stable_sort(updates, by_position);
  const auto may_be_late = [](const MemoryUpdate& update) {
    return update.kind == UpdateKind::texture && update.position > 0;
  };
  const auto last_late = std::find_if(updates.rbegin(), updates.rend(), may_be_late);
  if (last_late == updates.rend()) return updates;

  const auto runs = find_draw_runs(frame.commands.span().first(std::min<std::size_t>(
                                       last_late->position, frame.commands.size())),
                                   registers);
  RangeMap<u32> written_at;
  for (MemoryUpdate& update : updates) {
    const auto after = std::ranges::partition_point(
        runs, [&](const DrawRun& run) { return run.first_draw < update.position; });
    const u64 end = update.address + update.data.size();
    if (may_be_late(update) && after != runs.begin() && update.position < after[-1].end) {
      update.position = static_cast<u32>(after[-1].first_draw);
      // It must not overtake an earlier update to the same bytes.
      written_at.visit(update.address, end, [&](u64, u64, u32 position) {
        update.position = std::max(update.position, position);
      });
    }
    written_at.assign(update.address, end, update.position);
  }
  std::ranges::stable_sort(updates, by_position);
  return updates;
}

}  // namespace vaquita
