#include "console/buffer_calls.hpp"

namespace vaquita::console {
namespace {

/// A function's arguments come in the registers from r3 on, and its result goes back in r3.
u32 argument(const CpuRegisters& registers, std::size_t number) {
  return registers.gpr[3 + number];
}
u32 stack_pointer(const CpuRegisters& registers) { return registers.gpr[1]; }

struct BufferArgument {
  std::string_view function;
  hazards::BufferUse use{};
  std::size_t number = 0;
  bool size_follows = false;
};

using Use = hazards::BufferUse;
constexpr std::array<BufferArgument, 9> buffer_arguments{{
    {"GX_InitTexObj", Use::texture, 1},
    {"GX_InitTexObjData", Use::texture, 1},
    {"GX_InitTlutObj", Use::palette, 1},
    {"GX_CopyTex", Use::texture_copy, 0},
    {"GX_CopyDisp", Use::framebuffer, 0},
    {"VIDEO_SetNextFramebuffer", Use::framebuffer, 0},
    {"GX_BeginDispList", Use::recorded_list, 0, true},
    {"GX_RedirectWriteGatherPipe", Use::redirected_pipe, 0},
    {"GX_InitFifoBase", Use::fifo, 1, true},
}};

}  // namespace

BufferCalls::BufferCalls(Cpu& cpu, const Symbols& symbols, CallSites& call_sites, RamChecks& checks)
    : cpu_(cpu), symbols_(symbols), checks_(checks) {
  for (const BufferArgument& buffer : buffer_arguments) {
    watch(buffer.function, [this, &buffer, &call_sites](const CpuRegisters& registers) {
      const u32 address = physical_address(argument(registers, buffer.number));
      const u32 size = buffer.size_follows ? argument(registers, buffer.number + 1) : 0;
      // Finding the caller takes time, and some of these functions are called for every draw.
      if (address % line_size == 0 && size == 0) return;
      checks_.check_argument({buffer.use, address, size, 0, call_sites.caller(registers)});
    });
  }
  watch("GX_InitTlutObj", [this](const CpuRegisters& registers) {
    checks_.rules.note_palette(physical_address(argument(registers, 1)), argument(registers, 3));
  });

  watch("memalign", [this](const CpuRegisters& registers) { note_allocation(registers); });
  // newlib's free and realloc end in these, whose first argument is the thread's state.
  for (const std::string_view function : {"_free_r", "_realloc_r"}) {
    watch(function, [this](const CpuRegisters& registers) {
      checks_.heap.remove(physical_address(argument(registers, 1)));
    });
  }
}

void BufferCalls::watch(std::string_view function,
                        std::function<void(const CpuRegisters&)> reached) {
  const std::optional<u32> address = symbols_.address_of(function);
  if (!address) return;
  cpu_.watch(*address, [this, reached = std::move(reached)] {
    if (checks_.is_on()) reached(cpu_.registers());
  });
}

void BufferCalls::note_allocation(const CpuRegisters& registers) {
  allocating_[stack_pointer(registers)] = {.size = argument(registers, 1),
                                           .alignment = argument(registers, 0)};
  // A watch that is added to this very instruction would change the list that is being walked.
  if (registers.lr == registers.pc || !watched_returns_.insert(registers.lr).second) return;
  cpu_.watch(registers.lr, [this] {
    auto call = allocating_.extract(stack_pointer(cpu_.registers()));
    if (call.empty()) return;
    call.mapped().address = physical_address(argument(cpu_.registers(), 0));
    if (call.mapped().address != 0) checks_.heap.add(call.mapped());
  });
}

}  // namespace vaquita::console
