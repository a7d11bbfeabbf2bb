// Decodes the loads and stores.
#include "console/cpu/load_store.hpp"

#include "console/cpu/decode.hpp"

namespace vaquita::console::gekko {
namespace {

template <class Move>
Op displaced_op(Instruction instruction, u32 displacement) {
  return make_op(instruction.a() == 0 ? access<Move, Mode::absolute, false>
                                      : access<Move, Mode::displaced, false>,
                 instruction, displacement);
}

template <class Move>
Op indexed_op(Instruction instruction) {
  if (instruction.a() != 0) return make_op(access<Move, Mode::indexed, false>, instruction);
  Op op = make_op(access<Move, Mode::displaced, false>, instruction, 0);
  op.a = op.b;
  return op;
}

/// For a transfer that comes in all four forms: displaced or indexed, and with update or without.
template <class Move>
Op any_form_op(Instruction instruction, bool is_indexed, bool updates, u32 displacement) {
  if (!updates)
    return is_indexed ? indexed_op<Move>(instruction)
                      : displaced_op<Move>(instruction, displacement);
  return make_op(
      is_indexed ? access<Move, Mode::indexed, true> : access<Move, Mode::displaced, true>,
      instruction, displacement);
}

/// `opcode` is that of the displaced form. The odd one after it is the form with update.
std::optional<Op> decode_ordinary_access(Instruction in, u32 opcode, bool is_indexed) {
  const auto op = [&]<class Move>(Move) {
    return any_form_op<Move>(in, is_indexed, opcode % 2 != 0, in.signed_immediate());
  };
  // clang-format off
  switch (opcode & ~1U) {
    case 32: return op(Load<u32>{});    // lwz
    case 34: return op(Load<u8>{});     // lbz
    case 36: return op(Store<u32>{});   // stw
    case 38: return op(Store<u8>{});    // stb
    case 40: return op(Load<u16>{});    // lhz
    case 42: return op(Load<s16>{});    // lha
    case 44: return op(Store<u16>{});   // sth
    case 48: return op(LoadSingle{});   // lfs
    case 50: return op(LoadDouble{});   // lfd
    case 52: return op(StoreSingle{});  // stfs
    case 54: return op(StoreDouble{});  // stfd
    default: return std::nullopt;
  }
  // clang-format on
}

Op with_c(Op op, u32 c) {
  op.c = static_cast<u8>(c);
  return op;
}

std::optional<Op> decode_indexed_access(Instruction in) {
  // The ordinary ones end in 23, and the rest of the extended opcode follows the displaced form's.
  if (in.bits(5, 1) == 23) {
    if (const auto op = decode_ordinary_access(in, 32 + in.bits(10, 6), true)) return op;
  }
  const u32 string_length = in.b() == 0 ? 32 : in.b();
  // clang-format off
  switch (in.extended_opcode()) {
    case 20:   return indexed_op<LoadAndReserve>(in);                          // lwarx
    case 150:  return indexed_op<StoreConditional>(in);                        // stwcx.
    case 534:  return indexed_op<LoadReversed<u32>>(in);                       // lwbrx
    case 790:  return indexed_op<LoadReversed<u16>>(in);                       // lhbrx
    case 662:  return indexed_op<StoreReversed<u32>>(in);                      // stwbrx
    case 918:  return indexed_op<StoreReversed<u16>>(in);                      // sthbrx
    case 533:  return with_c(indexed_op<LoadString>(in), 0);                   // lswx
    case 661:  return with_c(indexed_op<StoreString>(in), 0);                  // stswx
    case 597:  return with_c(displaced_op<LoadString>(in, 0), string_length);  // lswi
    case 725:  return with_c(displaced_op<StoreString>(in, 0), string_length); // stswi
    // These two are meant for an external device, and the console's memory and registers answer
    // them. Evidence: the unpacker of Swiss, which runs on consoles, reaches registers so.
    case 310:  return indexed_op<Load<u32>>(in);                               // eciwx
    case 438:  return indexed_op<Store<u32>>(in);                              // ecowx
    case 983:  return indexed_op<StoreFloatAsInteger>(in);                     // stfiwx
    case 1014: return indexed_op<ZeroLine>(in);                                // dcbz
    default:   return std::nullopt;
  }
  // clang-format on
}

template <class Move>
Op quantized_op(Instruction in) {
  if (in.opcode() == group::paired)
    return with_c(any_form_op<Move>(in, true, in.bit(6), 0), in.bits(10, 7));
  return with_c(any_form_op<Move>(in, false, in.opcode() % 2 != 0, in.signed_bits(11)),
                in.bits(15, 12));
}

}  // namespace

std::optional<Op> decode_load_store(Instruction instruction) {
  switch (instruction.opcode()) {
    case 46:  // lmw
      return displaced_op<LoadMultiple>(instruction, instruction.signed_immediate());
    case 47:  // stmw
      return displaced_op<StoreMultiple>(instruction, instruction.signed_immediate());
    case 56:  // psq_l
    case 57:  // psq_lu
      return quantized_op<LoadQuantized>(instruction);
    case 60:  // psq_st
    case 61:  // psq_stu
      return quantized_op<StoreQuantized>(instruction);
    case group::paired:
      if (instruction.bits(5, 1) == 6) return quantized_op<LoadQuantized>(instruction);   // psq_lx
      if (instruction.bits(5, 1) == 7) return quantized_op<StoreQuantized>(instruction);  // psq_stx
      if (instruction.extended_opcode() == 1014)
        return indexed_op<ZeroLine>(instruction);  // dcbz_l
      return std::nullopt;
    case group::integer:
      return decode_indexed_access(instruction);
    default:
      return decode_ordinary_access(instruction, instruction.opcode(), false);
  }
}

}  // namespace vaquita::console::gekko
