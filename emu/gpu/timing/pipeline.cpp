#include "gpu/timing/pipeline.hpp"

namespace vaquita::timing {
namespace {

constexpr std::size_t unit_count = PerUnit<double>::size;

}  // namespace

double Pipeline::Queue::pass(double items, double start, double end) {
  passages_.push_back({items, start, end});
  held_ += items;
  while (held_ - passages_.front().items >= capacity_) {
    held_ -= passages_.front().items;
    passages_.pop_front();
  }
  if (held_ < capacity_) return 0;
  const Passage& oldest = passages_.front();
  return oldest.start + (oldest.end - oldest.start) * (held_ - capacity_) / oldest.items;
}

Pipeline::Pipeline(const TimingConstants& constants) {
  for (const Unit unit : PerUnit<Queue>::keys) {
    const TimingConstant& capacity = unit <= Unit::command        ? constants.command_queue
                                     : unit == Unit::vertex_cache ? constants.attribute_queue
                                     : unit == Unit::transform    ? constants.vertex_queue
                                     : unit <= Unit::raster       ? constants.triangle_queue
                                                                  : constants.quad_queue;
    queues_[unit] = Queue(capacity.value);
  }
}

double Pipeline::end_after_stalls(const Job& job, const Schedule& schedule,
                                  std::size_t unit) const {
  const double busy = job.busy.values[unit].all;
  double end = schedule.start.values[unit] + busy;
  double share_left = 1;
  // The queues in between take a share of the job. The rest can leave this unit only once a later
  // unit has started to make room.
  for (std::size_t later = unit + 1; later < unit_count; ++later) {
    const auto items = static_cast<double>(job.items.values[later]);
    const double room = queues_.values[later].capacity();
    if (room >= items * share_left) break;
    share_left -= room / items;
    end = std::max(end, schedule.start.values[later] + busy * share_left);
  }
  return end;
}

Schedule Pipeline::run(const Job& job) {
  const auto fence = job.fence ? static_cast<std::size_t>(*job.fence) : unit_count;
  const auto& items = job.items.values;
  Schedule schedule;
  auto& start = schedule.start.values;
  auto& end = schedule.end.values;

  // A unit starts once it is free and the first item has come through the unit before it.
  std::array<double, unit_count> item_time{};
  double arrival = 0;
  for (std::size_t unit = 0; unit < unit_count; ++unit) {
    const u64 finest = std::max({u64{1}, items[unit], items[std::min(unit + 1, unit_count - 1)]});
    item_time[unit] = job.busy.values[unit].all / static_cast<double>(finest);
    start[unit] = std::max(arrival, unit == fence ? free_.values.back() : 0.0);
    start[unit] = std::max(start[unit], free_.values[unit]);
    arrival = start[unit] + item_time[unit];
  }
  // It ends once its work is done, and the last item has come through.
  double last_arrival = 0;
  for (std::size_t unit = 0; unit < unit_count; ++unit) {
    end[unit] = std::max(end_after_stalls(job, schedule, unit), last_arrival + item_time[unit]);
    last_arrival = end[unit];
  }
  // It is free once that item has found room in the next queue.
  for (std::size_t unit = unit_count - 1; unit > 0; --unit) {
    if (items[unit] == 0) continue;
    const double room_at =
        queues_.values[unit].pass(static_cast<double>(items[unit]), start[unit], end[unit]);
    end[unit - 1] = std::max(end[unit - 1], room_at);
  }
  free_ = schedule.end;
  std::fill(free_.values.begin() + fence, free_.values.end(), end.back());
  return schedule;
}

}  // namespace vaquita::timing
