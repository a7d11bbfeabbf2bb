// Colour channels and lights.
#include <numeric>

#include "base/trigonometry.hpp"
#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

static_assert(sizeof(GXLightObj) == 4 * xf::LightWords::size);

/// Calls `visit` with the number of each xf::ChannelControl that a channel's name stands for.
void for_each_control(s32 channel, auto&& visit) {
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
  return xf::lights + xf::LightWords::size * (std::countr_zero(light) % 8);
}

/// The terms of a spot's quadratic in the cosine of the angle from its axis. `edge` is the cosine
/// of the cut-off angle.
guVector spot_curve(u8 shape, f32 edge) {
  const f32 span = 1 - edge;
  const f32 square = span * span;
  switch (shape) {
    case GX_SP_FLAT:
      return {-1000 * edge, 1000, 0};
    case GX_SP_COS:
      return {-edge / span, 1 / span, 0};
    case GX_SP_COS2:
      return {0, -edge / span, 1 / span};
    case GX_SP_SHARP:
      return {edge * (edge - 2) / square, 2 / square, -1 / square};
    case GX_SP_RING1:
      return {-4 * edge / square, 4 * (1 + edge) / square, -4 / square};
    case GX_SP_RING2:
      return {1 - 2 * edge * edge / square, 4 * edge / square, -2 / square};
    default:
      return {1, 0, 0};
  }
}

}  // namespace

extern "C" {

void GX_SetNumChans(u8 count) {
  gx().set_later(xf::ChannelCount{count});
  gx().edit_later<bp::GenMode>([&](auto& mode) { mode.channels = count; });
}

void GX_SetChanCtrl(s32 channel, u8 enable, u8 ambient_source, u8 material_source, u8 lights,
                    u8 diffuse, u8 attenuation) {
  const bool specular = attenuation == GX_AF_SPEC;
  const xf::ChannelControl setup{
      .material = as<ColorSource>(material_source),
      .lighting = enable != 0,
      .lights0to3 = lights,
      .ambient = as<ColorSource>(ambient_source),
      .diffuse = specular ? DiffuseFunction::none : as<DiffuseFunction>(diffuse),
      .attenuate = attenuation != GX_AF_NONE,
      .attenuation = specular ? AttenuationKind::specular : AttenuationKind::spot,
      .lights4to7 = as<u32>(lights / GX_LIGHT4)};
  for_each_control(channel, [&](u32 control) { gx().set_later(setup, control); });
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
  const bool valid = cutoff_degrees > 0 && cutoff_degrees <= 90;
  LightEditor(light)->angle =
      spot_curve(valid ? shape : GX_SP_OFF, trig::sin_cos(DegToRad(cutoff_degrees)).cos);
}

void GX_InitLightDistAttn(GXLightObj* light, f32 distance, f32 brightness, u8 falloff) {
  LightEditor(light)->distance = {1, 0, 0};
  if (distance <= 0 || brightness <= 0 || brightness >= 1 || falloff == GX_DA_OFF) return;
  // At that distance, the linear and the quadratic term share what dims the light to `brightness`.
  const f32 dimming = (1 - brightness) / brightness;
  const f32 linear = falloff == GX_DA_GENTLE ? 1 : falloff == GX_DA_MEDIUM ? 0.5F : 0;
  LightEditor(light)->distance = {1, dimming * linear / distance,
                                  dimming * (1 - linear) / (distance * distance)};
}

void GX_InitSpecularDirHA(GXLightObj* light, f32 x, f32 y, f32 z, f32 half_x, f32 half_y,
                          f32 half_z) {
  constexpr f32 far_back = -1e18F;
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
  words[0] = 0;  // The checksum is ours, and stays out of the stream.
  gx().fifo().load_xf(light_address(id), words);
}

void GX_LoadLightObjIdx(u32 index, u8 id) {
  gx().load_indexed({GX_LIGHTARRAY - GX_VA_POS, index, light_address(id), xf::LightWords::size});
}

}  // extern "C"
}  // namespace vaquita::ogc
