#include "gpu/command/draw_queue.hpp"

#include <fmt/format.h>

#include <utility>

#include "gpu/pixel/copy_job.hpp"

namespace vaquita::core {
namespace {

/// Below this much work, waking other threads takes longer than it saves.
constexpr u64 least_shared_work = 20'000;

Rect enclose(Rect area, Rect more) {
  if (area.empty()) return more;
  return {std::min(area.left, more.left), std::min(area.top, more.top),
          std::max(area.right, more.right), std::max(area.bottom, more.bottom)};
}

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
      work_(options.work_limit),
      workers_(thread_count(options)),
      textures_({chip.registers(), chip.tmem, chip.bindings}, memory, kernels_, workers_,
                options.work_limit),
      compiler_(chip, memory, textures_),
      geometry_(kernels_, workers_, options.work_limit),
      reports_(workers_.count()) {
  for (u32 worker = 0; worker < workers_.count(); ++worker)
    scratch_.push_back(std::make_unique<TileScratch>());
}

// Geometry jobs may still be running, and they use members that are destroyed before the workers
// are.
DrawQueue::~DrawQueue() { workers_.wait(); }

void DrawQueue::restart() {
  compiler_.release();
  textures_.restart();
  begin_frame();
  reports_.forget_last_writers();
}

void DrawQueue::watch(const Watch& watch) {
  reports_.watch(watch);
  compiler_.watch(watch);
  compiler_.release();
  geometry_.watch(watch);
}

void DrawQueue::count_pixels() {
  finish_transforms();
  work_.checkpoint(geometry_.work());
}

void DrawQueue::begin_frame() {
  work_.begin_frame();
  textures_.begin_frame();
}

/// Copies a draw's vertices, since the caller's bytes are gone by the time that they are
/// transformed. Those whose position index is all ones are skipped, and the rest close up.
VertexRun DrawQueue::keep_vertices(const command::Draw& draw) {
  const VertexLayout& layout = *draw.layout;
  u8* kept = compiler_.arena().allocate(draw.vertices.size());
  VertexRun run{.vertices = kept,
                .hub = kept,
                .count = draw.count,
                .primitive = draw.primitive,
                .origin = {static_cast<u16>(reports_.draw_count()), 0}};
  std::ranges::copy(draw.vertices, kept);
  // The quick test of one byte passes over most draws whole.
  const AttributeLayout& position = layout[Attribute::position];
  u32 first = position.indexed() ? 0 : draw.count;
  while (first < draw.count && draw.vertex(first)[position.offset] != 0xFF) ++first;
  run.count = first;
  for (u32 number = first; number < draw.count; ++number) {
    if (!layout.skips(draw.vertex(number)))
      std::copy_n(draw.vertex(number), layout.size, kept + run.count++ * layout.size);
  }
  return run;
}

/// Notes the vertex arrays that the draw reads past the end of memory.
void DrawQueue::check_arrays(const VertexRun& draw, const FetchState& fetch) {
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
      outside_memory_.push_back({chip_.registers().get<cp::ArrayBase>(number).address, size});
  }
}

std::span<const MemoryRange> DrawQueue::draw(const command::Draw& draw) {
  if (geometry_.full() || reports_.full() || compiler_.full()) finish();
  require_samples();
  outside_memory_.clear();
  VertexRun run = keep_vertices(draw);
  reports_.add_draw(chip_.draw_count++, run.count);
  if (run.count == 0) return {};

  // A draw that uses what earlier ones leave behind has to wait for them.
  const FetchState& fetch = compiler_.fetch(draw);
  const bool frozen = chip_.registers().get<bp::GenMode>().z_freeze;
  if (geometry_.changes_remembered(fetch, compiler_.transform()) ||
      (frozen && geometry_.changes_depth_plane()))
    finish_transforms();

  BindingReport binding{.outside_memory = outside_memory_};
  run.state = &compiler_.compile(draw, binding);
  if (fetch.can_overrun) check_arrays(run, fetch);
  geometry_.add(run);

  work_.add(binding.work);
  work_.add_vertices(run.count);
  if (work_.checkpoint_due()) count_pixels();
  return outside_memory_;
}

void DrawQueue::require_samples() {
  if (chip_.efb.samples() == max_samples || !chip_.registers().get<bp::GenMode>().multisample)
    return;
  // The new samples start as copies of the first, with all that has been drawn so far.
  finish();
  chip_.efb.add_samples();
}

void DrawQueue::finish_transforms() {
  geometry_.finish_transforms(chip_);
  compiler_.history_changed();
}

void DrawQueue::stop_reading_memory() {
  if (geometry_.reads_memory()) finish_transforms();
}

void DrawQueue::finish() {
  if (reports_.draw_count() == 0 && !clear_) return;
  const GeometryJobs jobs = geometry_.close(chip_);
  const bool within_limit = work_.add_drawn_pixels(geometry_.work());
  draw_tiles(within_limit ? jobs : GeometryJobs{});
  for (const auto& job : jobs) {
    if (job->edges.empty()) continue;
    observers_.tell_if([](const Watch& wanted) { return wanted.edges; }, &Observer::on_edges,
                       std::span<const OutlineEdge>(job->edges));
  }
  const DrawReports reports = reports_.collect(jobs);

  // An observer may read from the Gpu, so the queue is emptied before any is called.
  clear_.reset();
  geometry_.clear();
  compiler_.release();
  reports.deliver(observers_);
}

void DrawQueue::draw_tiles(GeometryJobs jobs) {
  busy_tiles_.clear();
  for (u32 tile = 0; tile < screen_tile_count; ++tile) {
    const bool cleared = clear_ && !clear_->area.intersect(screen_tile_area(tile)).empty();
    const auto has_triangles = [tile](const auto& job) { return !job->bins.in_tile(tile).empty(); };
    if (!cleared && std::ranges::none_of(jobs, has_triangles)) continue;
    busy_tiles_.push_back({tile});
    drawn_area_ = enclose(drawn_area_, screen_tile_area(tile));
  }
  for (const auto& scratch : scratch_) scratch->drawn = chip_.bounding_box;
  reports_.begin_drawing();

  advance_tiles(jobs);
  while (!busy_tiles_.empty()) {
    // Taking all that comes before the earliest pause empties the list of that tile, at least.
    const TileProgress earliest = std::ranges::min(busy_tiles_, {}, &TileProgress::next_draw);
    reports_.deliver_texture_tiles(observers_, earliest.next_draw, earliest.tile);
    advance_tiles(jobs);
  }
  reports_.deliver_texture_tiles(observers_, reports_.draw_count() - 1, screen_tile_count - 1);

  BoundingBox& box = chip_.bounding_box;
  for (const auto& scratch : scratch_) {
    const BoundingBox drawn = scratch->drawn;
    box = {std::min(box.left, drawn.left), std::max(box.right, drawn.right),
           std::min(box.top, drawn.top), std::max(box.bottom, drawn.bottom)};
  }
}

/// Draws each busy tile as far as it can go, and keeps those that have paused.
void DrawQueue::advance_tiles(GeometryJobs jobs) {
  // Clearing a pixel takes about a quarter of a unit of work.
  const u64 work =
      geometry_.work() + (clear_ ? clear_->area.width() * clear_->area.height() / 4 : 0);
  const auto advance = [&](u32 index, u32 worker) {
    TileProgress& progress = busy_tiles_[index];
    if (progress.paused && records().texture_tiles[progress.tile].is_full()) return;
    const Clear* clear = clear_ && !progress.paused ? &*clear_ : nullptr;
    TileJob job{chip_.efb, progress.tile, clear, jobs, *scratch_[worker], progress};
    reports_.attach(job, worker);
    kernels_.draw_tile(job);
  };
  workers_.run(static_cast<u32>(busy_tiles_.size()), work > least_shared_work, advance);
  std::erase_if(busy_tiles_, [](const TileProgress& progress) { return !progress.paused; });
}

Rect DrawQueue::take_drawn_area() { return std::exchange(drawn_area_, {}).intersect(efb_area); }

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
  work_.add(WorkCount::per_copied_pixel * work);

  // A thread takes 16 lines, or two rows of texture tiles, at a time. Rows that overlap in memory
  // have to be written in order, by one thread.
  const u32 band = plan.control.to_xfb ? 16 : 2;
  workers_.run((plan.rows + band - 1) / band,
               work > least_shared_work && plan.stride >= plan.row_bytes, [&](u32 index, u32) {
                 kernels_.copy_rows(job, index * band, std::min(band, plan.rows - index * band));
               });
  textures_.memory_may_have_changed();
}

std::vector<VertexTrace> DrawQueue::trace_vertices(const command::Draw& draw, u32 first,
                                                   u32 count) {
  finish_transforms();
  const std::size_t size = draw.layout->size;
  const u8* bytes =
      compiler_.arena().copy(draw.vertices.subspan(first * size, count * size)).data();
  return kernels_.trace_vertices(compiler_.compile_for_trace(draw), bytes, count);
}

}  // namespace vaquita::core
