// The floating-point and paired-single instructions that convert, compare or move, and the decoder
// of them all. Evidence for the quirks: Andrew Church's console test.
#include "console/cpu/floating_point.hpp"

#include "console/cpu/decode.hpp"

namespace vaquita::console::gekko {
namespace {

// Conversion to an integer.

/// `value` must be well within the range of the result.
s64 round_to_integer(double value, Rounding rounding) {
  const auto whole = static_cast<s64>(value);
  const double rest = std::abs(value - static_cast<double>(whole));
  const bool outward =
      rounding == Rounding::nearest
          ? rest > 0.5 || (rest == 0.5 && whole % 2 != 0)
          : rest != 0 && rounding == (is_negative(value) ? Rounding::down : Rounding::up);
  return outward ? whole + (is_negative(value) ? -1 : 1) : whole;
}

/// The upper word of a register that holds an integer.
constexpr u64 integer_prefix = 0xFFF8'0000'0000'0000;

template <bool Truncates>
void convert_to_integer(State& state, const Op& op) {
  const double value = state.fpr[op.b][0];
  const Rounding rounding = Truncates ? Rounding::toward_zero : state.fpscr.mode().rounding;
  const s64 whole = std::abs(value) < 0x1p32 ? round_to_integer(value, rounding) : INT64_MAX;
  u64 result = static_cast<u32>(whole);
  if (whole == static_cast<s32>(whole)) [[likely]] {
    state.fpscr.record_conversion(static_cast<double>(whole) != value);
    // A negative number that becomes zero leaves a trace in the upper word.
    result |= (static_cast<u64>(whole == 0) & static_cast<u64>(is_negative(value))) << 32;
  } else {
    const u32 flags = fpscr::vxcvi | (is_signalling(value) ? fpscr::vxsnan : 0);
    state.fpscr.record_conversion(false);
    state.fpscr.raise(flags);
    if (state.fpscr.suppresses(flags)) return;
    result = static_cast<u32>(value > 0 ? INT32_MAX : INT32_MIN);
  }
  state.fpr[op.d][0] = from_bits(integer_prefix | result);
}

// Comparisons and moves.

[[gnu::noinline]] void raise_for_unordered(Fpscr& status, double a, double b, bool expects_order) {
  const u32 signalling = is_signalling(a) || is_signalling(b) ? fpscr::vxsnan : 0;
  const bool complains = expects_order && !status.suppresses(signalling);
  status.raise(signalling | (complains ? fpscr::vxvc : 0));
}

template <int Slot, bool ExpectsOrder>
void compare_floats(State& state, const Op& op) {
  const double a = state.fpr[op.a][Slot];
  const double b = state.fpr[op.b][Slot];
  u32 field = condition::order_of(a, b);
  if (std::isunordered(a, b)) [[unlikely]] {
    field = condition::unordered;
    raise_for_unordered(state.fpscr, a, b, ExpectsOrder);
  }
  state.fpscr.record_comparison(static_cast<u8>(field));
  state.cr[op.d / 4] = field;
}

enum class SignChange : u8 { keep, flip, clear, set };

template <SignChange Change>
double change_sign(double value) {
  if constexpr (Change == SignChange::keep) return value;
  if constexpr (Change == SignChange::flip) return from_bits(bits_of(value) ^ sign_bit);
  return with_sign(Change == SignChange::set, magnitude_of(value));
}

template <SignChange Change>
void move_double(State& state, const Op& op) {
  state.fpr[op.d][0] = change_sign<Change>(state.fpr[op.b][0]);
}

template <SignChange Change>
void move_pair(State& state, const Op& op) {
  const Fpr& b = state.fpr[op.b];
  state.fpr[op.d] = {change_sign<Change>(moved_to_ps0(state, b[0])), change_sign<Change>(b[1])};
}

template <int SlotOfA, int SlotOfB>
void merge_slots(State& state, const Op& op) {
  const double a = state.fpr[op.a][SlotOfA];
  const double b = state.fpr[op.b][SlotOfB];
  state.fpr[op.d] = {SlotOfA == 0 ? moved_to_ps0(state, a) : a, SlotOfB == 0 ? moved_to_ps1(b) : b};
}

double selected(const State& state, const Op& op, int slot) {
  return state.fpr[state.fpr[op.a][slot] >= 0 ? op.c : op.b][slot];
}

void select_double(State& state, const Op& op) { state.fpr[op.d][0] = selected(state, op, 0); }

void select_pair(State& state, const Op& op) {
  state.fpr[op.d] = {moved_to_ps0(state, selected(state, op, 0)), selected(state, op, 1)};
}

// The instructions on FPSCR itself. For each, `immediate` is the mask of the bits concerned.

void move_from_fpscr(State& state, const Op& op) {
  state.fpr[op.d][0] = from_bits(integer_prefix | state.fpscr.read());
}

void replace_fpscr_bits(State& state, u32 mask, u32 value) {
  state.fpscr.write((state.fpscr.read() & ~mask) | (value & mask));
}

void move_to_fpscr(State& state, const Op& op) {
  replace_fpscr_bits(state, op.immediate, static_cast<u32>(bits_of(state.fpr[op.b][0])));
}

/// The new value of the field is in the top four bits of `b`.
void set_fpscr_field(State& state, const Op& op) {
  replace_fpscr_bits(state, op.immediate, u32{op.b} >> 1 << std::countr_zero(op.immediate));
}

void clear_fpscr_bit(State& state, const Op& op) { replace_fpscr_bits(state, op.immediate, 0); }

void set_fpscr_bit(State& state, const Op& op) {
  state.fpscr.raise(op.immediate & fpscr::exceptions);
  replace_fpscr_bits(state, op.immediate, op.immediate);
}

/// Reading exception bits in this way clears them.
void move_fpscr_to_cr(State& state, const Op& op) {
  state.cr[op.d / 4] = state.fpscr.read() >> std::countr_zero(op.immediate) & 0xF;
  replace_fpscr_bits(state, op.immediate & (fpscr::fx | fpscr::exceptions), 0);
}

// Decoding.

constexpr u32 mask_of_field(u32 field) { return 0xF000'0000 >> 4 * field; }

/// mtfsf has a bit for each field, with the first field highest.
u32 mask_of_fields(Instruction instruction) {
  u32 mask = 0;
  for (int field = 0; field < 8; ++field) {
    if (instruction.bit(24 - field)) mask |= mask_of_field(field);
  }
  return mask;
}

template <void (*Meaning)(State&, const Op&)>
Op fpu_op(Instruction instruction, u32 immediate = 0) {
  return make_op(instruction.records() ? with_fpu<Meaning, true> : with_fpu<Meaning>, instruction,
                 immediate);
}

template <Operation Kind, class Shape>
Op calculation_op(Instruction instruction) {
  return instruction.records() ? make_op(calculate_exactly<Kind, Shape>, instruction, 1)
                               : make_op(handler<Calculation<Kind, Shape>>, instruction, 0);
}

/// These have the same five bits of extended opcode in all three groups.
template <class Shape>
std::optional<Op> decode_calculation(Instruction in) {
  using enum Operation;
  // clang-format off
  switch (in.bits(5, 1)) {
    case 18: return calculation_op<divide, Shape>(in);                     // fdiv
    case 20: return calculation_op<subtract, Shape>(in);                   // fsub
    case 21: return calculation_op<add, Shape>(in);                        // fadd
    case 25: return calculation_op<multiply, Shape>(in);                   // fmul
    case 28: return calculation_op<multiply_subtract, Shape>(in);          // fmsub
    case 29: return calculation_op<multiply_add, Shape>(in);               // fmadd
    case 30: return calculation_op<negative_multiply_subtract, Shape>(in); // fnmsub
    case 31: return calculation_op<negative_multiply_add, Shape>(in);      // fnmadd
    default: return std::nullopt;
  }
  // clang-format on
}

std::optional<Op> decode_double(Instruction in) {
  using enum SignChange;
  const u32 one_bit = 0x8000'0000 >> in.d();
  // clang-format off
  switch (in.bits(5, 1)) {
    case 23:  return fpu_op<select_double>(in);                               // fsel
    case 26:  return calculation_op<Operation::reciprocal_root, Double>(in);  // frsqrte
    default:  break;
  }
  switch (in.extended_opcode()) {
    case 0:   return make_op(with_fpu<compare_floats<0, false>>, in);         // fcmpu
    case 32:  return make_op(with_fpu<compare_floats<0, true>>, in);          // fcmpo
    case 12:  return calculation_op<Operation::round, Single>(in);            // frsp
    case 14:  return fpu_op<convert_to_integer<false>>(in);                   // fctiw
    case 15:  return fpu_op<convert_to_integer<true>>(in);                    // fctiwz
    case 40:  return fpu_op<move_double<flip>>(in);                           // fneg
    case 72:  return fpu_op<move_double<keep>>(in);                           // fmr
    case 136: return fpu_op<move_double<set>>(in);                            // fnabs
    case 264: return fpu_op<move_double<clear>>(in);                          // fabs
    case 38:  return fpu_op<set_fpscr_bit>(in, one_bit);                      // mtfsb1
    case 70:  return fpu_op<clear_fpscr_bit>(in, one_bit);                    // mtfsb0
    case 64:  return fpu_op<move_fpscr_to_cr>(in, mask_of_field(in.crf_s())); // mcrfs
    case 134: return fpu_op<set_fpscr_field>(in, mask_of_field(in.crf_d()));  // mtfsfi
    case 583: return fpu_op<move_from_fpscr>(in);                             // mffs
    case 711: return fpu_op<move_to_fpscr>(in, mask_of_fields(in));           // mtfsf
    default:  return decode_calculation<Double>(in);
  }
  // clang-format on
}

std::optional<Op> decode_paired(Instruction in) {
  using enum Operation;
  using enum SignChange;
  // clang-format off
  switch (in.bits(5, 1)) {
    case 10:  return calculation_op<add, Across<0>>(in);              // ps_sum0
    case 11:  return calculation_op<add, Across<1>>(in);              // ps_sum1
    case 12:  return calculation_op<multiply, Paired<0, 0>>(in);      // ps_muls0
    case 13:  return calculation_op<multiply, Paired<1, 1>>(in);      // ps_muls1
    case 14:  return calculation_op<multiply_add, Paired<0, 0>>(in);  // ps_madds0
    case 15:  return calculation_op<multiply_add, Paired<1, 1>>(in);  // ps_madds1
    case 23:  return fpu_op<select_pair>(in);                         // ps_sel
    case 24:  return calculation_op<reciprocal, Paired<>>(in);        // ps_res
    case 26:  return calculation_op<reciprocal_root, Paired<>>(in);   // ps_rsqrte
    default:  break;
  }
  switch (in.extended_opcode()) {
    case 0:   return make_op(with_fpu<compare_floats<0, false>>, in); // ps_cmpu0
    case 32:  return make_op(with_fpu<compare_floats<0, true>>, in);  // ps_cmpo0
    case 64:  return make_op(with_fpu<compare_floats<1, false>>, in); // ps_cmpu1
    case 96:  return make_op(with_fpu<compare_floats<1, true>>, in);  // ps_cmpo1
    case 40:  return fpu_op<move_pair<flip>>(in);                     // ps_neg
    case 72:  return fpu_op<move_pair<keep>>(in);                     // ps_mr
    case 136: return fpu_op<move_pair<set>>(in);                      // ps_nabs
    case 264: return fpu_op<move_pair<clear>>(in);                    // ps_abs
    case 528: return fpu_op<merge_slots<0, 0>>(in);                   // ps_merge00
    case 560: return fpu_op<merge_slots<0, 1>>(in);                   // ps_merge01
    case 592: return fpu_op<merge_slots<1, 0>>(in);                   // ps_merge10
    case 624: return fpu_op<merge_slots<1, 1>>(in);                   // ps_merge11
    default:  return decode_calculation<Paired<>>(in);
  }
  // clang-format on
}

}  // namespace

std::optional<Op> decode_floating_point(Instruction instruction) {
  switch (instruction.opcode()) {
    case group::paired:
      return decode_paired(instruction);
    case group::single_precision:
      if (instruction.bits(5, 1) == 24)  // fres
        return calculation_op<Operation::reciprocal, Single>(instruction);
      return decode_calculation<Single>(instruction);
    case group::double_precision:
      return decode_double(instruction);
    default:
      return std::nullopt;
  }
}

}  // namespace vaquita::console::gekko
