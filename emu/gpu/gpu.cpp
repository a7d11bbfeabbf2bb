#include <vaquita/gpu.hpp>

#include "gpu/machine.hpp"

namespace vaquita {

Gpu::Gpu(Memory& memory, const GpuOptions& options)
    : machine_(std::make_unique<core::Machine>(memory, options)) {}

Gpu::~Gpu() = default;

void Gpu::reset(const Registers& registers, ByteSpan tmem) { machine_->reset(registers, tmem); }
void Gpu::write(ByteSpan bytes) { machine_->write(bytes); }
void Gpu::finish() { machine_->finish(); }
void Gpu::end_stream() { machine_->end_stream(); }
void Gpu::invalidate_textures() { machine_->renderer().compiler().invalidate_textures(); }

const Registers& Gpu::registers() const { return machine_->state().registers(); }
const Memory& Gpu::memory() const { return machine_->memory(); }
ByteSpan Gpu::tmem() const { return machine_->state().tmem.bytes(); }
u64 Gpu::offset() const { return machine_->state().offset; }
u64 Gpu::draw_count() const { return machine_->state().draw_count; }
u16 Gpu::token() const { return machine_->state().token; }
BoundingBox Gpu::bounding_box() { return machine_->finish().bounding_box; }
const Image& Gpu::picture() const { return machine_->state().display.picture(); }

Gpu::Snapshot Gpu::snapshot() {
  return std::make_shared<const core::MachineState>(machine_->finish());
}

void Gpu::restore(const Snapshot& snapshot) {
  if (!snapshot) throw Error("the snapshot is empty");
  machine_->restore(*snapshot);
}

void Gpu::add_observer(Observer& observer) { machine_->add_observer(observer); }
void Gpu::remove_observer(Observer& observer) { machine_->remove_observer(observer); }

}  // namespace vaquita
