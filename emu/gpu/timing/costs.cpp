#include "gpu/timing/costs.hpp"

#include "gx/sampled_maps.hpp"
#include "gx/vertex_inputs.hpp"

namespace vaquita::timing {
namespace {

/// A copy pays TimingConstants::copy_tile for each square of this many pixels a side.
constexpr int copy_square_side = 32;

Clocks clocks(const TimingConstant& constant) {
  return {constant.value, constant.standing == Standing::guessed ? 0 : constant.value};
}

/// For a known rate whose count is a guess, or a known count whose rate is one.
Clocks guessed(Clocks time) { return {time.all, 0}; }

u64 lines_in(u64 bytes) { return (bytes + line_size - 1) / line_size; }

}  // namespace

DrawSetup::DrawSetup(const TimingConstants& constants, const Registers& registers)
    : channels(std::min(registers.get<xf::ChannelCount>().count, 2U)),
      texgens(generated_coords(registers)),
      tev_stages(registers.get<bp::GenMode>().last_stage + 1),
      early_z(registers.get<bp::PixelControl>().early_z),
      antialiased(registers.get<bp::GenMode>().multisample),
      writes_color(registers.get<bp::BlendMode>().color_write),
      transform(clocks(constants.vertex)),
      lighting(clocks(constants.channel) * channels) {
  for (u32 coord = 0; coord < texgens; ++coord) {
    const auto texgen = registers.get<xf::TexGen>(coord);
    if (texgen.type == TexGenType::emboss) {
      lighting += clocks(constants.emboss);
    } else {
      transform += clocks(constants.texgen_row) * (texgen.output == TexGenOutput::stq ? 3 : 2);
    }
  }

  const auto lit_by = [&](u32 number) {
    return number % 2 < channels ? active_lights(registers.get<xf::ChannelControl>(number)) : 0;
  };
  lights = std::popcount(lit_by(0) | lit_by(2)) + std::popcount(lit_by(1) | lit_by(3));
  if (lights == 0) return;
  // The measurements are of lights on both the colour and the alpha of channel 0, so only those
  // further lights get the measured rate.
  const u32 measured = std::min<u32>(lights - 1, std::popcount(lit_by(0) & lit_by(2)));
  lighting += clocks(constants.first_light) + clocks(constants.further_light) * measured +
              clocks(constants.other_light) * (lights - 1 - measured);
}

Costs::Costs(const TimingConstants& constants)
    : constants_(constants),
      // A line takes a little longer than its own time, for its share of the memory refreshes.
      bus_line_(clocks(constants.memory_line) *
                (1 + constants.memory_line.value / constants.refresh_interval.value)),
      more_from_mem2_(guessed(bus_line_ * (constants.mem2_slowdown.value - 1))),
      latency_share_(clocks(constants.memory_latency) * (1 / constants.reads_in_flight.value)) {}

Clocks Costs::bus_time(double lines, double from_mem2) const {
  return bus_line_ * lines + more_from_mem2_ * from_mem2;
}

Clocks Costs::bus_time(Reads reads) const {
  return bus_time(real(reads.lines), real(reads.from_mem2));
}

Clocks Costs::stall(Reads misses) const {
  return guessed(bus_time(misses) + latency_share_ * misses.lines);
}

Job Costs::commands(const Traffic& traffic) {
  const VertexCacheUse& cache = traffic.vertex_cache;
  const Clocks vertex_stall = stall(cache.misses);
  const Clocks xf_loads = clocks(constants_.xf_load) * traffic.xf_loads +
                          clocks(constants_.xf_load_word) * traffic.xf_words;
  const Clocks write = clocks(constants_.register_write);
  const Clocks parsing{traffic.parse_clocks, constants_.parse_bytes.standing == Standing::guessed
                                                 ? 0
                                                 : traffic.parse_clocks};
  Job job;
  // A register write goes down the pipeline in order with the draws, so it takes a turn in each
  // unit.
  for (const Unit unit : PerUnit<u64>::keys) {
    if (unit < Unit::vertex_cache || unit == Unit::copy) continue;
    job.items[unit] = traffic.bp_writes + (unit <= Unit::transform ? traffic.xf_loads : 0);
    if (unit != Unit::texture_cache) job.busy[unit] = write * traffic.bp_writes;
  }
  job.items[Unit::memory] = cache.misses.lines + traffic.tmem_loads.lines;
  job.items[Unit::command] = traffic.bytes();
  job.items[Unit::vertex_cache] += traffic.vertex_invalidations;
  job.items[Unit::texture_cache] += traffic.tmem_loads.lines;
  job.busy[Unit::memory] =
      bus_time(real(traffic.bytes()) / line_size, real(traffic.mem2_list_bytes) / line_size) +
      bus_time(cache.misses) + bus_time(traffic.tmem_loads);
  job.busy[Unit::command] = parsing + clocks(constants_.memory_latency) * traffic.calls;
  job.busy[Unit::vertex_cache] +=
      clocks(constants_.vertex_cache_line) * cache.checks + vertex_stall +
      clocks(constants_.vertex_invalidate) * traffic.vertex_invalidations;
  job.busy[Unit::transform] += xf_loads;
  job.busy[Unit::texture_cache] =
      clocks(constants_.tag_invalidate) * traffic.tags_invalidated + bus_time(traffic.tmem_loads);
  if (traffic.drains) job.busy[Unit::pixel_engine] += clocks(constants_.drain);
  job.fence = traffic.drains    ? Unit::raster
              : traffic.awaited ? std::optional(Unit::memory)
                                : std::nullopt;

  totals_[Event::fifo_req] = lines_in(fifo_bytes_ += traffic.fifo_bytes);
  totals_[Event::call_req] = lines_in(list_bytes_ += traffic.list_bytes);
  totals_[Event::vc_miss_req] += cache.misses.lines;
  totals_[Event::cp_all_req] =
      totals_[Event::fifo_req] + totals_[Event::call_req] + totals_[Event::vc_miss_req];
  totals_[Event::vc_checks] += cache.checks;
  totals_[Event::vc_stalls] += whole(vertex_stall.all);
  totals_[Event::xf_regld_clks] += whole(xf_loads.all);
  totals_[Event::tx_regs] += whole(write.all * traffic.texture_writes);
  totals_[Event::tc_req] += traffic.tmem_loads.lines;
  return job;
}

void Costs::add_draw(Job& job, const DrawSetup& setup, const DrawActivity& activity, Reads misses) {
  add_geometry(job, setup, activity);
  add_pixels(job, setup, activity);
  add_textures(job, activity, misses);
}

void Costs::add_geometry(Job& job, const DrawSetup& setup, const DrawActivity& activity) {
  const u32 set_up = activity.triangles - activity.rejected;
  const u32 passed = set_up - activity.culled;
  job.items[Unit::vertex_cache] = job.items[Unit::transform] = activity.vertices;
  job.items[Unit::clipper] = activity.triangles;
  job.items[Unit::setup] = set_up;
  job.items[Unit::raster] = passed - activity.scissored;
  job.busy[Unit::transform] = (setup.transform + setup.lighting) * activity.vertices;
  job.busy[Unit::clipper] = clocks(constants_.clip_plane) * activity.planes_crossed;
  job.busy[Unit::setup] =
      clocks(constants_.setup_triangle) * set_up +
      clocks(constants_.setup_attribute) * passed * (setup.channels + setup.texgens);

  totals_[Event::vertices] += activity.vertices;
  totals_[Event::xf_xfrm_clks] += whole(setup.transform.all * activity.vertices);
  totals_[Event::xf_lit_clks] += whole(setup.lighting.all * activity.vertices);
  totals_[Event::xf_bot_clks] += whole(job.busy[Unit::transform].all);
  totals_[Event::clip_vtx] += activity.clipped_vertices;
  totals_[Event::clip_clks] += whole(job.busy[Unit::clipper].all);
  totals_[Event::triangles] += set_up;
  totals_[Event::triangles_culled] += activity.culled;
  totals_[Event::triangles_passed] += passed;
  totals_[Event::triangles_scissored] += activity.scissored;
  totals_[nth(Event::triangles_0tex, setup.texgens)] += set_up;
  totals_[nth(Event::triangles_0clr, setup.channels)] += set_up;
}

void Costs::add_pixels(Job& job, const DrawSetup& setup, const DrawActivity& activity) {
  const u64 quads = quads_of(activity);
  // A point is a square, which leaves no quad of its bounds empty.
  const Clocks empty_quads =
      clocks(constants_.empty_quads) * (setup.points ? 0 : job.items[Unit::raster]);
  // Quads that fail late z count as blended, and so do those that fail the alpha test after early
  // z.
  // Evidence: a Wii's performance counters.
  const u64 blended = setup.early_z ? activity.quads_shaded : activity.quads_past_alpha;
  job.items[Unit::early_z] = quads;
  job.items[Unit::tev] = activity.quads_shaded;
  job.items[Unit::pixel_engine] = blended;
  job.busy[Unit::raster] =
      clocks(constants_.raster_quad) * quads + empty_quads * constants_.raster_quad.value;
  job.busy[Unit::early_z] = clocks(constants_.early_z_quad) * (setup.early_z ? quads : 0);
  job.busy[Unit::tev] = clocks(constants_.tev_stage) * (activity.quads_shaded * setup.tev_stages);
  job.busy[Unit::pixel_engine] =
      clocks(setup.antialiased ? constants_.antialiased_quad : constants_.pixel_quad) * blended;

  totals_[Event::ras_busy] += whole(job.busy[Unit::raster].all);
  totals_[Event::quad_0cvg] += whole(empty_quads.all);
  totals_[Event::quad_non0cvg] += quads;
  for (std::size_t index = 0; index < activity.quads_by_coverage.size(); ++index)
    totals_[nth(Event::quad_1cvg, index)] += activity.quads_by_coverage[index];
  if (setup.early_z) {
    totals_[Event::early_z_in] += quads;
    totals_[Event::early_z_out] += activity.quads_shaded;
  } else {
    totals_[Event::late_z_in] += activity.quads_past_alpha;
    totals_[Event::late_z_out] += activity.quads_written;
  }
  totals_[Event::blend_in] += blended;
}

void Costs::add_textures(Job& job, const DrawActivity& activity, Reads misses) {
  job.items[Unit::texture_cache] = job.items[Unit::texture_filter] = activity.quads_shaded;
  job.items[Unit::memory] += misses.lines;
  job.busy[Unit::memory] += guessed(bus_time(misses));
  job.busy[Unit::texture_cache] = stall(misses);
  job.busy[Unit::texture_filter] = clocks(constants_.filter_pass) * activity.filter_passes;

  totals_[Event::tx_lookups] += activity.lookups;
  totals_[Event::tx_memstall] += whole(job.busy[Unit::texture_cache].all);
  for (std::size_t index = 0; index < activity.lookups_by_lines.size(); ++index)
    totals_[nth(Event::tc_check1, index)] += activity.lookups_by_lines[index];
  totals_[Event::tc_miss] += misses.lines;
  totals_[Event::tc_req] += misses.lines;
}

void Costs::add_copy(Job& job, const CopyPlan& copy) {
  const int width = copy.source.width();
  const int height = std::max(copy.source.height(), copy.height);
  const auto squares = [](int pixels) {
    return (pixels + copy_square_side - 1) / copy_square_side;
  };
  const u64 lines = copy.rows * lines_in(copy.row_bytes);
  const Clocks writing = bus_time({lines});
  const Clocks reading = clocks(constants_.copy_quad) * (width * height / 4.0) +
                         clocks(constants_.copy_tile) * (squares(width) * squares(height));
  job.fence = Unit::memory;
  job.items[Unit::memory] = job.items[Unit::copy] = lines;
  job.busy[Unit::memory] += writing;
  job.busy[Unit::copy] = reading.all > writing.all ? reading : writing;

  totals_[Event::copy_clks] += whole(job.busy[Unit::copy].all);
  totals_[Event::pe_req] += lines;
}

void Costs::add_waits(const Job& job, const Schedule& schedule) {
  const double now = schedule.end[Unit::copy];
  const double end = schedule.end[Unit::transform];
  double unblocked_end = 0;
  for (const Unit unit : {Unit::memory, Unit::command, Unit::vertex_cache, Unit::transform})
    unblocked_end = std::max(unblocked_end, schedule.start[unit] + job.busy[unit].all);
  transform_blocked_ += end - unblocked_end;
  transform_busy_ += job.busy[Unit::transform].all;
  texture_busy_ += std::max(job.busy[Unit::texture_cache].all, job.busy[Unit::texture_filter].all);

  // A unit that works ahead of the others is known to have been idle only up to its own last job.
  const bool emptied = job.fence == Unit::memory;
  const auto count_idle = [&](Event idle, Unit unit, double occupied) {
    const double known = emptied ? now : schedule.end[unit];
    totals_[idle] = std::max(totals_[idle], static_cast<u64>(std::max(0.0, known - occupied)));
  };
  totals_[Event::clocks] = whole(now);
  totals_[Event::xf_wait_out] = static_cast<u64>(transform_blocked_);
  count_idle(Event::xf_wait_in, Unit::transform, transform_busy_ + transform_blocked_);
  count_idle(Event::tx_idle, Unit::texture_filter, texture_busy_);
}

}  // namespace vaquita::timing
