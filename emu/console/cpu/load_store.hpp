// Loads and stores.
//
// A *transfer* says what an instruction moves, and an addressing *mode* where. A transfer reaches
// memory through a *port*, and is compiled once for each: quick ones for cached RAM and for the
// gather pipe, and a general one for everything else.
#pragma once

#include "console/cpu/float/quantization.hpp"
#include "console/cpu/handlers.hpp"

namespace vaquita::console::gekko {

// Ports. Offsets count from the instruction's effective address.

struct CachedRamPort {
  AddressSpace& memory;
  std::size_t index;

  template <class T>
  T read(u32 offset = 0) const {
    return memory.read_ram<T>(index + offset);
  }
  template <class T>
  void write(T value, u32 offset = 0) const {
    memory.write_ram(index + offset, value, AddressSpace::cached_mark);
  }
};

struct PipePort {
  GatherPipe& pipe;

  template <class T>
  void write(T value) const {
    pipe.append(value);
  }
};

struct GeneralPort {
  AddressSpace& memory;
  u32 address;

  template <class T>
  T read(u32 offset = 0) const {
    return memory.read<T>(address + offset);
  }
  template <class T>
  void write(T value, u32 offset = 0) const {
    memory.write(address + offset, value);
  }
};

// Transfers. Each has a function `run`, and these are the defaults for the rest.

struct Transfer {
  static constexpr bool needs_fpu = false;
  /// If the transfer is a single store that programs aim at the gather pipe, its greatest size.
  static constexpr u32 pipe_size = 0;
  /// The effective address is rounded down to a multiple of this.
  static constexpr u32 granule = 1;
  static u32 cost(const State& /*state*/, const Op& /*op*/) { return 1; }
};

struct FloatTransfer : Transfer {
  static constexpr bool needs_fpu = true;
};

/// A signed `T` has its sign extended.
template <class T>
struct Load : Transfer {
  static void run(State& state, const Op& op, auto port) {
    state.gpr[op.d] = static_cast<T>(port.template read<std::make_unsigned_t<T>>());
  }
};

template <class T>
struct Store : Transfer {
  static constexpr u32 pipe_size = sizeof(T);
  static void run(State& state, const Op& op, auto port) {
    port.write(static_cast<T>(state.gpr[op.d]));
  }
};

template <class T>
struct LoadReversed : Transfer {
  static void run(State& state, const Op& op, auto port) {
    state.gpr[op.d] = reverse_bytes(port.template read<T>());
  }
};

template <class T>
struct StoreReversed : Transfer {
  static void run(State& state, const Op& op, auto port) {
    port.write(reverse_bytes(static_cast<T>(state.gpr[op.d])));
  }
};

struct LoadAndReserve : Transfer {
  static void run(State& state, const Op& op, auto port) {
    Load<u32>::run(state, op, port);
    state.has_reservation = true;
  }
};

/// It succeeds even at another address than the reserved one. Evidence: Andrew Church's console
/// test.
struct StoreConditional : Transfer {
  static void run(State& state, const Op& op, auto port) {
    if (state.has_reservation) Store<u32>::run(state, op, port);
    state.cr[0] = (state.has_reservation ? condition::equal : 0) | state.xer.summary_overflow;
    state.has_reservation = false;
  }
};

/// lmw and stmw move all the registers from the one that they name.
struct MultipleTransfer : Transfer {
  static u32 cost(const State& /*state*/, const Op& op) {
    return clocks::multiple_start + 32 - op.d;
  }
};

struct LoadMultiple : MultipleTransfer {
  static void run(State& state, const Op& op, auto port) {
    for (u32 number = op.d, offset = 0; number < 32; ++number, offset += 4)
      state.gpr[number] = port.template read<u32>(offset);
  }
};

struct StoreMultiple : MultipleTransfer {
  static void run(State& state, const Op& op, auto port) {
    for (u32 number = op.d, offset = 0; number < 32; ++number, offset += 4)
      port.write(state.gpr[number], offset);
  }
};

/// A string fills registers from their top bytes, and wraps from r31 to r0. Its length is in `c`,
/// or if that is 0 in XER.
struct StringTransfer : Transfer {
  static u32 length(const State& state, const Op& op) {
    return op.c != 0 ? op.c : state.xer.string_control % AddressSpace::longest_access;
  }
  static u32 cost(const State& state, const Op& op) {
    return clocks::multiple_start + (length(state, op) + 3) / 4;
  }
  static u32& register_of(State& state, const Op& op, u32 byte) {
    return state.gpr[(op.d + byte / 4) % 32];
  }
  static u32 shift_of(u32 byte) { return 24 - byte % 4 * 8; }
};

struct LoadString : StringTransfer {
  static void run(State& state, const Op& op, auto port) {
    for (u32 byte = 0; byte < length(state, op); ++byte) {
      const u32 value = u32{port.template read<u8>(byte)} << shift_of(byte);
      u32& target = register_of(state, op, byte);
      target = byte % 4 == 0 ? value : target | value;
    }
  }
};

struct StoreString : StringTransfer {
  static void run(State& state, const Op& op, auto port) {
    for (u32 byte = 0; byte < length(state, op); ++byte)
      port.write(static_cast<u8>(register_of(state, op, byte) >> shift_of(byte)), byte);
  }
};

struct ZeroLine : Transfer {
  static constexpr u32 granule = Ram::line_size;
  static u32 cost(const State& /*state*/, const Op& /*op*/) { return clocks::zero_line; }
  static void run(State& /*state*/, const Op& /*op*/, auto port) {
    for (u32 offset = 0; offset < Ram::line_size; offset += sizeof(u64)) port.write(u64{0}, offset);
  }
};

struct LoadSingle : FloatTransfer {
  static void run(State& state, const Op& op, auto port) {
    const double value = widen(port.template read<u32>());
    state.fpr[op.d] = {value, value};
  }
};

/// It spares ps1. libogc relies on that when it restores a thread's registers.
struct LoadDouble : FloatTransfer {
  static void run(State& state, const Op& op, auto port) {
    state.fpr[op.d][0] = from_bits(port.template read<u64>());
  }
};

struct StoreSingle : FloatTransfer {
  static constexpr u32 pipe_size = sizeof(u32);
  static void run(State& state, const Op& op, auto port) { port.write(narrow(state.fpr[op.d][0])); }
};

struct StoreDouble : FloatTransfer {
  static void run(State& state, const Op& op, auto port) {
    port.write(bits_of(state.fpr[op.d][0]));
  }
};

struct StoreFloatAsInteger : FloatTransfer {
  static void run(State& state, const Op& op, auto port) {
    port.write(static_cast<u32>(bits_of(state.fpr[op.d][0])));
  }
};

/// psq_l and psq_st have their W bit and the number of a GQR in `c`. A pair is a single access.
struct QuantizedTransfer : FloatTransfer {
  static bool is_pair(const Op& op) { return op.c < 8; }
  static u32 gqr(const State& state, const Op& op) { return state.spr[spr::gqr0 + op.c % 8]; }

  /// Calls `move` with a value of the element's type, and one of an integer twice as wide.
  static void with_types(Quantization::Type type, auto move) {
    using enum Quantization::Type;
    if (type < unsigned8) [[likely]]
      return move(u32{}, u64{});
    if (type == unsigned8) return move(u8{}, u16{});
    if (type == signed8) return move(s8{}, u16{});
    if (type == unsigned16) return move(u16{}, u32{});
    return move(s16{}, u32{});
  }
};

struct LoadQuantized : QuantizedTransfer {
  static void run(State& state, const Op& op, auto port) {
    const Quantization format(gqr(state, op) >> 16);
    with_types(format.type, [&]<class Element, class Pair>(Element, Pair) {
      const auto slot = [&](auto bits) {
        return dequantize(static_cast<Element>(bits), format.scale);
      };
      if (is_pair(op)) {
        const auto pair = port.template read<Pair>();
        state.fpr[op.d] = {slot(pair >> 8 * sizeof(Element)), slot(pair)};
      } else {
        state.fpr[op.d] = {slot(port.template read<std::make_unsigned_t<Element>>()), 1};
      }
    });
  }
};

struct StoreQuantized : QuantizedTransfer {
  static constexpr u32 pipe_size = sizeof(u64);
  static void run(State& state, const Op& op, auto port) {
    const Quantization format(gqr(state, op));
    with_types(format.type, [&]<class Element, class Pair>(Element, Pair) {
      const auto bits = [&](int slot) {
        return static_cast<std::make_unsigned_t<Element>>(
            quantize<Element>(state.fpr[op.d][slot], format.scale));
      };
      if (is_pair(op)) {
        port.write(static_cast<Pair>(Pair{bits(0)} << 8 * sizeof(Element) | bits(1)));
      } else {
        port.write(bits(0));
      }
    });
  }
};

// Addressing. As a base, r0 stands for the number 0. The decoder sees to that, so the handlers need
// not.

enum class Mode : u8 { absolute, displaced, indexed };

template <class Move, Mode From>
u32 effective_address(const State& state, const Op& op) {
  const u32 base = From == Mode::absolute ? 0 : state.gpr[op.a];
  return (base + (From == Mode::indexed ? state.gpr[op.b] : op.immediate)) & ~(Move::granule - 1);
}

template <class Move, bool Updates>
[[gnu::noinline]] void access_anything(Core& core, const Op* op, Budget budget, u32 address) {
  // The Op is copied, since a watch that is set during the access may replace it.
  return run_settled(core, op, budget, [&core, operands = *op, address] {
    Move::run(core, operands, GeneralPort{core.memory, address});
    if constexpr (Updates) core.gpr[operands.a] = address;
    return Move::cost(core, operands);
  });
}

template <class Move>
bool stored_quietly(Core& core, const Op& op, u32 address) {
  if constexpr (Move::pipe_size != 0) {
    if (core.memory.is_pipe(address) && core.memory.pipe.is_quiet_for(Move::pipe_size)) {
      Move::run(core, op, PipePort{core.memory.pipe});
      return true;
    }
  }
  return false;
}

template <class Move>
bool is_refused(const Core& core) {
  return Move::needs_fpu && !core.has(msr::float_available);
}

/// MEM2 and the gather pipe are quick too, but they stay out of the many fused handlers.
template <class Move, bool Updates>
[[gnu::noinline, gnu::flatten]] void access_elsewhere(Core& core, const Op* op, Budget budget,
                                                      u32 address) {
  if (is_refused<Move>(core)) return refuse_float(core, op, budget);
  std::size_t index = 0;
  if (core.memory.find_cached_ram(address, index)) {
    Move::run(core, *op, CachedRamPort{core.memory, index});
  } else if (!stored_quietly<Move>(core, *op, address)) {
    return access_anything<Move, Updates>(core, op, budget, address);
  }
  if constexpr (Updates) core.gpr[op->a] = address;
  return finish(core, op, budget, Move::cost(core, *op));
}

/// With `Updates`, the effective address is written back to rA.
template <class Move, Mode From = Mode::displaced, bool Updates = false>
struct Access : Kind {
  static bool run(Core& core, const Op& op) {
    const u32 address = effective_address<Move, From>(core, op);
    std::size_t index = 0;
    if (is_refused<Move>(core) || !core.memory.find_cached_mem1(address, index)) [[unlikely]]
      return false;
    Move::run(core, op, CachedRamPort{core.memory, index});
    if constexpr (Updates) core.gpr[op.a] = address;
    return true;
  }
  [[gnu::noinline]] static void divert(Core& core, const Op* op, Budget budget) {
    return access_elsewhere<Move, Updates>(core, op, budget,
                                           effective_address<Move, From>(core, *op));
  }
  static u32 cost(const State& state, const Op& op) { return Move::cost(state, op); }
};

template <class Move, Mode From, bool Updates>
constexpr Handler access = handler<Access<Move, From, Updates>>;

}  // namespace vaquita::console::gekko
