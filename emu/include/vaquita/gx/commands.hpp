// The command stream's grammar. Everything that reads a stream does it with this one decoder, so
// no two tools can disagree about where a command ends.
#pragma once

#include <optional>
#include <vaquita/gx/vertex_layout.hpp>
#include <variant>

namespace vaquita {

enum class Opcode : u8 {
  nop = 0x00,
  load_cp = 0x08,
  load_xf = 0x10,
  load_indexed = 0x20,  ///< Plus 8 for each of the arrays A to D.
  call_list = 0x40,
  metrics = 0x44,
  invalidate_vertex_cache = 0x48,
  load_bp = 0x61,
  draw = 0x80,  ///< Plus 8 times the primitive, plus the vertex format.
};

namespace command {

/// One byte with no effect. Besides 0x00 and 0x44, consoles also ignore 0x01 to 0x07 and 0x3F.
struct Nop {};

struct LoadCp {
  u8 address = 0;
  u32 value = 0;
};

struct LoadXf {
  static constexpr u32 max_words = 16;

  u32 address = 0;
  ByteSpan data;

  u32 size() const { return static_cast<u32>(data.size() / 4); }
  u32 operator[](u32 word) const { return read_big_endian<4>(&data[std::size_t{word} * 4]); }
};

/// Copies `words` words from element `index` of CP array `array` (12 to 15) into XF memory.
struct LoadIndexed {
  static constexpr u32 first_array = 12;

  u32 array = 0;
  u32 index = 0;
  u32 address = 0;
  u32 words = 0;
};

/// The hardware ignores the low five bits of both.
struct CallList {
  u32 address = 0;
  u32 size = 0;
};

struct InvalidateVertexCache {};

struct LoadBp {
  u8 address = 0;
  u32 value = 0;  ///< Before the write mask.
};

struct Draw {
  static constexpr u32 max_count = 0xFFFF;
  /// Where to cut a draw that is too long for one command. As a multiple of 12, it ends on a whole
  /// line, triangle and quad, and keeps the winding of a strip.
  static constexpr u32 split_count = max_count / 12 * 12;

  Primitive primitive{};
  u8 vat = 0;
  u16 count = 0;
  ByteSpan vertices;
  const VertexLayout* layout = nullptr;  ///< Valid until the decoder reads its next command.

  const u8* vertex(u32 number) const {
    return vertices.data() + std::size_t{number} * layout->size;
  }
};

/// One byte that is not a valid opcode.
struct Unknown {};

}  // namespace command

struct Command {
  std::variant<command::Nop, command::LoadCp, command::LoadXf, command::LoadIndexed,
               command::CallList, command::InvalidateVertexCache, command::LoadBp, command::Draw,
               command::Unknown>
      operation;
  ByteSpan bytes;  ///< The whole command, starting with its opcode.

  template <class Kind>
  const Kind* as() const {
    return std::get_if<Kind>(&operation);
  }
};

/// Reads commands, and keeps the registers that they write.
class Decoder {
 public:
  explicit Decoder(const Registers& registers = {}) : registers_(registers) {}

  /// The size of the command at the start of `bytes`. If they end inside its header, which holds
  /// that size, this gives the size of the header instead.
  std::size_t measure(ByteSpan bytes);
  /// The command at the start of `bytes`, or nothing if they hold only part of it.
  std::optional<Command> decode(ByteSpan bytes);
  /// Applies a CP, XF or BP load, and says whether it changed a register. Other commands need
  /// memory, and are left to the caller.
  bool apply(const Command& command);

  /// Decodes and applies the commands in `bytes`, calling `visit(command, offset, changed)` after
  /// each. Returns how many bytes it used, which leaves out an incomplete command at the end.
  std::size_t scan(ByteSpan bytes, auto&& visit) {
    std::size_t offset = 0;
    while (const std::optional<Command> command = decode(bytes.subspan(offset))) {
      visit(*command, offset, apply(*command));
      offset += command->bytes.size();
    }
    return offset;
  }

  const Registers& registers() const { return registers_; }
  bool load_cp(u32 address, u32 value) {
    const bool changed = registers_.load_cp(address, value);
    if (changed && address >= cp::VcdLow::slot.base && address < cp::ArrayBase::slot.base)
      valid_layouts_ = 0;
    return changed;
  }
  bool load_xf(u32 address, u32 value) { return registers_.load_xf(address, value); }
  bool load_xf(const command::LoadXf& words) {
    const u32 count =
        std::min(words.size(), xf::address_count - std::min(words.address, xf::address_count));
    u32 differences = 0;
    for (u32 word = 0; word < count; ++word) {
      const u32 value = words[word];
      differences |= std::exchange(registers_.xf[words.address + word], value) ^ value;
    }
    return differences != 0;
  }
  bool load_bp(u32 address, u32 value) { return registers_.load_bp(address, value); }
  /// The layout of one of the eight vertex formats, which is worked out when it is first needed.
  const VertexLayout& layout_of(u32 vat);

 private:
  Registers registers_;
  std::array<VertexLayout, cp::VatA::slot.count> layouts_{};
  u32 valid_layouts_ = 0;  ///< Bit n is set if layouts_[n] matches the registers.
};

}  // namespace vaquita
