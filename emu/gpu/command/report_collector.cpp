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
}

void ReportCollector::attach(TileJob& job, u32 worker) {
  if (wants_counts(watch_)) job.counters = counters_[worker].get();
  if (watch_.pixel && screen_tile_area(job.tile).contains(*watch_.pixel)) {
    job.traced_pixel = watch_.pixel;
    job.traces = &reports_.fragments;
  }
}

/// Each screen tile's list is in the order of the draws, and is dealt out to them a run at a time.
void ReportCollector::collect_texture_tiles() {
  for (const Buffer<TextureTileUse>& uses : records_.texture_tiles) {
    for (const TextureTileUse* run = uses.begin(); run != uses.end();) {
      const TextureTileUse* end = std::find_if(
          run, uses.end(), [run](const TextureTileUse& use) { return use.draw != run->draw; });
      std::vector<TextureTile>& tiles = reports_.activities[run->draw].texture_tiles;
      tiles.resize(tiles.size() + (end - run));
      std::transform(run, end, tiles.end() - (end - run),
                     [](const TextureTileUse& use) { return use.tile; });
      run = end;
    }
  }
}

DrawReports ReportCollector::collect(GeometryJobs jobs) {
  for (const auto& job : jobs) {
    std::ranges::move(job->traces, std::back_inserter(reports_.triangles));
    for (const GeometryCounts& counts : job->counts)
      counts.add_to(reports_.activities[counts.draw]);
  }
  if (watch_.activity) {
    collect_texture_tiles();
    for (const auto& counters : counters_) counters->add_to(reports_.activities);
  }
  for (Buffer<TextureTileUse>& uses : records_.texture_tiles) uses.clear();

  // The stages number draws from the start of the queue.
  for (TriangleTrace& trace : reports_.triangles) trace.draw += records_.first_draw;
  for (FragmentTrace& trace : reports_.fragments) trace.draw += records_.first_draw;
  reports_.traced_pixel = watch_.pixel;
  draw_count_ = 0;
  return std::exchange(reports_, {});
}

}  // namespace vaquita::core
