#include <vaquita/gx/commands.hpp>

namespace vaquita {
namespace {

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

constexpr std::size_t header_size(Opcode opcode) {
  switch (opcode) {
    case Opcode::draw:
      return 3;
    case Opcode::load_xf:
    case Opcode::load_indexed:
    case Opcode::load_bp:
      return 5;
    case Opcode::load_cp:
      return 6;
    case Opcode::call_list:
      return 9;
    default:
      return 1;
  }
}

}  // namespace

/// Each format's layout is worked out when a draw first needs it.
const VertexLayout& Decoder::layout_of(u32 vat) {
  if ((valid_layouts_ >> vat & 1) == 0) {
    layouts_[vat] = VertexLayout(registers_, vat);
    valid_layouts_ |= 1U << vat;
  }
  return layouts_[vat];
}

std::size_t Decoder::measure(ByteSpan bytes) {
  if (bytes.empty()) return 1;
  const Opcode opcode = classify(bytes[0]);
  const std::size_t header = header_size(opcode);
  if (bytes.size() < header) return header;
  if (opcode == Opcode::load_xf) return header + 4 * (bytes[2] % command::LoadXf::max_words + 1);
  if (opcode == Opcode::draw) {
    return header + read_big_endian<2>(&bytes[1]) * layout_of(vat_in(bytes[0])).size;
  }
  return header;
}

std::optional<Command> Decoder::decode(ByteSpan bytes) {
  // The result is built in place, because copying it would cost as much as the decoding does.
  std::optional<Command> decoded;
  const std::size_t size = measure(bytes);
  if (size > bytes.size()) return decoded;
  bytes = decoded.emplace().bytes = bytes.first(size);
  auto& operation = decoded->operation;
  const u8* operands = bytes.data() + 1;
  switch (classify(bytes[0])) {
    case Opcode::nop:
      break;
    case Opcode::load_cp:
      operation = command::LoadCp{operands[0], read_big_endian<4>(operands + 1)};
      break;
    case Opcode::load_xf:
      operation = command::LoadXf{read_big_endian<2>(operands + 2), bytes.subspan(5)};
      break;
    case Opcode::load_indexed:
      operation = command::LoadIndexed{.array = array_in(bytes[0]),
                                       .index = read_big_endian<2>(operands),
                                       .address = read_big_endian<2>(operands + 2) & 0xFFF,
                                       .words = (operands[2] >> 4) + 1U};
      break;
    case Opcode::call_list:
      operation = command::CallList{read_big_endian<4>(operands), read_big_endian<4>(operands + 4)};
      break;
    case Opcode::invalidate_vertex_cache:
      operation = command::InvalidateVertexCache{};
      break;
    case Opcode::load_bp:
      operation = command::LoadBp{operands[0], read_big_endian<3>(operands + 1)};
      break;
    case Opcode::draw:
      operation = command::Draw{.primitive = primitive_in(bytes[0]),
                                .vat = vat_in(bytes[0]),
                                .count = static_cast<u16>(read_big_endian<2>(operands)),
                                .vertices = bytes.subspan(3),
                                .layout = &layout_of(vat_in(bytes[0]))};
      break;
    default:
      operation = command::Unknown{};
  }
  return decoded;
}

bool Decoder::apply(const Command& command) {
  if (const auto* load = command.as<command::LoadBp>()) return load_bp(load->address, load->value);
  if (const auto* load = command.as<command::LoadCp>()) return load_cp(load->address, load->value);
  bool changed = false;
  if (const auto* load = command.as<command::LoadXf>()) {
    for (u32 word = 0; word < load->size(); ++word)
      changed |= load_xf(load->address + word, (*load)[word]);
  }
  return changed;
}

bool Decoder::load_cp(u32 address, u32 value) {
  const bool changed = registers_.load_cp(address, value);
  if (changed && address >= cp::VcdLow::slot.base && address < cp::ArrayBase::slot.base)
    valid_layouts_ = 0;
  return changed;
}

}  // namespace vaquita
