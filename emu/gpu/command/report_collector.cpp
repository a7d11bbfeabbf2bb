#include "gpu/command/report_collector.hpp"

#include <iterator>
#include <utility>

namespace vaquita::core {

void DrawReports::deliver(const ObserverList& observers) const {
  for (const TriangleTrace& trace : triangles) {
    observers.tell_if([](const Watch& wanted) { return wanted.triangles; }, &Observer::on_triangle,
                      trace);
  }
  for (const FragmentTrace& trace : fragments) {
    observers.tell_if([this](const Watch& wanted) { return wanted.pixel == traced_pixel; },
                      &Observer::on_fragment, trace);
  }
  for (const DrawActivity& activity : activities) {
    observers.tell_if([](const Watch& wanted) { return wanted.activity; }, &Observer::on_activity,
                      activity);
  }
}

ReportCollector::ReportCollector(u32 workers) {
  for (u32 worker = 0; worker < workers; ++worker)
    counters_.push_back(std::make_unique<RasterCounters>(records_));
}

void ReportCollector::watch(const Watch& watch) {
  const Watch before = std::exchange(watch_, watch);
  if (!wants_counts(before)) forget_last_writers();
  if (watch.layers && !before.layers) records_.layers.reset();
  if (!watch.layers) records_.layers = {};
  if (watch.tallies && !before.tallies) records_.tallies.reset();
  if (!watch.tallies) records_.tallies = {};
  records_.counts_lookups = watch.activity;
  records_.lists_texture_tiles = watch.texture_tiles;
}

void ReportCollector::forget_last_writers() {
  if (wants_counts(watch_)) records_.last_writers.reset();
  if (!records_.layers.values.empty()) records_.layers.reset();
}

void ReportCollector::add_activity(u64 number, u32 vertices) {
  DrawActivity& activity = reports_.activities.emplace_back();
  activity.draw = number;
  activity.vertices = vertices;
}

void ReportCollector::begin_drawing() {
  for (const auto& counters : counters_)
    counters->begin_queue(wants_counts(watch_) ? draw_count_ : 0);
  first_parts_.assign(watch_.texture_tiles ? draw_count_ : 0, no_part);
  first_undelivered_ = 0;
  if (!watch_.texture_tiles) return;
  // An observer that threw has left its tiles behind.
  for (TextureTileList& list : records_.texture_tiles) list.drop_before(most_draws);
}

void ReportCollector::attach(TileJob& job, u32 worker) {
  if (wants_counts(watch_)) job.counters = counters_[worker].get();
  if (watch_.pixel && screen_tile_area(job.tile).contains(*watch_.pixel)) {
    job.traced_pixel = watch_.pixel;
    job.traces = &reports_.fragments;
  }
}

void ReportCollector::deliver_texture_tiles(const ObserverList& observers, u32 last_draw,
                                            u32 last_tile) {
  if (first_parts_.empty()) return;
  const auto end_draw = [&](u32 tile) { return last_draw + (tile <= last_tile ? 1 : 0); };
  chained_parts_.clear();
  for (u32 tile = screen_tile_count; tile-- > 0;) {
    const TextureTileList& list = records_.texture_tiles[tile];
    const TextureTile* tiles = list.tiles.begin();
    for (const TextureTileList::Part part : list.parts) {
      if (part.draw >= end_draw(tile)) break;
      const auto index = static_cast<u32>(chained_parts_.size());
      chained_parts_.push_back({{tiles, part.size}, std::exchange(first_parts_[part.draw], index)});
      tiles += part.size;
    }
  }
  for (u32 draw = std::exchange(first_undelivered_, last_draw); draw <= last_draw; ++draw) {
    for (u32 index = std::exchange(first_parts_[draw], no_part); index != no_part;
         index = chained_parts_[index].next) {
      observers.tell_if([](const Watch& wanted) { return wanted.texture_tiles; },
                        &Observer::on_texture_tiles, records_.first_draw + draw,
                        chained_parts_[index].tiles);
    }
  }
  for (u32 tile = 0; tile < screen_tile_count; ++tile)
    records_.texture_tiles[tile].drop_before(end_draw(tile));
}

DrawReports ReportCollector::collect(GeometryJobs jobs) {
  for (const auto& job : jobs) {
    std::ranges::move(job->traces, std::back_inserter(reports_.triangles));
    for (const GeometryCounts& counts : job->counts)
      counts.add_to(reports_.activities[counts.draw]);
  }
  if (watch_.activity) {
    for (const auto& counters : counters_) counters->add_to(reports_.activities);
  }

  // The stages number draws from the start of the queue.
  for (TriangleTrace& trace : reports_.triangles) trace.draw += records_.first_draw;
  for (FragmentTrace& trace : reports_.fragments) trace.draw += records_.first_draw;
  reports_.traced_pixel = watch_.pixel;
  draw_count_ = 0;
  return std::exchange(reports_, {});
}

}  // namespace vaquita::core
