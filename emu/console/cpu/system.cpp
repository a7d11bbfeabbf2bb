// The instructions of the operating system: machine state, exceptions and cache control.
#include <fmt/format.h>

#include "console/cpu/decode.hpp"
#include "console/cpu/handlers.hpp"
#include "console/cpu/special_registers.hpp"

namespace vaquita::console::gekko {
namespace {

void require_supervisor(const Core& core) {
  if (core.has(msr::user_mode)) {
    throw Crash{fmt::format(
        "a privileged instruction at 0x{:08X}, in user mode (program exception)", core.pc)};
  }
}

template <void (*Meaning)(Core&, const Op&)>
void supervised(Core& core, const Op& op) {
  require_supervisor(core);
  Meaning(core, op);
}

void move_from_msr(Core& core, const Op& op) { core.gpr[op.d] = core.msr; }

void move_to_msr(Core& core, const Op& op) {
  const u32 value = core.gpr[op.d];
  if ((value & (msr::power_saving | msr::interrupts_enabled)) == msr::power_saving)
    throw Crash{fmt::format("an endless sleep at 0x{:08X}, with interrupts off", core.pc)};
  core.msr = value;
}

void return_from_interrupt(Core& core, const Op* op, Budget budget) {
  core.settle(op, budget);
  require_supervisor(core);
  core.msr = (core.msr & ~(msr::saved | msr::power_saving)) | (core.spr[spr::srr1] & msr::saved);
  core.settle(core.spr[spr::srr0] & ~3U, budget - 1);
}

/// libogc uses this as a memory barrier.
void system_call(Core& core, const Op* op, Budget budget) {
  core.settle(op, budget - 1);
  core.take(Exception::system_call);
  core.spr[spr::srr0] += 4;
}

/// `d` has a bit for each relation that springs the trap.
void trap_if(Core& core, const Op& op, u32 right) {
  const u32 left = core.gpr[op.a];
  const auto signed_left = static_cast<s32>(left);
  const auto signed_right = static_cast<s32>(right);
  const int relations = (signed_left < signed_right) << 4 | (signed_left > signed_right) << 3 |
                        (left == right) << 2 | (left < right) << 1 | (left > right);
  if ((relations & op.d) != 0)
    throw Crash{fmt::format("a trap at 0x{:08X} (program exception)", core.pc)};
}

void trap_on_register(Core& core, const Op& op) { trap_if(core, op, core.gpr[op.b]); }
void trap_on_immediate(Core& core, const Op& op) { trap_if(core, op, op.immediate); }

// For these two, `immediate` is the register's number. One bit of it marks the privileged ones.

constexpr u32 privileged_spr = 16;

void move_from_spr(Core& core, const Op& op) {
  if ((op.immediate & privileged_spr) != 0) require_supervisor(core);
  core.gpr[op.d] = read_special_register(core, op.immediate);
}

void move_to_spr(Core& core, const Op& op) {
  if ((op.immediate & privileged_spr) != 0) require_supervisor(core);
  write_special_register(core, op.immediate, core.gpr[op.d]);
}

// The segment registers keep their values, but the address map is fixed and has no TLB.

template <bool Indirect>
u32& segment_register(Core& core, const Op& op) {
  return core.segments[Indirect ? core.gpr[op.b] >> 28 : op.a % 16];
}

template <bool Indirect>
void move_from_segment(Core& core, const Op& op) {
  core.gpr[op.d] = segment_register<Indirect>(core, op);
}

template <bool Indirect>
void move_to_segment(Core& core, const Op& op) {
  segment_register<Indirect>(core, op) = core.gpr[op.d];
}

void manage_tlb(Core& /*core*/, const Op& /*op*/) {}

// Cache control. An address where nothing is mapped is let pass, though a console would fault.

u32 line_address(const State& state, const Op& op) {
  return (op.a == 0 ? 0 : state.gpr[op.a]) + state.gpr[op.b];
}

/// On a console dcbi discards the CPU's writes, but here they are in RAM already.
template <bool WrittenBack>
void release_data_line(Core& core, const Op* op, Budget budget) {
  core.memory.release_line(line_address(core, *op), WrittenBack);
  return finish(core, op, budget);
}

void invalidate_code_line(Core& core, const Op& op) { core.forget_line(line_address(core, op)); }

std::optional<Op> decode_system_group(Instruction in) {
  // clang-format off
  switch (in.extended_opcode()) {
    case 4:   return make_op(settled<trap_on_register>, in);                     // tw
    case 83:  return make_op(settled<supervised<move_from_msr>>, in);            // mfmsr
    case 146: return make_op(settled<supervised<move_to_msr>>, in);              // mtmsr
    case 339:                                                                    // mfspr
    case 371: return make_op(settled<move_from_spr>, in, in.spr());              // mftb
    case 467: return make_op(settled<move_to_spr>, in, in.spr());                // mtspr
    case 595: return make_op(settled<supervised<move_from_segment<false>>>, in); // mfsr
    case 659: return make_op(settled<supervised<move_from_segment<true>>>, in);  // mfsrin
    case 210: return make_op(settled<supervised<move_to_segment<false>>>, in);   // mtsr
    case 242: return make_op(settled<supervised<move_to_segment<true>>>, in);    // mtsrin
    case 306:                                                                    // tlbie
    case 566: return make_op(settled<supervised<manage_tlb>>, in);               // tlbsync
    case 54:                                                                     // dcbst
    case 86:  return make_op(release_data_line<true>, in);                       // dcbf
    case 470: return make_op(release_data_line<false>, in);                      // dcbi
    case 982: return make_op(settled<invalidate_code_line>, in);                 // icbi
    default:  return std::nullopt;
  }
  // clang-format on
}

}  // namespace

std::optional<Op> decode_system(Instruction instruction) {
  switch (instruction.opcode()) {
    case 3:  // twi
      return make_op(settled<trap_on_immediate>, instruction, instruction.signed_immediate());
    case 17:  // sc
      return make_op(system_call, instruction);
    case group::condition:
      if (instruction.extended_opcode() == 50)  // rfi
        return make_op(return_from_interrupt, instruction);
      return std::nullopt;
    case group::integer:
      return decode_system_group(instruction);
    default:
      return std::nullopt;
  }
}

}  // namespace vaquita::console::gekko
