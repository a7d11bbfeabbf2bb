#include "console/cpu/cpu.hpp"

#include "console/cpu/core.hpp"

namespace vaquita::console {

Cpu::Cpu(Board& board, Io& io, const CpuOptions& options)
    : core_(std::make_unique<gekko::Core>(board, io, options, on_pipe_store)) {}

Cpu::~Cpu() = default;

CpuRegisters& Cpu::registers() { return *core_; }
std::optional<Crash> Cpu::run() { return core_->run(); }
void Cpu::stop() { core_->stop(); }

void Cpu::watch(u32 address, std::function<void()> reached) {
  core_->watch(address, std::move(reached));
}

u64 Cpu::instructions() const { return core_->instructions(); }

void Cpu::watch_loads(u32 from, std::function<void(u32 physical, bool through_cache)> loaded) {
  core_->memory.watch_loads_from(from);
  core_->memory.on_watched_load = std::move(loaded);
}

Cycles Cpu::idle_cycles() const { return core_->idle_cycles(); }
Cycles Cpu::delay_cycles() const { return core_->delay_cycles(); }
Cycles Cpu::idle_until() const { return core_->idle_until(); }

}  // namespace vaquita::console
