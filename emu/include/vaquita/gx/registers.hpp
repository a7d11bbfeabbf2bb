// The state that commands write: the registers of the command processor (CP), of the transform unit
// (XF), and of all the later stages (BP).
#pragma once

#include <array>
#include <utility>
#include <vaquita/registers/bp_pixel.hpp>
#include <vaquita/registers/bp_raster.hpp>
#include <vaquita/registers/bp_tev.hpp>
#include <vaquita/registers/bp_texture.hpp>
#include <vaquita/registers/cp.hpp>
#include <vaquita/registers/xf.hpp>
#include <vaquita/registers/xf_memory.hpp>

namespace vaquita {

/// The conventional distance from EFB coordinates to screen coordinates, on both axes.
inline constexpr int screen_origin = 342;

/// Red, green, blue and alpha in the signed 11 bits of a TEV register.
using TevValue = std::array<s16, 4>;

/// Everything about one TEV stage, gathered from the registers that stages share.
struct TevStageSetup {
  bp::TevColor color;
  bp::TevAlpha alpha;
  bp::IndirectCommand indirect;
  u32 map = 0;
  u32 coord = 0;
  bool textured = false;
  RasterSource raster{};
  Konst konst_color{};
  Konst konst_alpha{};
};

/// Whether a write to this BP register starts an action, such as a copy, and so matters even when
/// it changes no bit.
constexpr bool bp_write_acts(u32 address) {
  switch (address) {
    case bp::DrawDone::slot.base:
    case bp::Token::slot.base:
    case bp::TokenInterrupt::slot.base:
    case bp::Copy::slot.base:
    case bp::BoundingBoxX::slot.base:
    case bp::BoundingBoxY::slot.base:
    case bp::PixelCounters::slot.base:
    case bp::Preload::slot.base:
    case bp::PaletteLoad::slot.base:
    case bp::TextureInvalidate::slot.base:
      return true;
    default:
      return false;
  }
}

struct Registers {
  std::array<u32, 256> cp{};
  std::array<u32, xf::address_count> xf{};
  std::array<u32, 256> bp{};
  u32 bp_mask = 0xFFFFFF;  ///< The bits that the next BP write may change.
  /// The TEV's colour registers and its constants share BP 0xE0 to 0xE7, and a bit in the written
  /// value chooses between them. Bank 0 holds PREV and C0 to C2, and bank 1 holds K0 to K3.
  std::array<std::array<u32, 8>, 2> tev_banks{};

  /// The state that programs can count on after their library has started: see docs/streams.md.
  static const Registers& startup();

  // Each of these applies one write as the hardware does, and says whether anything changed.
  bool load_cp(u32 address, u32 value) {
    // The high four bits of an address choose a group of 1, 8 or 16 registers. The CP ignores those
    // of the low four bits that the group does not need.
    const u32 decoded_bits = address < cp::VatA::slot.base        ? 0xF0
                             : address < cp::ArrayBase::slot.base ? 0xF7
                                                                  : 0xFF;
    return std::exchange(cp[address & decoded_bits], value) != value;
  }
  bool load_xf(u32 address, u32 value) {
    return address < xf.size() && std::exchange(xf[address], value) != value;
  }
  bool load_bp(u32 address, u32 value) {
    const u32 merged = bp_after(address, value);
    // The write mask lasts for one write only.
    bp_mask = address == bp::WriteMask::slot.base ? merged : low_bits(24);
    const bool changed = std::exchange(bp[address], merged) != merged;
    const u32 word = address - bp::TevRedAlpha::slot.base;
    if (word >= tev_banks[0].size()) return changed;
    const u32 bank = unpack<bp::TevRedAlpha>(merged).konst ? 1 : 0;
    return std::exchange(tev_banks[bank][word], merged) != merged || changed;
  }
  bool load(Bus bus, u32 address, u32 value);

  /// What a BP register would hold after a write of `value`, which changes only the bits of the
  /// write mask.
  u32 bp_after(u32 address, u32 value) const {
    return (bp[address] & ~bp_mask) | (value & bp_mask);
  }

  u32 word(Bus bus, u32 address) const {
    return bus == Bus::bp ? bp[address] : bus == Bus::xf ? xf[address] : cp[address];
  }
  template <Register R>
  R get(u32 index = 0) const {
    return unpack<R>(word(R::slot.bus, R::slot.address(index)));
  }
  template <Register R>
  bool set(R value, u32 index = 0) {
    return load(R::slot.bus, R::slot.address(index), pack(value));
  }

  float xf_float(u32 address) const { return std::bit_cast<float>(xf[address]); }
  TevValue tev_color(TevRegister which) const;
  TevValue tev_konst(u32 index) const;
  TevStageSetup tev_stage(u32 stage) const;
  std::array<Component, 4> swap_table(u32 table) const;
  /// The matrix row that texture coordinate `coord` uses when the vertex names none.
  u32 tex_matrix_row(u32 coord) const;

  friend bool operator==(const Registers&, const Registers&) = default;
};

}  // namespace vaquita
