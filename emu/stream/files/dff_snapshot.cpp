// Converts between the state of a console and the snapshot that a .dff keeps of it.
#include <bitset>
#include <vaquita/gx/texture_layout.hpp>

#include "stream/files/dff_format.hpp"
#include "stream/register_writes.hpp"

namespace vaquita::dff {
namespace {

/// Writing these would start an action, such as a copy.
bool skips_bp(u32 address) {
  constexpr std::array skipped{bp::DrawDone::slot,      bp::Token::slot,   bp::TokenInterrupt::slot,
                               bp::Copy::slot,          bp::Preload::slot, bp::PaletteLoad::slot,
                               bp::TextureCounter::slot};
  return std::ranges::any_of(skipped, [&](Slot slot) { return slot.base == address; });
}

/// The CP ignores some address bits, so a write to an unused address would land on a real register.
bool skips_cp(u32 address) {
  if (address < cp::MatrixIndexA::slot.base) return true;
  if (address < cp::VatA::slot.base) return address % 16 != 0;
  if (address < cp::ArrayBase::slot.base) return address % 16 >= cp::VatA::slot.count;
  return address >= cp::ArrayStride::slot.address(cp::ArrayStride::slot.count);
}

bool skips_xf(u32 address) {
  const auto between = [&](Slot before, Slot after) {
    return address >= before.address(before.count) && address < after.base;
  };
  return address == xf::ClocksPerVertex::slot.base ||
         between(xf::PostTransform::slot, xf::MatrixIndexA::slot) ||
         between(xf::ProjectionMode::slot, xf::TexGenCount::slot) ||
         between(xf::TexGen::slot, xf::PostTexGen::slot);
}

constexpr u32 block_size = bp::PaletteLoad::position_step;
using BlockSet = std::bitset<tmem_size / block_size>;

/// The blocks that hold a preloaded texture in use, even if all their texels are zero.
BlockSet preloaded_blocks(const Registers& registers) {
  BlockSet blocks;
  const auto mark = [&](u32 line, u32 size) {
    const u32 end = std::min(line * line_size + size, tmem_size);
    for (u32 block = line * line_size / block_size; block * block_size < end; ++block) {
      blocks.set(block);
    }
  };
  for (u32 map = 0; map < bp::TextureImage::slot.count; ++map) {
    const auto even = registers.get<bp::TextureEvenRegion>(map);
    if (!even.preloaded) continue;
    const auto image = registers.get<bp::TextureImage>(map);
    const TextureShape shape{image.format, image.width_minus_1 + 1, image.height_minus_1 + 1};
    const u32 odd_size = shape.format == TextureFormat::rgba8 ? shape.size() / 2 : 0;
    mark(even.line, shape.size() - odd_size);
    mark(registers.get<bp::TextureOddRegion>(map).line, odd_size);
  }
  return blocks;
}

std::vector<u8> mirror_palettes(ByteSpan tmem, const Registers& registers, u32 from, u32 to) {
  std::vector<u8> result(tmem.begin(), tmem.end());
  result.resize(tmem_size);
  const BlockSet taken = preloaded_blocks(registers);
  for (u32 offset = 0; offset < tmem_size / 2; offset += block_size) {
    const std::span target(&result[to + offset], block_size);
    if (is_blank(target) && !taken[(to + offset) / block_size]) {
      std::copy_n(&result[from + offset], block_size, target.begin());
    }
  }
  return result;
}

}  // namespace

Registers replay_snapshot(const Registers& snapshot) {
  Registers registers;
  for (u32 address = 0; address < snapshot.bp.size(); ++address) {
    if (!skips_bp(address)) registers.load_bp(address, snapshot.bp[address] & low_bits(24));
    if (!skips_cp(address)) registers.load_cp(address, snapshot.cp[address]);
  }
  for (u32 address = 0; address < snapshot.xf.size(); ++address) {
    if (!skips_xf(address)) registers.load_xf(address, snapshot.xf[address]);
  }
  return registers;
}

std::vector<u8> make_prelude(const Registers& registers) {
  return writes_between(replay_snapshot(registers), registers);
}

std::vector<u8> tmem_for_console(ByteSpan tmem, const Registers& registers) {
  return mirror_palettes(tmem, registers, 0, tmem_palettes);
}

std::vector<u8> tmem_for_dolphin(ByteSpan tmem, const Registers& registers) {
  return mirror_palettes(tmem, registers, tmem_palettes, 0);
}

}  // namespace vaquita::dff
