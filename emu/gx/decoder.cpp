#include <vaquita/gx/commands.hpp>

#include "gx/grammar.hpp"

namespace vaquita {

const VertexLayout& Decoder::layout_of(u32 vat) {
  if ((valid_layouts_ >> vat & 1) == 0) {
    layouts_[vat] = VertexLayout(registers_, vat);
    valid_layouts_ |= 1U << vat;
  }
  return layouts_[vat];
}

std::size_t Decoder::measure(ByteSpan bytes) {
  return grammar::read_command(*this, bytes, [](const auto&, ByteSpan) {});
}

std::optional<Command> Decoder::decode(ByteSpan bytes) {
  // The result is built in place, because copying it would cost as much as the decoding does.
  std::optional<Command> decoded;
  grammar::read_command(*this, bytes, [&](const auto& operation, ByteSpan whole) {
    decoded.emplace().operation = operation;
    decoded->bytes = whole;
  });
  return decoded;
}

bool Decoder::apply(const Command& command) {
  if (const auto* load = command.as<command::LoadBp>()) return load_bp(load->address, load->value);
  if (const auto* load = command.as<command::LoadCp>()) return load_cp(load->address, load->value);
  if (const auto* load = command.as<command::LoadXf>()) return load_xf(*load);
  return false;
}

}  // namespace vaquita
