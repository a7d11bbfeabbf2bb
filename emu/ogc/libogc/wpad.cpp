// Wii remotes. Each has a nunchuk, which is held level.
#include <cmath>

#include "base/trigonometry.hpp"
#include "ogc/runtime/runtime.hpp"

namespace vaquita::ogc {
namespace {

joystick_t joystick_of(Axes stick) {
  constexpr u8 center = 128;
  constexpr u8 reach = 100;
  const auto position = [](float axis) {
    return static_cast<u8>(center + std::lround(reach * axis));
  };
  const float degrees = RadToDeg(trig::atan2(stick.x, stick.y));
  return {.max = {center + reach, center + reach},
          .min = {center - reach, center - reach},
          .center = {center, center},
          .pos = {position(stick.x), position(stick.y)},
          .ang = degrees < 0 ? degrees + 360 : degrees,
          .mag = std::min(std::sqrt(stick.x * stick.x + stick.y * stick.y), 1.0F)};
}

/// The accelerometer reads 512 at rest, and about 104 more along the axis that gravity acts on.
vec3w_t accelerometer_of(Gravity gravity) {
  const auto reading = [](float force) { return static_cast<u16>(512 + std::lround(104 * force)); };
  return {reading(gravity.x), reading(gravity.y), reading(gravity.z)};
}

void lean(WPADData& data, Gravity gravity) {
  data.accel = accelerometer_of(gravity);
  data.gforce = {gravity.x, gravity.y, gravity.z};
  data.orient.roll = data.orient.a_roll = RadToDeg(trig::atan2(gravity.x, gravity.z));
  data.orient.pitch = data.orient.a_pitch = RadToDeg(trig::atan2(gravity.y, gravity.z));
  data.ir.angle = data.orient.roll;
}

void aim(ir_t& ir, std::optional<Axes> pointer) {
  if (ir.vres[0] == 0) std::ranges::copy(std::array{560U, 420U}, ir.vres);
  ir.state = ir.valid = ir.smooth_valid = ir.raw_valid = pointer.has_value();
  ir.num_dots = pointer ? 2 : 0;
  if (!pointer) return;
  ir.x = pointer->x * static_cast<float>(ir.vres[0]);
  ir.y = pointer->y * static_cast<float>(ir.vres[1]);
  // The unbounded coordinates are those of a larger area, with the screen in its middle.
  constexpr Axes margin{150, 150};
  ir.sx = ir.ax = ir.x + margin.x;
  ir.sy = ir.ay = ir.y + margin.y;
  ir.z = 2;
}

void scan_remote(WPADData& data, const std::optional<Controller>& plugged) {
  constexpr std::array<u32, 14> buttons{WPAD_BUTTON_A,         WPAD_BUTTON_B,
                                        WPAD_BUTTON_1,         WPAD_BUTTON_2,
                                        WPAD_BUTTON_PLUS,      WPAD_BUTTON_MINUS,
                                        WPAD_BUTTON_HOME,      WPAD_NUNCHUK_BUTTON_Z,
                                        WPAD_NUNCHUK_BUTTON_C, 0,
                                        WPAD_BUTTON_UP,        WPAD_BUTTON_DOWN,
                                        WPAD_BUTTON_LEFT,      WPAD_BUTTON_RIGHT};
  const Controller controller = plugged.value_or(Controller{});
  data.err = plugged ? WPAD_ERR_NONE : WPAD_ERR_NO_CONTROLLER;
  data.data_present =
      plugged ? WPAD_DATA_BUTTONS | WPAD_DATA_ACCEL | WPAD_DATA_EXPANSION | WPAD_DATA_IR : 0;
  data.battery_level = plugged ? 200 : 0;
  data.btns_l = std::exchange(data.btns_h, controller.translate(buttons));
  data.btns_d = data.btns_h & ~data.btns_l;
  data.btns_u = data.btns_l & ~data.btns_h;
  lean(data, controller.gravity());
  aim(data.ir, controller.pointer);

  data.exp.type = plugged ? WPAD_EXP_NUNCHUK : WPAD_EXP_NONE;
  nunchuk_t& nunchuk = data.exp.nunchuk;
  nunchuk.js = joystick_of(controller.stick);
  nunchuk.btns_last =
      std::exchange(nunchuk.btns, static_cast<u8>(data.btns_h / WPAD_NUNCHUK_BUTTON_Z));
  nunchuk.btns_held = nunchuk.btns & nunchuk.btns_last;
  nunchuk.btns_released = nunchuk.btns_last & ~nunchuk.btns;
  nunchuk.accel = accelerometer_of({});
  nunchuk.gforce = {0, 0, 1};
}

WPADData remote(int channel) {
  const WPADData* data = WPAD_Data(channel);
  return data ? *data : WPADData{};
}

s32 for_channels(s32 channel, auto&& visit) {
  if (channel < WPAD_CHAN_ALL || channel >= WPAD_MAX_WIIMOTES) return WPAD_ERR_BAD_CHANNEL;
  for (s32 each = 0; each < WPAD_MAX_WIIMOTES; ++each) {
    if (channel == WPAD_CHAN_ALL || channel == each) visit(each, *WPAD_Data(each));
  }
  return WPAD_ERR_NONE;
}

s32 check_channel(s32 channel) {
  return for_channels(channel, [](s32, WPADData&) {});
}

}  // namespace

extern "C" {

s32 WPAD_Init() { return WPAD_ERR_NONE; }
s32 WPAD_Shutdown() { return WPAD_ERR_NONE; }
s32 WPAD_GetStatus() { return WPAD_STATE_ENABLED; }
s32 WPAD_SetDataFormat(s32 channel, s32 /*format*/) { return check_channel(channel); }
s32 WPAD_Rumble(s32 channel, int /*on*/) { return check_channel(channel); }
s32 WPAD_Flush(s32 channel) { return check_channel(channel); }
s32 WPAD_Disconnect(s32 channel) { return check_channel(channel); }
void WPAD_SetIdleTimeout(u32 /*seconds*/) {}
void WPAD_SetPowerButtonCallback(WPADShutdownCallback /*callback*/) {}
void WPAD_SetBatteryDeadCallback(WPADShutdownCallback /*callback*/) {}

s32 WPAD_SetVRes(s32 channel, u32 width, u32 height) {
  return for_channels(channel, [&](s32, WPADData& data) {
    std::ranges::copy(std::array{width, height}, data.ir.vres);
  });
}

s32 WPAD_Probe(s32 channel, u32* expansion) {
  if (!WPAD_Data(channel)) return WPAD_ERR_BAD_CHANNEL;
  if (!runtime().controller(channel)) return WPAD_ERR_NO_CONTROLLER;
  if (expansion) *expansion = WPAD_EXP_NUNCHUK;
  return WPAD_ERR_NONE;
}

s32 WPAD_ReadPending(s32 channel, WPADDataCallback callback) {
  runtime().scheduler.poll();
  return for_channels(channel, [&](s32 each, WPADData& data) {
    scan_remote(data, runtime().controller(each));
    if (callback && data.err == WPAD_ERR_NONE) callback(each, &data);
  });
}

s32 WPAD_ScanPads() { return WPAD_ReadPending(WPAD_CHAN_ALL, nullptr); }

WPADData* WPAD_Data(int channel) {
  return channel >= 0 && channel < WPAD_MAX_WIIMOTES ? &runtime().pads.remotes[channel] : nullptr;
}

u32 WPAD_ButtonsHeld(int channel) { return remote(channel).btns_h; }
u32 WPAD_ButtonsDown(int channel) { return remote(channel).btns_d; }
u32 WPAD_ButtonsUp(int channel) { return remote(channel).btns_u; }
u8 WPAD_BatteryLevel(int channel) { return remote(channel).battery_level; }
void WPAD_IR(int channel, ir_t* ir) { *ir = remote(channel).ir; }
void WPAD_Orientation(int channel, orient_t* orientation) { *orientation = remote(channel).orient; }
void WPAD_GForce(int channel, gforce_t* force) { *force = remote(channel).gforce; }
void WPAD_Accel(int channel, vec3w_t* acceleration) { *acceleration = remote(channel).accel; }
void WPAD_Expansion(int channel, expansion_t* expansion) { *expansion = remote(channel).exp; }

s32 WPAD_Search() { return WPAD_ERR_NONE; }
s32 WPAD_StopSearch() { return WPAD_ERR_NONE; }
s32 WPAD_StartPairing() { return WPAD_ERR_NONE; }
s32 WPAD_DroppedEvents(s32 channel) { return check_channel(channel); }
s32 WPAD_SetMotionPlus(s32 channel, u8 /*enable*/) { return check_channel(channel); }
void WPAD_SetDisconnectCallback(WPADDisconnectCallback /*callback*/) {}
void WPAD_SetHostSyncButtonCallback(WPADHostSyncBtnCallback /*callback*/) {}
bool WPAD_IsBatteryCritical(int /*channel*/) { return false; }

s32 WPAD_SetIdleThresholds(s32 channel, s32 /*buttons*/, s32 /*ir*/, s32 /*acceleration*/,
                           s32 /*joystick*/, s32 /*board*/, s32 /*motion_plus*/) {
  return check_channel(channel);
}

s32 WPAD_ControlSpeaker(s32 channel, s32 enable) {
  return for_channels(channel,
                      [&](s32 each, WPADData&) { runtime().pads.speakers[each] = enable != 0; });
}

s32 WPAD_IsSpeakerEnabled(s32 channel) {
  if (!WPAD_Data(channel)) return WPAD_ERR_BAD_CHANNEL;
  return runtime().pads.speakers[channel] ? WPAD_ERR_NONE : WPAD_ERR_NOT_READY;
}

s32 WPAD_SendStreamData(s32 channel, void* /*data*/, u32 /*size*/) {
  return check_channel(channel);
}

/// A sample becomes four bits.
void WPAD_EncodeData(WPADEncStatus* /*status*/, u32 /*flag*/, const s16* /*samples*/, s32 count,
                     u8* encoded) {
  std::fill_n(encoded, (std::max(count, 0) + 1) / 2, u8{0});
}

}  // extern "C"
}  // namespace vaquita::ogc
