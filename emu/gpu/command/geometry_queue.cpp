#include "gpu/command/geometry_queue.hpp"

#include <utility>

namespace vaquita::core {
namespace {

u32 colors_sent(const FetchState& fetch) {
  return (color_attribute(fetch.layout, 0) ? 1 : 0) | (color_attribute(fetch.layout, 1) ? 2 : 0);
}

}  // namespace

GeometryQueue::GeometryQueue(const Kernels& kernels, Workers& workers, u64 work_limit)
    : kernels_(kernels),
      workers_(workers),
      scratch_(workers.count()),
      task_([this](u32 index, u32 worker) { run_closed_job(*jobs_[index], worker); }),
      work_limit_(work_limit) {}

void GeometryQueue::run_closed_job(GeometryJob& job, u32 worker) {
  kernels_.run_geometry(job, scratch_[worker]);
  // A queue that is past the limit is never drawn, and its huge triangles would fill every bin.
  if ((work_of_closed_jobs_ += job.work) > work_limit_) job.bins = {};
  job.bins.sort();
}

GeometryJob& GeometryQueue::open_job() {
  std::unique_ptr<GeometryJob>& job = jobs_[closed_];
  if (!std::exchange(is_open_, true)) {
    if (!job) job = std::make_unique<GeometryJob>();
    job->reset(watch_.activity, watch_.triangles, watch_.edges);
    job->traced_pixel = watch_.pixel;
    // The next job is in the cache of whichever core ran it last, so this core asks for it early.
    if (const GeometryJob* next = jobs_[closed_ + 1].get())
      prefetch<Intent::write>(next, 0, sizeof(GeometryJob));
  }
  return *job;
}

void GeometryQueue::add(const VertexRun& draw) {
  const DrawState& state = *draw.state;
  if (pending_draws_.empty() || pending_draws_.back().state->fetch != state.fetch) {
    reads_memory_ |= state.fetch->reads_memory;
    changes_normals_ |= normal_count(state.fetch->layout) > 0;
    changed_colors_ |= colors_sent(*state.fetch);
  }
  pending_draws_.push_back(draw);
  changes_depth_plane_ |= !state.setup->frozen_depth;
  // A vertex makes at most one triangle, or two as part of a line or a point.
  estimated_bytes_ += draw.count * (face_size(draw.primitive) == 3 ? 1 : 2) *
                      Bins::size_with(state.transform->varyings.count());

  split_draw(draw, [this](const VertexRun& run) {
    GeometryJob& job = open_job();
    // Another core has read this memory since it was last filled, and it takes time to get back.
    prefetch<Intent::write>(job.waiting.end(), 8 * cache_line_size, sizeof run);
    job.waiting.push_back(run);
    job.vertex_count += run.count;
    if (job.vertex_count >= job_vertices) {
      is_open_ = false;
      workers_.offer(task_, closed_++, 1);
    }
  });
}

bool GeometryQueue::changes_remembered(const FetchState& fetch,
                                       const TransformState& transform) const {
  return (changes_normals_ && transform.normals_read > normal_count(fetch.layout)) ||
         (changed_colors_ & transform.colors_read & ~colors_sent(fetch)) != 0;
}

VertexInputs GeometryQueue::vertex_of(const VertexRun& draw, u32 number) const {
  const FetchState& fetch = *draw.state->fetch;
  return kernels_.fetch_vertex(fetch, draw.vertices + number * fetch.layout.size);
}

void GeometryQueue::remember_normals(VertexHistory& history) const {
  if (!changes_normals_) return;
  // A later vertex with one normal leaves the binormal and tangent of an earlier one in place.
  for (const u32 normals : {3U, 1U}) {
    const auto sends = [normals](const VertexRun& draw) {
      return normal_count(draw.state->fetch->layout) >= normals;
    };
    const auto last = std::find_if(pending_draws_.rbegin(), pending_draws_.rend(), sends);
    if (last != pending_draws_.rend())
      history.remember_normals(vertex_of(*last, last->count - 1), normals);
  }
}

void GeometryQueue::remember_colors(VertexHistory& history) const {
  for (u32 input = 0; input < 2; ++input) {
    if ((changed_colors_ >> input & 1) == 0) continue;
    std::array<Argb, VertexHistory::color_depth> latest_first{};
    u32 found = 0;
    for (auto draw = pending_draws_.rbegin();
         draw != pending_draws_.rend() && found < latest_first.size(); ++draw) {
      if (!color_attribute(draw->state->fetch->layout, input)) continue;
      for (u32 number = draw->count; number-- > 0 && found < latest_first.size();)
        latest_first[found++] = vertex_of(*draw, number).colors[input];
    }
    while (found > 0) history.remember_color(input, latest_first[--found]);
  }
}

void GeometryQueue::finish_transforms(ChipState& chip) {
  if (pending_draws_.empty()) return;
  // The open job stays open, so that how the stream was split leaves no mark on the jobs.
  if (is_open_) kernels_.run_geometry(*jobs_[closed_], scratch_[0]);
  remember_normals(chip.history);
  remember_colors(chip.history);
  workers_.join();
  for (u32 index = finished_; index < closed_ + (is_open_ ? 1 : 0); ++index) {
    chip.depth_plane = jobs_[index]->last_plane.value_or(chip.depth_plane);
    work_ += std::exchange(jobs_[index]->work, 0);
  }
  finished_ = closed_;
  pending_draws_.clear();
  reads_memory_ = changes_depth_plane_ = changes_normals_ = false;
  changed_colors_ = 0;
}

GeometryJobs GeometryQueue::close(ChipState& chip) {
  finish_transforms(chip);
  if (std::exchange(is_open_, false)) jobs_[closed_++]->bins.sort();
  return std::span(jobs_).first(closed_);
}

void GeometryQueue::clear() {
  closed_ = finished_ = 0;
  estimated_bytes_ = 0;
  work_ = 0;
  work_of_closed_jobs_ = 0;
}

}  // namespace vaquita::core
