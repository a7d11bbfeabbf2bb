#include "gpu/timing/timeline.hpp"

#include "base/overloaded.hpp"

namespace vaquita::timing {
namespace {

/// Register writes are scheduled in groups of up to this many bytes.
constexpr u64 longest_group = 256;
/// If more groups than this are waiting for a draw, the Gpu is made to draw it.
constexpr std::size_t most_waiting_groups = 1 << 15;

double clock_hz(const TimingOptions& options, const Gpu& gpu) {
  options.constants.check();
  const bool wii = options.console.value_or(gpu.memory().console()) == Console::wii;
  return 1e6 * (wii ? options.constants.wii_mhz : options.constants.gamecube_mhz).value;
}

/// A draw is a job of its own, and a fence must not hold up the writes before it.
bool stands_alone(const Command& command) {
  const auto* load = command.as<command::LoadBp>();
  if (load == nullptr) return command.as<command::Draw>() != nullptr;
  return load->address == bp::PixelControl::slot.base || load->address == bp::DrawDone::slot.base;
}

bool is_texture_register(u32 address) {
  return address >= bp::PreloadSource::slot.base && address < bp::TevColor::slot.base;
}

void describe(DrawTiming& draw, const QueuedDraw& queued, const Traffic& traffic,
              const DrawActivity& activity) {
  draw.draw = queued.number;
  draw.offset = queued.offset;
  draw.bytes = traffic.bytes();
  draw.vertex_misses = traffic.vertex_cache.misses.lines;
  draw.vertices = activity.vertices;
  draw.clocks_per_vertex = queued.setup.clocks_per_vertex();
  draw.lights = queued.setup.lights;
  draw.texgens = queued.setup.texgens;
  draw.triangles = activity.triangles;
  draw.clipped_triangles = activity.clipped;
  draw.tev_stages = queued.setup.tev_stages;
  draw.antialiased = queued.setup.antialiased;
  draw.quads = quads_of(activity);
  draw.quads_shaded = activity.quads_shaded;
  draw.filter_passes = activity.filter_passes;
  draw.pixels_shaded = activity.pixels_shaded;
  draw.pixels_written = activity.pixels_written;
  // A draw that writes no colour has none to lose.
  draw.pixels_kept = queued.setup.writes_color ? 0 : activity.pixels_written;
}

}  // namespace

TimelineState::TimelineState(const TimingOptions& timing, const Gpu& gpu)
    : options(timing),
      profiler(clock_hz(timing, gpu)),
      costs(timing.constants),
      pipeline(timing.constants),
      vertex_cache(timing.constants),
      counters(gpu.registers()),
      frames(gpu.position()) {}

TimelineState Timeline::snapshot() const {
  TimelineState copy = state_;
  if (writers_ && copy.profiler.has_open_draws()) copy.last_writers = writers_->last_writers();
  return copy;
}

void Timeline::restore(const TimelineState& state) {
  state_ = state;
  if (writers_ && !state.last_writers.values.empty())
    writers_->last_writers() = std::exchange(state_.last_writers, {});
}

// Budgets.

void Timeline::lift_budget() {
  state_.budgeted = false;
  give_signals();
}

void Timeline::extend_budget(u64 cycles) {
  constexpr u64 end_of_time = u64{1} << 52;  // Doubles count whole clocks this far.
  state_.budgeted = true;
  state_.budget_end += std::min(cycles, end_of_time - state_.budget_end);
  give_signals();
}

bool Timeline::wants_commands() {
  if (!state_.groups.empty()) gpu_.finish();
  return state_.pipeline.free_at(Unit::command) < static_cast<double>(state_.budget_end);
}

void Timeline::idle_until_budget_ends() {
  end_group();
  state_.pipeline.wait_until(static_cast<double>(state_.budget_end));
  if (state_.budget_end <= cycle()) return;
  state_.profiler.add_idle(state_.budget_end - cycle());
  run({});
}

// From commands to groups.

void Timeline::on_command(const CommandEvent& event) {
  // A draw that the Gpu refused will never be reported.
  if (state_.traffic.bytes() == 0 && !state_.groups.empty()) {
    const auto* last = std::get_if<QueuedDraw>(&state_.groups.back().action);
    if (last != nullptr && last->number == event.draw) state_.groups.pop_back();
  }
  if (state_.groups.size() > most_waiting_groups) gpu_.finish();
  Traffic& traffic = state_.traffic;
  const Command& command = event.command;
  if (stands_alone(command) || traffic.bytes() >= longest_group) end_group();
  count_bytes(event);

  std::visit(Overloaded{[&](const command::Draw& vertices) { draw(event, vertices); },
                        [&](const command::LoadBp& load) { load_bp(load); },
                        [&](const command::LoadXf& load) { load_xf(load); },
                        [&](const command::LoadCp& load) {
                          // The CP ignores the low four bits of these registers' addresses.
                          const u32 address = load.address & 0xF0;
                          if (CounterBank::is_counter_register(Bus::cp, address))
                            end_group(RegisterWrite{Bus::cp, address, load.value});
                        },
                        [&](const command::LoadIndexed& load) {
                          state_.vertex_cache.read(load, registers_, gpu_.memory(),
                                                   traffic.vertex_cache);
                          state_.setup.reset();
                          ++traffic.xf_loads;
                          traffic.xf_words += load.words;
                        },
                        [&](command::InvalidateVertexCache) {
                          state_.vertex_cache.invalidate();
                          ++traffic.vertex_invalidations;
                        },
                        [&](command::CallList) { ++traffic.calls; }, [](auto) {}},
             command.operation);
}

void Timeline::count_bytes(const CommandEvent& event) {
  const TimingConstants& constants = state_.options.constants;
  const std::size_t size = event.command.bytes.size();
  Traffic& traffic = state_.traffic;
  (event.list_address ? traffic.list_bytes : traffic.fifo_bytes) += size;
  if (event.list_address && gpu_.memory().physical(*event.list_address) >= Memory::mem2_address)
    traffic.mem2_list_bytes += size;
  traffic.parse_clocks +=
      std::max(constants.parse_command.value, real(size) / constants.parse_bytes.value);
  state_.command_offset = event.offset;
}

void Timeline::draw(const CommandEvent& event, const command::Draw& draw) {
  state_.vertex_cache.read(draw, registers_, gpu_.memory(), state_.traffic.vertex_cache);
  if (std::exchange(state_.maps_may_have_moved, false))
    state_.texture_cache.place_maps(event.draw, registers_, gpu_.memory());
  if (!state_.setup) state_.setup.emplace(state_.options.constants, registers_);
  state_.setup->points = draw.primitive == Primitive::points;
  end_group(QueuedDraw{event.draw, event.offset, *state_.setup});
}

void Timeline::load_xf(const command::LoadXf& load) {
  state_.setup.reset();
  ++state_.traffic.xf_loads;
  state_.traffic.xf_words += load.size();
  constexpr u32 select = xf::PerfSelect::slot.base;
  if (select - load.address < load.size())
    end_group(RegisterWrite{Bus::xf, select, load[select - load.address]});
}

void Timeline::load_bp(const command::LoadBp& load) {
  const RegisterWrite write{Bus::bp, load.address, registers_.bp_after(load.address, load.value)};
  Traffic& traffic = state_.traffic;
  const auto load_tmem = [&](u32 source_line, u32 lines) {
    traffic.tmem_loads.add(gpu_.memory().physical(source_line * line_size), lines);
  };

  ++traffic.bp_writes;
  if (is_texture_register(load.address)) {
    ++traffic.texture_writes;
    state_.maps_may_have_moved = true;
  } else {
    state_.setup.reset();
  }

  if (write.as<bp::PixelControl>()) {
    traffic.drains = true;
    end_group();
  } else if (const auto range = write.as<bp::TextureInvalidate>()) {
    traffic.tags_invalidated += TextureCache::tags_of(*range).second;
    state_.texture_cache.invalidate(gpu_.draw_count(), *range);
    if (state_.groups.empty()) state_.texture_cache.catch_up(gpu_.draw_count());
  } else if (const auto preload = write.as<bp::Preload>()) {
    load_tmem(registers_.get<bp::PreloadSource>().line,
              preload->tiles * (preload->kind == PreloadKind::bits32 ? 2 : 1));
  } else if (const auto palette = write.as<bp::PaletteLoad>()) {
    load_tmem(registers_.get<bp::PaletteSource>().line, palette->lines);
  } else if (CounterBank::is_counter_register(Bus::bp, load.address)) {
    end_group(write);
  }
}

void Timeline::on_token(u16 token, bool interrupt) {
  end_group(Signal{interrupt ? SignalKind::token_interrupt : SignalKind::token, token});
}

void Timeline::on_draw_done() {
  state_.traffic.awaited = true;
  end_group(Signal{SignalKind::draw_done});
}

void Timeline::end_group(const CommandGroup::Action& action) {
  if (state_.traffic.bytes() == 0) return;
  state_.groups.push_back(state_.traffic, action);
  state_.traffic = {};
  run_ready_groups();
}

// From groups to times.

void Timeline::run_ready_groups() {
  while (!state_.groups.empty() &&
         !std::holds_alternative<QueuedDraw>(state_.groups.front().action)) {
    const CommandGroup& group = state_.groups.front();
    run(job_for(group.traffic));
    std::visit(Overloaded{[&](Signal signal) {
                            state_.signals.push_back({signal.kind, signal.token, cycle()});
                          },
                          [&](RegisterWrite write) { state_.counters.write(write, totals()); },
                          [](const auto&) {}},
               group.action);
    state_.groups.pop_front();
  }
  give_signals();
}

/// Drops the draws that will never be reported, which happens when an observer or a callback
/// throws.
void Timeline::abandon_draws_before(u64 number) {
  while (!state_.groups.empty() &&
         std::get<QueuedDraw>(state_.groups.front().action).number < number) {
    state_.groups.pop_front();
    run_ready_groups();
  }
}

/// Texture tiles come ahead of the draws' other reports, so the cache runs ahead of the other
/// units.
void Timeline::on_texture_tiles(u64 draw, std::span<const TextureTile> tiles) {
  state_.texture_cache.read(draw, tiles);
}

void Timeline::on_activity(const DrawActivity& activity) {
  abandon_draws_before(activity.draw);
  const CommandGroup& group = state_.groups.front();
  const auto& queued = std::get<QueuedDraw>(group.action);
  const u64 state_cycles = state_.profiler.uncharged(cycle());
  Job job = job_for(group.traffic);
  const Reads texture_misses = state_.texture_cache.take_misses(activity.draw);
  state_.costs.add_draw(job, queued.setup, activity, texture_misses);
  state_.counters.count_draw(queued.setup, activity);
  run(job);

  DrawTiming draw;
  state_.profiler.charge(draw, cycle());
  describe(draw, queued, group.traffic, activity);
  draw.state_cycles = state_cycles;
  draw.texture_misses = texture_misses.lines;
  state_.profiler.add_draw(draw, sink.get());
  state_.groups.pop_front();
  run_ready_groups();
}

void Timeline::on_copy(const CopyPlan& copy) {
  abandon_draws_before(gpu_.draw_count());
  end_group();
  if (writers_ && state_.profiler.has_open_draws()) {
    for (const auto& counts : writers_->count(copy.source.intersect(core::efb_area)))
      state_.profiler.add_kept_pixels(counts, sink.get());
  }
  Job job;
  state_.costs.add_copy(job, copy);
  run(job);
  state_.profiler.charge_copy(copy, state_.command_offset, cycle(), sink.get());
}

void Timeline::on_display_copy(const CopyPlan& /*copy*/) {
  FrameCounter& frames = state_.frames;
  if (!frames.continues(registers_)) close_frame();
  const std::size_t before = frames.count();
  frames.add_copy(registers_, gpu_.position());
  if (frames.count() != before) state_.profiler.begin_frame(frames.frame_start());
  state_.profiler.end_pass(totals());
  if (!frames.is_open() && on_frame) on_frame(frame());
}

void Timeline::on_scan_out() {
  close_frame();
  state_.frames.add_scan_out(gpu_.position());
  state_.profiler.begin_frame(state_.frames.frame_start());
  state_.profiler.end_pass(totals());
  if (on_frame) on_frame(frame());
}

void Timeline::on_stream_end(ByteSpan /*unfinished*/) { close_frame(); }

/// Reports a frame that was waiting for a further pass.
void Timeline::close_frame() {
  if (!state_.frames.is_open()) return;
  state_.frames.close();
  if (on_frame) on_frame(frame());
}

Job Timeline::job_for(const Traffic& traffic) {
  state_.counters.count_vertex_cache(traffic.vertex_cache,
                                     state_.costs.stall(traffic.vertex_cache.misses));
  return state_.costs.commands(traffic);
}

void Timeline::run(const Job& job) {
  const Schedule schedule = state_.pipeline.run(job);
  state_.costs.add_waits(job, schedule);
  state_.profiler.add_job(job, schedule);
}

void Timeline::give_signals() {
  while (!state_.signals.empty() &&
         (!state_.budgeted || state_.signals.front().cycle <= state_.budget_end)) {
    const Signal signal = state_.signals.front();
    state_.signals.pop_front();
    if (on_signal) on_signal(signal);
  }
}

}  // namespace vaquita::timing
