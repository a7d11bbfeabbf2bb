// The public Gpu: a command processor, and the timing model if it is on. See also readback.cpp.
#include <vaquita/gpu/gpu.hpp>

#include "gpu/command/command_processor.hpp"
#include "gpu/timing/timeline.hpp"

namespace vaquita {

struct core::GpuState {
  ChipState chip;
  std::optional<timing::TimelineState> timeline;
};

const core::ChipState& core::chip_in(const Gpu::Snapshot& snapshot) { return snapshot->chip; }

Gpu::Gpu(Memory& memory, const GpuOptions& options)
    : processor_(std::make_unique<core::CommandProcessor>(memory, options)) {
  set_timing(options.timing);
}

Gpu::~Gpu() = default;

void Gpu::reset(const Registers& registers, ByteSpan tmem) {
  processor_->reset(registers, tmem);
  if (timeline_) timeline_->restart();
}

void Gpu::write(ByteSpan bytes) {
  if (timeline_) timeline_->lift_budget();
  processor_->write(bytes);
}

bool Gpu::write_pass(ByteSpan bytes) {
  if (timeline_) timeline_->lift_budget();
  return processor_->write(bytes, true);
}

const std::optional<PausedList>& Gpu::paused_list() const {
  return processor_->state().paused_list;
}
void Gpu::abandon_list() { processor_->abandon_list(); }

std::size_t Gpu::run(ByteSpan bytes, u64 cycles) {
  timeline().extend_budget(cycles);
  std::size_t taken = 0;
  while (timeline_->wants_commands()) {
    if (taken == bytes.size()) {
      timeline_->idle_until_budget_ends();
      break;
    }
    const ByteSpan burst =
        bytes.subspan(taken, std::min<std::size_t>(line_size, bytes.size() - taken));
    processor_->write(burst);
    taken += burst.size();
  }
  return taken;
}

void Gpu::finish() { processor_->finish(); }
void Gpu::note_scan_out() { processor_->note_scan_out(); }
void Gpu::end_stream() { processor_->end_stream(); }
void Gpu::invalidate_textures() { processor_->queue().textures().invalidate(); }

const Registers& Gpu::registers() const { return processor_->state().registers(); }
const Memory& Gpu::memory() const { return processor_->memory(); }
ByteSpan Gpu::tmem() const { return processor_->state().tmem.bytes(); }
u64 Gpu::offset() const { return processor_->state().offset; }
u64 Gpu::draw_count() const { return processor_->state().draw_count; }
u16 Gpu::token() const { return processor_->state().token; }
BoundingBox Gpu::bounding_box() { return processor_->finish().bounding_box; }
std::shared_ptr<const Image> Gpu::display_lines() const {
  return processor_->state().display_lines;
}

Gpu::Snapshot Gpu::snapshot() {
  const auto state = std::make_shared<core::GpuState>(core::GpuState{processor_->finish(), {}});
  if (timeline_) state->timeline = timeline_->snapshot();
  return state;
}

void Gpu::restore(const Snapshot& snapshot) {
  if (!snapshot) throw Error("the snapshot is empty");
  processor_->restore(snapshot->chip);
  if (!snapshot->timeline) return set_timing({});
  if (!timeline_) set_timing(snapshot->timeline->options);
  timeline_->restore(*snapshot->timeline);
}

void Gpu::set_timing(const std::optional<TimingOptions>& options) {
  core::DrawQueue& queue = processor_->queue();
  const core::WriterCounter writers(queue.records().last_writers, queue.kernels(), queue.workers());
  timeline_ = options ? std::make_unique<timing::Timeline>(*this, *options, writers) : nullptr;
}

Timing& Gpu::timing() {
  finish();
  return timeline();
}

timing::Timeline& Gpu::timeline() {
  if (!timeline_) throw Error("timing is off: see GpuOptions::timing");
  return *timeline_;
}

ObserverHandle Gpu::observe(Observer& observer) { return processor_->observe(observer); }

core::Workers& core::workers_of(Gpu& gpu) { return gpu.processor_->queue().workers(); }

}  // namespace vaquita
