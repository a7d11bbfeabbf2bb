// How the stream's bytes spell commands. The Decoder is built on this. The command processor calls
// it directly, since it has no use for a Command that holds any kind of operation.
#pragma once

#include <vaquita/gx/commands.hpp>

namespace vaquita::grammar {

// Two groups of opcodes carry operands in their low bits. A draw is 10pppvvv, for its primitive and
// its vertex format. An indexed load is 001aa000, for its array.
constexpr Primitive primitive_in(u8 opcode) { return static_cast<Primitive>(opcode >> 3 & 7); }
constexpr u8 vat_in(u8 opcode) { return opcode & 7; }
constexpr u32 array_in(u8 opcode) { return command::LoadIndexed::first_array + (opcode >> 3 & 3U); }

constexpr Opcode classify(u8 first) {
  if (first >= 0x80 && first < 0xC0) return Opcode::draw;
  if ((first & ~0x18) == 0x20) return Opcode::load_indexed;
  // Shipped games send these, and consoles pass over them (console reports).
  if (first < 0x08 || first == 0x3F || first == 0x44) return Opcode::nop;
  return static_cast<Opcode>(first);
}

/// Returns the size of the command at the start of `bytes`, or of its header if they end inside
/// that. If they hold all of it, this first calls `take(operation, its bytes)`.
template <class Take>
[[gnu::always_inline]] inline std::size_t read_command(Decoder& decoder, ByteSpan bytes,
                                                       const Take& take) {
  if (bytes.empty()) return 1;
  const u8 first = bytes[0];
  const u8* operands = bytes.data() + 1;
  const auto command = [&](std::size_t size, const auto& operation) {
    if (size <= bytes.size()) take(operation(size), bytes.first(size));
    return size;
  };
  // Register writes are most of a stream, so they are tried first.
  if (static_cast<Opcode>(first) == Opcode::load_bp) {
    return command(5, [&](std::size_t) {
      return command::LoadBp{operands[0], read_big_endian<4>(operands) & low_bits(24)};
    });
  }
  if (static_cast<Opcode>(first) == Opcode::load_xf) {
    constexpr std::size_t header = 5;
    if (bytes.size() < header) return header;
    const std::size_t words = operands[1] % command::LoadXf::max_words + 1;
    return command(header + 4 * words, [&](std::size_t size) {
      return command::LoadXf{read_big_endian<2>(operands + 2),
                             bytes.subspan(header, size - header)};
    });
  }
  if (static_cast<Opcode>(first) == Opcode::load_cp) {
    return command(6, [&](std::size_t) {
      return command::LoadCp{operands[0], read_big_endian<4>(operands + 1)};
    });
  }
  switch (classify(first)) {
    case Opcode::nop:
      return command(1, [](std::size_t) { return command::Nop{}; });
    case Opcode::invalidate_vertex_cache:
      return command(1, [](std::size_t) { return command::InvalidateVertexCache{}; });
    case Opcode::load_indexed:
      return command(5, [&](std::size_t) {
        return command::LoadIndexed{.array = array_in(first),
                                    .index = read_big_endian<2>(operands),
                                    .address = read_big_endian<2>(operands + 2) & 0xFFF,
                                    .words = (operands[2] >> 4) + 1U};
      });
    case Opcode::call_list:
      return command(9, [&](std::size_t) {
        return command::CallList{read_big_endian<4>(operands), read_big_endian<4>(operands + 4)};
      });
    case Opcode::draw: {
      constexpr std::size_t header = 3;
      if (bytes.size() < header) return header;
      const VertexLayout& layout = decoder.layout_of(vat_in(first));
      const auto count = static_cast<u16>(read_big_endian<2>(operands));
      return command(header + std::size_t{count} * layout.size, [&](std::size_t size) {
        return command::Draw{.primitive = primitive_in(first),
                             .vat = vat_in(first),
                             .count = count,
                             .vertices = bytes.subspan(header, size - header),
                             .layout = &layout};
      });
    }
    default:
      return command(1, [](std::size_t) { return command::Unknown{}; });
  }
}

}  // namespace vaquita::grammar
