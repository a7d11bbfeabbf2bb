#include <vaquita/gx/registers.hpp>

namespace vaquita {
namespace {

TevValue read_bank(const std::array<u32, 8>& bank, u32 index) {
  const auto first = unpack<bp::TevRedAlpha>(bank[2 * index]);
  const auto second = unpack<bp::TevBlueGreen>(bank[2 * index + 1]);
  return {static_cast<s16>(first.r), static_cast<s16>(second.g), static_cast<s16>(second.b),
          static_cast<s16>(first.a)};
}

}  // namespace

bool Registers::load(Bus bus, u32 address, u32 value) {
  if (bus == Bus::cp) return load_cp(address, value);
  return bus == Bus::xf ? load_xf(address, value) : load_bp(address, value);
}

TevValue Registers::tev_color(TevRegister which) const {
  return read_bank(tev_banks[0], static_cast<u32>(which));
}

TevValue Registers::tev_konst(u32 index) const { return read_bank(tev_banks[1], index); }

TevStageSetup Registers::tev_stage(u32 stage) const {
  const auto order = get<bp::TevOrder>(stage / 2);
  const auto konst = get<bp::TevKonstSelect>(stage / 2);
  const u32 half = stage % 2;
  return {.color = get<bp::TevColor>(stage),
          .alpha = get<bp::TevAlpha>(stage),
          .indirect = get<bp::IndirectCommand>(stage),
          .map = order.map[half],
          .coord = order.coord[half],
          .textured = order.textured[half],
          .raster = order.raster[half],
          .konst_color = konst.color[half],
          .konst_alpha = konst.alpha[half]};
}

std::array<Component, 4> Registers::swap_table(u32 table) const {
  const auto first = get<bp::TevKonstSelect>(2 * table).swap;
  const auto second = get<bp::TevKonstSelect>(2 * table + 1).swap;
  return {first[0], first[1], second[0], second[1]};
}

u32 Registers::tex_matrix_row(u32 coord) const {
  const auto a = get<xf::MatrixIndexA>();
  const auto b = get<xf::MatrixIndexB>();
  return std::array{a.tex0, a.tex1, a.tex2, a.tex3, b.tex4, b.tex5, b.tex6, b.tex7}[coord];
}

}  // namespace vaquita
