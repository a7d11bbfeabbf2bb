#include "gpu/timing/pipeline.hpp"

namespace vaquita::timing {
namespace {

constexpr std::size_t unit_count = PerUnit<double>::size;

}  // namespace

inline double Pipeline::Queue::pass(double items, double start, double end, double ready) {
  passages_.push_back(items, start, end);
  held_ += items;
  while (held_ - passages_.front().items >= capacity_) {
    held_ -= passages_.front().items;
    passages_.pop_front();
  }
  const Passage& oldest = passages_.front();
  if (held_ < capacity_ || oldest.end <= ready) return ready;
  return std::max(ready,
                  oldest.start + (oldest.end - oldest.start) * (held_ - capacity_) / oldest.items);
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

Schedule Pipeline::run(const Job& job) {
  const auto fence = job.fence ? static_cast<std::size_t>(*job.fence) : unit_count;
  const auto& busy = job.busy.values;
  std::array<double, unit_count + 1> items;
  std::ranges::transform(job.items.values, items.begin(), real);
  items.back() = 0;
  Schedule schedule;
  auto& start = schedule.start.values;
  auto& end = schedule.end.values;

  // A unit starts once it is free and the first item has come through the unit before it.
  if (job.fence) free_.values[fence] = std::max(free_.values[fence], free_.values.back());
  std::array<double, unit_count> item_time;
  for (std::size_t unit = 0; unit < unit_count; ++unit)
    item_time[unit] = busy[unit].all / std::max(std::max(items[unit], items[unit + 1]), 1.0);
  double arrival = 0;
  for (std::size_t unit = 0; unit < unit_count; ++unit) {
    start[unit] = std::max(arrival, free_.values[unit]);
    arrival = start[unit] + item_time[unit];
  }

  // A unit stalls whenever the queues after it are full. Those take a share of the job, and the
  // rest can leave this unit only once a later one has started to make room.
  const auto end_after_stalls = [&](std::size_t unit) {
    double earliest = start[unit] + busy[unit].all;
    double share_left = 1;
    for (std::size_t later = unit + 1; later < unit_count; ++later) {
      const double room = queues_.values[later].capacity();
      if (room >= items[later] * share_left) break;
      share_left -= room / items[later];
      earliest = std::max(earliest, start[later] + busy[unit].all * share_left);
    }
    return earliest;
  };
  // It ends once its work is done, and the last item has come through.
  double last_arrival = 0;
  for (std::size_t unit = 0; unit < unit_count; ++unit) {
    end[unit] = std::max(end_after_stalls(unit), last_arrival + item_time[unit]);
    last_arrival = end[unit];
  }
  // It is free once that item has found room in the next queue.
  for (std::size_t unit = unit_count - 1; unit > 0; --unit) {
    if (items[unit] == 0) continue;
    end[unit - 1] = queues_.values[unit].pass(items[unit], start[unit], end[unit], end[unit - 1]);
  }
  free_ = schedule.end;
  std::fill(free_.values.begin() + fence, free_.values.end(), end.back());
  return schedule;
}

}  // namespace vaquita::timing
