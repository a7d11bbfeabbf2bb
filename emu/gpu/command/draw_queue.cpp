#include "gpu/command/draw_queue.hpp"

#include <fmt/format.h>

#include <utility>

#include "gpu/pixel/copy_job.hpp"

namespace vaquita::core {
namespace {

// What things cost, in the units of GpuOptions::work_limit.
constexpr u64 work_per_vertex = 64;
constexpr u64 work_per_flush = 2048;
/// Below this much work, waking other threads takes longer than it saves.
constexpr u64 least_shared_work = 20'000;

constexpr u32 most_queued_draws = 0xFFFF;

u32 thread_count(const GpuOptions& options) {
  if (options.threads > GpuOptions::max_threads)
    throw Error(fmt::format("at most {} threads can be used", GpuOptions::max_threads));
  return options.threads != 0
             ? options.threads
             : std::clamp(std::thread::hardware_concurrency(), 1U, GpuOptions::max_threads);
}

}  // namespace

DrawQueue::DrawQueue(ChipState& chip, Memory& memory, const ObserverList& observers,
                     const GpuOptions& options)
    : chip_(chip),
      memory_(memory),
      observers_(observers),
      kernels_(find_kernels(options.simd)),
      work_limit_(options.work_limit),
      workers_(thread_count(options)),
      compiler_(chip, memory, kernels_, workers_),
      geometry_(kernels_, workers_) {
  for (u32 worker = 0; worker < workers_.count(); ++worker)
    worker_states_.push_back(std::make_unique<Worker>(readings_));
}

DrawQueue::~DrawQueue() { workers_.wait(); }

void DrawQueue::restart() {
  compiler_.restart();
  begin_frame();
  if (metered()) readings_.last_writers.reset();
}

void DrawQueue::watch(const Watch& watch) {
  const bool was_metered = metered();
  const bool had_tallies = watch_.tallies;
  watch_ = watch;
  if (metered() && !was_metered) readings_.last_writers.reset();
  if (watch_.tallies && !had_tallies) readings_.tallies.reset();
  if (!watch_.tallies) readings_.tallies = {};
  compiler_.watch(watch);
  compiler_.release();
  geometry_.watch(watch);
}

/// The caller's bytes are gone by the time that the vertices are transformed.
VertexRun DrawQueue::keep_vertices(const command::Draw& draw) {
  const VertexLayout& layout = *draw.layout;
  u8* kept = compiler_.arena().allocate(draw.vertices.size());
  VertexRun piece{nullptr,    kept,           kept,
                  draw.count, draw.primitive, {static_cast<u16>(queued_draws_), 0}};
  std::ranges::copy(draw.vertices, kept);
  // An index of all ones has a byte of all ones in it, and few draws have even that.
  const AttributeLayout& position = layout[Attribute::position];
  u32 first = position.indexed() ? 0 : draw.count;
  while (first < draw.count && draw.vertex(first)[position.offset] != 0xFF) ++first;
  piece.count = first;
  for (u32 number = first; number < draw.count; ++number) {
    if (!layout.skips(draw.vertex(number)))
      std::copy_n(draw.vertex(number), layout.size, kept + piece.count++ * layout.size);
  }
  return piece;
}

void DrawQueue::find_overruns(const VertexRun& draw, const FetchState& fetch) {
  for (u32 number = 0; number < attribute_count; ++number) {
    const AttributeLayout& attribute = fetch.layout.attributes[number];
    if (!attribute.indexed()) continue;
    u32 highest = 0;
    for (u32 vertex = 0; vertex < draw.count; ++vertex) {
      highest = std::max(highest, attribute.index(draw.vertices + vertex * fetch.layout.size,
                                                  attribute.indices - 1));
    }
    const u32 size = highest * fetch.arrays[number].stride + attribute.data_size;
    if (size > fetch.arrays[number].room)
      overruns_.push_back({chip_.registers().get<cp::ArrayBase>(number).address, size});
  }
}

std::span<const MemoryRange> DrawQueue::draw(const command::Draw& draw) {
  if (geometry_.full() || queued_draws_ == most_queued_draws || compiler_.full()) finish();
  require_samples();
  overruns_.clear();
  if (queued_draws_ == 0) readings_.first_draw = chip_.draw_count;
  VertexRun piece = keep_vertices(draw);
  ++queued_draws_;
  if (watch_.activity) {
    activities_.emplace_back().draw = chip_.draw_count;
    activities_.back().vertices = piece.count;
  }
  ++chip_.draw_count;
  if (piece.count == 0) return {};

  // A draw that leans on what earlier ones leave behind has to wait for them.
  const FetchState& fetch = compiler_.fetch(draw);
  const bool frozen = chip_.registers().get<bp::GenMode>().z_freeze;
  if (geometry_.changes_stand_ins(fetch, compiler_.transform()) ||
      (frozen && geometry_.changes_depth_plane()))
    settle();

  piece.state = &compiler_.compile(draw, work_, overruns_);

  if (fetch.can_overrun) find_overruns(piece, fetch);
  work_ += work_per_vertex * piece.count;
  geometry_.add(piece);
  return overruns_;
}

void DrawQueue::require_samples() {
  if (chip_.efb.samples() == max_samples || !chip_.registers().get<bp::GenMode>().multisample)
    return;
  // The new samples start as copies of the first, with all that has been drawn so far.
  finish();
  chip_.efb.add_samples();
}

void DrawQueue::settle() {
  geometry_.settle(chip_);
  compiler_.history_changed();
}

void DrawQueue::stop_reading_memory() {
  if (geometry_.reads_memory()) settle();
}

void DrawQueue::finish() {
  if (queued_draws_ == 0 && !clear_) return;
  const Jobs jobs = geometry_.close(chip_);
  draw_tiles(overworked() ? Jobs{} : jobs);
  clear_.reset();
  work_ += work_per_flush + geometry_.work();
  report(jobs);
}

void DrawQueue::draw_tiles(Jobs jobs) {
  busy_tiles_.clear();
  for (u32 tile = 0; tile < screen_tile_count; ++tile) {
    const bool cleared = clear_ && !clear_->area.intersect(screen_tile_area(tile)).empty();
    if (cleared || std::ranges::any_of(
                       jobs, [tile](const auto& job) { return !job->bins.in_tile(tile).empty(); }))
      busy_tiles_.push_back(tile);
  }
  for (const auto& worker : worker_states_) {
    worker->scratch.drawn = chip_.bounding_box;
    worker->meter.begin_queue(metered() ? queued_draws_ : 0);
  }

  const u64 work =
      geometry_.work() + (clear_ ? clear_->area.width() * clear_->area.height() / 4 : 0);
  workers_.run(static_cast<u32>(busy_tiles_.size()), work > least_shared_work,
               [&](u32 index, u32 number) {
                 Worker& worker = *worker_states_[number];
                 TileJob job{chip_.efb, busy_tiles_[index], clear_ ? &*clear_ : nullptr,
                             jobs,      worker.scratch,     metered() ? &worker.meter : nullptr};
                 if (watch_.pixel && screen_tile_area(job.tile).contains(*watch_.pixel)) {
                   job.traced_pixel = watch_.pixel;
                   job.traces = &fragment_traces_;
                 }
                 kernels_.draw_tile(job);
               });

  BoundingBox& box = chip_.bounding_box;
  for (const auto& worker : worker_states_) {
    const BoundingBox drawn = worker->scratch.drawn;
    box = {std::min(box.left, drawn.left), std::max(box.right, drawn.right),
           std::min(box.top, drawn.top), std::max(box.bottom, drawn.bottom)};
  }
}

void DrawQueue::report(Jobs jobs) {
  std::vector<TriangleTrace> triangles;
  for (const auto& job : jobs) {
    std::ranges::move(job->traces, std::back_inserter(triangles));
    for (const GeometryCounts& counts : job->counts) counts.add_to(activities_[counts.draw]);
  }
  for (u32 tile = 0; tile < screen_tile_count && metered(); ++tile) {
    const Buffer<TextureTileUse>& uses = readings_.texture_tiles[tile];
    for (const TextureTileUse* run = uses.begin(); run != uses.end() && watch_.activity;) {
      const TextureTileUse* end = std::find_if(
          run, uses.end(), [run](const TextureTileUse& use) { return use.draw != run->draw; });
      std::vector<TextureTile>& tiles = activities_[run->draw].texture_tiles;
      tiles.resize(tiles.size() + (end - run));
      std::transform(run, end, tiles.end() - (end - run),
                     [](const TextureTileUse& use) { return use.tile; });
      run = end;
    }
    readings_.texture_tiles[tile].clear();
  }
  for (const auto& worker : worker_states_) {
    if (watch_.activity) worker->meter.add_to(activities_);
  }

  // An observer may read from the Gpu, so the queue is emptied before any is called.
  const std::vector<DrawActivity> activities = std::exchange(activities_, {});
  std::vector<FragmentTrace> fragments = std::exchange(fragment_traces_, {});
  queued_draws_ = 0;
  geometry_.clear();
  compiler_.release();
  for (TriangleTrace& trace : triangles) {
    trace.draw += readings_.first_draw;
    observers_.tell_if([](const Watch& wanted) { return wanted.triangles; }, &Observer::on_triangle,
                       trace);
  }
  for (FragmentTrace& trace : fragments) {
    trace.draw += readings_.first_draw;
    observers_.tell_if([this](const Watch& wanted) { return wanted.pixel == watch_.pixel; },
                       &Observer::on_fragment, trace);
  }
  for (const DrawActivity& activity : activities) {
    observers_.tell_if([](const Watch& wanted) { return wanted.activity; }, &Observer::on_activity,
                       activity);
  }
}

void DrawQueue::copy() {
  require_samples();
  CopyJob job(chip_.efb, chip_.registers());
  const CopyPlan& plan = job.plan;

  job.destination = memory_.edit(plan.address, plan.extent());
  if (plan.control.to_xfb) {
    std::shared_ptr<Image>& lines = chip_.display_lines;
    if (lines.use_count() > 1 || lines->width != plan.width || lines->height != plan.height)
      lines = std::make_shared<Image>(plan.width, plan.height);
    job.picture = lines->pixels.data();
  }
  const u64 work = std::max(plan.source.width() * plan.source.height(), plan.width * plan.height);
  work_ += 4 * work + work_per_flush;

  // Rows that overlap in memory have to be written in order.
  const u32 band = plan.control.to_xfb ? 16 : 2;
  workers_.run((plan.rows + band - 1) / band,
               work > least_shared_work && plan.stride >= plan.row_bytes, [&](u32 index, u32) {
                 kernels_.copy_rows(job, index * band, std::min(band, plan.rows - index * band));
               });
  compiler_.memory_may_have_changed();
}

VertexTrace DrawQueue::trace_vertex(const command::Draw& draw, u32 vertex) {
  if (vertex >= draw.count)
    throw Error(fmt::format("the draw has {} vertices, so none is number {}", draw.count, vertex));
  settle();
  const u8* bytes = compiler_.arena().copy(ByteSpan(draw.vertex(vertex), draw.layout->size)).data();
  return kernels_.trace_vertex(compiler_.compile_for_trace(draw), bytes);
}

}  // namespace vaquita::core
