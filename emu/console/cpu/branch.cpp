// Branches, and the instructions on the registers that they use: CR, LR and CTR, and XER with them.
#include "console/cpu/branch.hpp"

#include "console/cpu/decode.hpp"

namespace vaquita::console::gekko {
namespace {

/// `b .` is libogc's idle thread. Only an interrupt ends it.
void branch_to_itself(Core& core, const Op* op, Budget budget) {
  core.settle(op, budget - 1);
  core.sleep();
}

constexpr u8 mask_of_cr_bit(u32 number) { return static_cast<u8>(condition::less >> number % 4); }

template <Target To>
Handler branch_handler(u8 options, bool links) {
  const bool counts = (options & bo::keep_counter) == 0;
  const bool tests = (options & bo::ignore_condition) == 0;
  if (!counts && !tests) return links ? handler<Call<To>> : handler<Branch<When::always, To>>;
  if (links) return handler<GeneralBranch<When::as_bo_says, To, true>>;
  if (!counts) return handler<Branch<When::condition_holds, To>>;
  if (!tests && To != Target::ctr) {
    return (options & bo::if_counter_zero) != 0 ? handler<Branch<When::counter_zero, To>>
                                                : handler<Branch<When::counter_left, To>>;
  }
  return handler<GeneralBranch<When::as_bo_says, To, false>>;
}

template <Target To>
Op branch_op(Instruction instruction, u8 options, u32 immediate = 0) {
  const bool links = instruction.bit(0);
  const u8 mask = mask_of_cr_bit(instruction.a());
  return {.handler = branch_handler<To>(options, links),
          .immediate = immediate,
          .d = options,
          .a = static_cast<u8>(instruction.a() / 4),
          .b = mask,
          .c = (options & bo::if_set) != 0 ? mask : u8{0}};
}

/// `top_bit` is the sign bit of the displacement.
Op direct_branch_op(Instruction instruction, u8 options, int top_bit) {
  const bool is_absolute = instruction.bit(1);
  const u32 from = instruction.address;
  const u32 to = (is_absolute ? 0 : from) + (instruction.signed_bits(top_bit) & ~3U);
  if (to / CodeCache::page_size != from / CodeCache::page_size)
    return branch_op<Target::address>(instruction, options, to);

  Op op = branch_op<Target::same_page>(instruction, options, (to - from) * u32{sizeof(Op) / 4});
  constexpr u8 always = bo::ignore_condition | bo::keep_counter;
  if (to == from && (options & always) == always && !instruction.bit(0))
    op.handler = branch_to_itself;
  return op;
}

/// `immediate` is a truth table, with a bit for each of the four pairs of inputs.
void combine_cr_bits(State& state, const Op& op) {
  const auto bit = [&state](u8 number) {
    return static_cast<u32>((state.cr[number / 4] & mask_of_cr_bit(number)) != 0);
  };
  const u32 result = op.immediate >> (2 * bit(op.a) + bit(op.b)) & 1;
  u32& field = state.cr[op.d / 4];
  field = (field & ~mask_of_cr_bit(op.d)) | result * mask_of_cr_bit(op.d);
}

void move_cr_field(State& state, const Op& op) { state.cr[op.d / 4] = state.cr[op.a / 4]; }
void move_from_cr(State& state, const Op& op) { state.gpr[op.d] = state.read_cr(); }

/// `immediate` has a bit for each field that is written, with the last field lowest.
void move_to_cr(State& state, const Op& op) {
  for (u32 chosen = op.immediate; chosen != 0; chosen &= chosen - 1) {
    const int from_end = std::countr_zero(chosen);
    state.cr[7 - from_end] = state.gpr[op.d] >> 4 * from_end & 0xF;
  }
}

void move_xer_to_cr(State& state, const Op& op) {
  state.cr[op.d / 4] = state.xer.read() >> 28;
  state.xer.write(state.xer.string_control);
}

void move_from_lr(State& state, const Op& op) { state.gpr[op.d] = state.lr; }
void move_from_ctr(State& state, const Op& op) { state.gpr[op.d] = state.ctr; }
void move_from_xer(State& state, const Op& op) { state.gpr[op.d] = state.xer.read(); }
void move_to_lr(State& state, const Op& op) { state.lr = state.gpr[op.d]; }
void move_to_ctr(State& state, const Op& op) { state.ctr = state.gpr[op.d]; }
void move_to_xer(State& state, const Op& op) { state.xer.write(state.gpr[op.d]); }

/// The barriers and cache hints. Instructions run in order here, and there is no data cache.
void do_nothing(State& /*state*/, const Op& /*op*/) {}

std::optional<Op> decode_condition_group(Instruction in) {
  switch (in.extended_opcode()) {
    case 0:  // mcrf
      return make_op(plain<move_cr_field>, in);
    case 16:  // bclr
      return branch_op<Target::lr>(in, in.d());
    case 528:  // bcctr
      return branch_op<Target::ctr>(in, in.d());
    case 150:  // isync
      return make_op(plain<do_nothing>, in);
    case 33:   // crnor
    case 129:  // crandc
    case 193:  // crxor
    case 225:  // crnand
    case 257:  // crand
    case 289:  // creqv
    case 417:  // crorc
    case 449:  // cror
      // The middle of the extended opcode is the truth table itself.
      return make_op(plain<combine_cr_bits>, in, in.bits(9, 6));
    default:
      return std::nullopt;
  }
}

std::optional<Op> decode_register_move(Instruction in) {
  switch (in.extended_opcode()) {
    case 19:  // mfcr
      return make_op(plain<move_from_cr>, in);
    case 144:  // mtcrf
      return make_op(plain<move_to_cr>, in, in.bits(19, 12));
    case 512:  // mcrxr
      return make_op(plain<move_xer_to_cr>, in);
    case 339:  // mfspr
      if (in.spr() == spr::lr) return make_op(plain<move_from_lr>, in);
      if (in.spr() == spr::ctr) return make_op(plain<move_from_ctr>, in);
      if (in.spr() == spr::xer) return make_op(plain<move_from_xer>, in);
      return std::nullopt;
    case 467:  // mtspr
      if (in.spr() == spr::lr) return make_op(plain<move_to_lr>, in);
      if (in.spr() == spr::ctr) return make_op(plain<move_to_ctr>, in);
      if (in.spr() == spr::xer) return make_op(plain<move_to_xer>, in);
      return std::nullopt;
    case 246:  // dcbtst
    case 278:  // dcbt
    case 598:  // sync
    case 854:  // eieio
      return make_op(plain<do_nothing>, in);
    default:
      return std::nullopt;
  }
}

}  // namespace

std::optional<Op> decode_branch(Instruction instruction) {
  switch (instruction.opcode()) {
    case 16:  // bc
      return direct_branch_op(instruction, instruction.d(), 15);
    case 18:  // b
      return direct_branch_op(instruction, bo::ignore_condition | bo::keep_counter, 25);
    case group::condition:
      return decode_condition_group(instruction);
    case group::integer:
      return decode_register_move(instruction);
    default:
      return std::nullopt;
  }
}

}  // namespace vaquita::console::gekko
