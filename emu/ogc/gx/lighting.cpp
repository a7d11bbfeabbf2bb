// Colour channels and lights.
#include <fmt/format.h>

#include <numeric>

#include "base/trigonometry.hpp"
#include "gx/spot_curve.hpp"
#include "gx/tev_usage.hpp"
#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

static_assert(sizeof(GXLightObj) == 4 * xf::LightWords::size);

constexpr Bug alpha1_overwritten{
    "for any channel but GX_COLOR0A0, libogc's GX_SetChanCtrl also sets GX_ALPHA1, which a draw "
    "reads",
    "set GX_ALPHA1 last"};
constexpr Bug sharp_spot_too_wide{
    "libogc leaves a division out of GX_SP_SHARP, so the light is too bright and has no edge at "
    "its cut-off",
    "use GX_SP_COS2, or give the terms to GX_InitLightAttnA"};

bool reads_overwritten_alpha1(u32 /*index*/) {
  const Registers& registers = gx().shadow.registers;
  const auto asked = gx().shadow.asked_alpha1;
  const auto given = registers.get<xf::ChannelControl>(GX_ALPHA1);
  const bool same = asked.lighting || given.lighting ? pack(asked) == pack(given)
                                                     : asked.material == given.material;
  if (same || registers.get<bp::GenMode>().channels < 2) return false;
  const TevUsage usage = find_tev_usage(registers, output_alpha(registers));
  for (u32 stage = 0; stage < GX_MAX_TEVSTAGE; ++stage) {
    const TevInputs reads = usage.stages[stage].color_reads | usage.stages[stage].alpha_reads;
    if ((reads & input_bit(ColorInput::ras_a)) != 0 &&
        registers.tev_stage(stage).raster == RasterSource::color1) {
      return true;
    }
  }
  return false;
}

/// Calls `visit` with the number of each xf::ChannelControl that a channel's name stands for.
void for_each_control(s32 channel, auto&& visit) {
  check_range(channel, GX_COLOR0, GX_COLOR1A1, "the channel");
  if (channel < GX_COLOR0 || channel > GX_COLOR1A1) return;
  if (channel >= GX_COLOR0A0) visit(GX_ALPHA0 + channel % 2);
  visit(channel >= GX_COLOR0A0 ? channel % 2 : channel);
}

template <Register Color>
void set_channel_color(s32 channel, GXColor color) {
  for_each_control(channel, [&](u32 control) {
    const auto old = gx().get<Color>(control);
    gx().set_later(control < GX_ALPHA0 ? Color{color.r, color.g, color.b, old.a}
                                       : Color{old.r, old.g, old.b, color.a},
                   control);
  });
}

using LightWords = std::array<u32, xf::LightWords::size>;

/// Programs leave the parts of a light that they do not use uninitialised, and garbage from the
/// stack would make one recording differ from the next. So every edit stores a checksum of the
/// light in a word that the GPU ignores. A light whose checksum is wrong is new, and starts as
/// zeros.
class LightEditor {
 public:
  explicit LightEditor(GXLightObj* light) : light_(light) {
    if (light->checksum != checksum()) *light = {};
  }
  LightEditor(const LightEditor&) = delete;
  LightEditor& operator=(const LightEditor&) = delete;
  ~LightEditor() { light_->checksum = checksum(); }

  GXLightObj* operator->() const { return light_; }

 private:
  u32 checksum() const {
    const auto words = std::bit_cast<LightWords>(*light_);
    return std::accumulate(words.begin() + 1, words.end(), 1U,
                           [](u32 sum, u32 word) { return sum * 0x0100'0193 ^ word; });
  }

  GXLightObj* light_;
};

u32 light_address(u8 light) {
  if (std::has_single_bit(light))
    return xf::lights + xf::LightWords::size * std::countr_zero(light);
  if (light != 0)
    report_argument(
        fmt::format("{} is none of GX_LIGHT0 to GX_LIGHT7, so light 0 is loaded", light));
  return xf::lights;
}

/// libogc divides by zero for a cut-off, a distance or a brightness of 0.
guVector checked_terms(guVector terms) {
  if (!std::isfinite(terms.x + terms.y + terms.z))
    report_argument("these arguments make a light's attenuation divide by zero");
  return terms;
}

/// At this distance, the light is to have dimmed to this brightness.
guVector distance_curve(u8 falloff, f32 distance, f32 brightness) {
  const f32 linear = (1 - brightness) / (brightness * distance);
  const f32 quadratic = (1 - brightness) / (brightness * distance * distance);
  switch (falloff) {
    case GX_DA_GENTLE:
      return {1, linear, 0};
    case GX_DA_MEDIUM:
      return {1, linear / 2, quadratic / 2};
    case GX_DA_STEEP:
      return {1, 0, quadratic};
    default:
      return {1, 0, 0};
  }
}

guVector spot_terms(u8 shape, f32 edge) {
  const auto [a0, a1, a2] = spot_curve(static_cast<SpotShape>(shape), edge);
  // libogc leaves a division out of the first term of this shape.
  return {shape == GX_SP_SHARP ? edge * (edge - 2) : a0, a1, a2};
}

}  // namespace

extern "C" {

void GX_SetNumChans(u8 count) {
  gx().set_later(xf::ChannelCount{at_most(count, 2, "the number of channels")});
  gx().edit_later<bp::GenMode>([&](auto& mode) { mode.channels = count; });
}

void GX_SetChanCtrl(s32 channel, u8 enable, u8 ambient_source, u8 material_source, u8 lights,
                    u8 diffuse, u8 attenuation) {
  const bool specular = at_most(attenuation, GX_AF_NONE, "the attenuation") == GX_AF_SPEC;
  const xf::ChannelControl setup{
      .material = at_most<ColorSource>(material_source, GX_SRC_VTX, "the material's source"),
      .lighting = is_on(enable),
      .lights0to3 = lights,
      .ambient = at_most<ColorSource>(ambient_source, GX_SRC_VTX, "the ambient source"),
      .diffuse = specular ? DiffuseFunction::none
                          : at_most<DiffuseFunction>(diffuse, GX_DF_CLAMP, "the diffuse function"),
      .attenuate = attenuation < GX_AF_NONE,
      .attenuation = specular ? AttenuationKind::specular : AttenuationKind::spot,
      .lights4to7 = as<u32>(lights / GX_LIGHT4)};
  check_range(channel, GX_COLOR0, GX_COLOR1A1, "the channel");
  Context& context = gx();
  context.set_later(setup, as<u32>(channel));
  if (channel == GX_COLOR0A0) return context.set_later(setup, GX_ALPHA0);
  // libogc treats every other channel as it does GX_COLOR1A1.
  context.set_later(setup, GX_ALPHA1);
  context.set_later(context.get<xf::ChannelControl>(GX_COLOR1), GX_COLOR1);
  if (channel == GX_ALPHA1 || channel == GX_COLOR1A1) {
    context.shadow.asked_alpha1 = setup;
  } else {
    context.bugs.suspect(alpha1_overwritten, reads_overwritten_alpha1);
  }
}

void GX_SetChanAmbColor(s32 channel, GXColor color) {
  set_channel_color<xf::AmbientColor>(channel, color);
}

void GX_SetChanMatColor(s32 channel, GXColor color) {
  set_channel_color<xf::MaterialColor>(channel, color);
}

void GX_InitLightColor(GXLightObj* light, GXColor color) {
  LightEditor(light)->color = pack(xf::MaterialColor{color.r, color.g, color.b, color.a});
}

void GX_InitLightPos(GXLightObj* light, f32 x, f32 y, f32 z) {
  LightEditor(light)->position = {x, y, z};
}

void GX_InitLightDir(GXLightObj* light, f32 x, f32 y, f32 z) {
  LightEditor(light)->direction = {-x, -y, -z};
}

void GX_InitLightAttnA(GXLightObj* light, f32 a0, f32 a1, f32 a2) {
  LightEditor(light)->angle = {a0, a1, a2};
}

void GX_InitLightAttnK(GXLightObj* light, f32 k0, f32 k1, f32 k2) {
  LightEditor(light)->distance = {k0, k1, k2};
}

void GX_InitLightAttn(GXLightObj* light, f32 a0, f32 a1, f32 a2, f32 k0, f32 k1, f32 k2) {
  GX_InitLightAttnA(light, a0, a1, a2);
  GX_InitLightAttnK(light, k0, k1, k2);
}

void GX_InitLightSpot(GXLightObj* light, f32 cutoff_degrees, u8 shape) {
  at_most(shape, GX_SP_RING2, "the spot function");
  const u8 kept = cutoff_degrees < 0 || cutoff_degrees > 90 ? GX_SP_OFF : shape;
  if (kept == GX_SP_SHARP && cutoff_degrees < 90) report_bug(sharp_spot_too_wide);
  const auto radians = as<f32>(cutoff_degrees * M_PI / 180);
  LightEditor(light)->angle = checked_terms(spot_terms(kept, trig::sin_cos(radians).cos));
}

void GX_InitLightDistAttn(GXLightObj* light, f32 distance, f32 brightness, u8 falloff) {
  at_most(falloff, GX_DA_STEEP, "the distance function");
  const u8 kept = distance < 0 || brightness < 0 || brightness >= 1 ? GX_DA_OFF : falloff;
  LightEditor(light)->distance = checked_terms(distance_curve(kept, distance, brightness));
}

void GX_InitSpecularDirHA(GXLightObj* light, f32 x, f32 y, f32 z, f32 half_x, f32 half_y,
                          f32 half_z) {
  const f32 far_back = gx().is_gamecube ? -0x1p20F : -1e18F;
  LightEditor(light)->position = {x * far_back, y * far_back, z * far_back};
  LightEditor(light)->direction = {half_x, half_y, half_z};
}

void GX_InitSpecularDir(GXLightObj* light, f32 x, f32 y, f32 z) {
  guVector half{-x, -y, 1 - z};
  if (guVecDotProduct(&half, &half) > 0) guVecNormalize(&half);
  GX_InitSpecularDirHA(light, x, y, z, half.x, half.y, half.z);
}

void GX_LoadLightObj(const GXLightObj* light, u8 id) {
  auto words = std::bit_cast<LightWords>(*light);
  std::fill_n(words.begin(), xf::LightWords::color, 0);  // Our checksum stays out of the stream.
  gx().fifo().load_xf(light_address(id), words);
}

void GX_LoadLightObjIdx(u32 index, u8 id) {
  gx().load_indexed({GX_LIGHTARRAY - GX_VA_POS, index, light_address(id), xf::LightWords::size});
}

}  // extern "C"
}  // namespace vaquita::ogc
