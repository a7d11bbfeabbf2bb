// The registers that libogc sends only when the next draw begins, or at GX_Flush.
#include "gx/sampled_maps.hpp"
#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

using Location = std::pair<Bus, u32>;

/// Lists one register of each of these families, then the next of each, and so on.
template <Register First, Register... Others>
void list_registers(std::vector<Location>& order) {
  for (u32 index = 0; index < First::slot.count; ++index) {
    for (const Slot& slot : {First::slot, Others::slot...})
      order.emplace_back(slot.bus, slot.address(index));
  }
}

const std::vector<Location>& deferred_order() {
  // It is never destroyed, since the program's own destructors may draw.
  static const auto* const registers = [] {
    auto* order = new std::vector<Location>;
    list_registers<bp::GenMode, cp::VcdLow, cp::VcdHigh, xf::InputCounts>(*order);
    list_registers<cp::VatA, cp::VatB, cp::VatC>(*order);
    list_registers<xf::AmbientColor>(*order);
    list_registers<xf::MaterialColor>(*order);
    list_registers<xf::ChannelCount>(*order);
    list_registers<xf::ChannelControl>(*order);
    list_registers<xf::TexGenCount>(*order);
    list_registers<xf::TexGen, xf::PostTexGen>(*order);
    list_registers<cp::MatrixIndexA, xf::MatrixIndexA, cp::MatrixIndexB, xf::MatrixIndexB>(*order);
    return order;
  }();
  return *registers;
}

/// Calls `visit(coordinate, map)` for each enabled indirect stage.
void for_each_indirect_look_up(const Shadow& shadow, auto&& visit) {
  const auto sources = shadow.registers.get<bp::IndirectSources>();
  for (u32 stage = 0; stage < shadow.registers.get<bp::GenMode>().indirect_stages; ++stage) {
    const bool exists = stage < GX_MAX_INDTEXSTAGE;
    visit(exists ? sources.coord[stage] : 0, exists ? sources.map[stage] : 0);
  }
}

u32 indirect_maps(const Shadow& shadow) {
  u32 maps = 0;
  for_each_indirect_look_up(shadow, [&](u32 /*coord*/, u32 map) { maps |= 1U << map; });
  return maps;
}

/// Calls `visit(coordinate, map)` for each look-up whose coordinate the library scales. Where two
/// look-ups share a coordinate, the later one decides.
void for_each_scaled_coordinate(const Shadow& shadow, auto&& visit) {
  const auto unless_manual = [&](u32 coord, u32 map) {
    if ((shadow.manual_scales >> coord & 1) == 0) visit(coord, map);
  };
  for_each_indirect_look_up(shadow, unless_manual);
  for (u32 stage = 0; stage <= shadow.registers.get<bp::GenMode>().last_stage; ++stage) {
    const auto order = shadow.registers.get<bp::TevOrder>(stage / 2);
    if ((shadow.scaled_stages >> stage & 1) != 0)
      unless_manual(order.coord[stage % 2], order.map[stage % 2]);
  }
}

constexpr Bug stale_scale{
    "libogc does not scale texture coordinates again after this call, so one keeps the size of "
    "another texture",
    "call GX_SetTevOrder or GX_LoadTexObj afterwards"};

bool has_stale_scale(u32 /*index*/) {
  const Context& context = gx();
  MapSet wrongly_scaled;
  std::array<std::optional<u32>, GX_MAXCOORD> maps;
  for_each_scaled_coordinate(context.shadow, [&](u32 coord, u32 map) { maps[coord] = map; });
  for (u32 coord = 0; coord < GX_MAXCOORD; ++coord) {
    if (!maps[coord]) continue;
    const auto image = context.get<bp::TextureImage>(*maps[coord]);
    if (context.get<bp::CoordScaleS>(coord).size_minus_1 != image.width_minus_1 ||
        context.get<bp::CoordScaleT>(coord).size_minus_1 != image.height_minus_1) {
      wrongly_scaled.set(*maps[coord]);
    }
  }
  return wrongly_scaled.any() && (wrongly_scaled & sampled_maps(context.shadow.registers)).any();
}

}  // namespace

void Context::defer(Bus bus, u32 address) {
  const std::vector<Location>& order = deferred_order();
  deferred_.insert(
      as<std::size_t>(std::ranges::find(order, Location{bus, address}) - order.begin()));
}

void Context::send_deferred() {
  if (std::exchange(rescale_, false)) send_scales();
  // Only a GameCube's libogc keeps this register up to date.
  if (is_gamecube && indirect_maps(shadow) != get<bp::IndirectMaps>().mask)
    set(bp::IndirectMaps{indirect_maps(shadow)});
  Encoder& out = fifo();
  for (const std::size_t place : deferred_) {
    const auto [bus, address] = deferred_order().at(place);
    out.load(bus, address, shadow.registers.word(bus, address));
  }
  deferred_.clear();
}

void Context::forget_deferred() {
  deferred_.clear();
  rescale_ = false;
}

void Context::miss_rescale() { bugs.suspect(stale_scale, has_stale_scale); }

/// The sampler counts in texels, so each coordinate is scaled by the size of the map it is for.
void Context::send_scales() {
  for_each_scaled_coordinate(shadow, [this](u32 coord, u32 map) {
    const auto image = get<bp::TextureImage>(map);
    const auto mode = get<bp::TextureMode>(map);
    const auto repeats = [](Wrap wrap) { return as<u32>(wrap) % 2 == GX_REPEAT; };
    edit<bp::CoordScaleS>(
        [&](auto& s) {
          s.size_minus_1 = image.width_minus_1;
          s.range_bias = repeats(mode.wrap_s);
        },
        coord);
    edit<bp::CoordScaleT>(
        [&](auto& t) {
          t.size_minus_1 = image.height_minus_1;
          t.range_bias = repeats(mode.wrap_t);
        },
        coord);
  });
}

}  // namespace vaquita::ogc
