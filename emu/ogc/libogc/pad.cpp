// GameCube controllers.
#include <cmath>

#include "ogc/runtime/runtime.hpp"

namespace vaquita::ogc {
namespace {

/// A real stick reaches about this far.
s8 stick_position(float axis) { return static_cast<s8>(std::lround(100 * axis)); }

PADStatus status_of(const Controller& controller) {
  constexpr std::array<u32, 14> buttons{PAD_BUTTON_A,
                                        PAD_BUTTON_B,
                                        PAD_BUTTON_X,
                                        PAD_BUTTON_Y,
                                        PAD_BUTTON_START,
                                        0,
                                        0,
                                        PAD_TRIGGER_Z,
                                        PAD_TRIGGER_L,
                                        PAD_TRIGGER_R,
                                        PAD_BUTTON_UP,
                                        PAD_BUTTON_DOWN,
                                        PAD_BUTTON_LEFT,
                                        PAD_BUTTON_RIGHT};
  const auto trigger = [&](Button button, float travel) {
    return static_cast<u8>(controller.holds(button) ? 255 : 255 * travel);
  };
  return {.button = static_cast<u16>(controller.translate(buttons)),
          .stickX = stick_position(controller.stick.x),
          .stickY = stick_position(controller.stick.y),
          .substickX = stick_position(controller.substick.x),
          .substickY = stick_position(controller.substick.y),
          .triggerL = trigger(Button::l, controller.triggers.x),
          .triggerR = trigger(Button::r, controller.triggers.y),
          .analogA = 0,
          .analogB = 0,
          .err = PAD_ERR_NONE};
}

bool is_port(int pad) { return pad >= 0 && pad < PAD_CHANMAX; }
PADStatus scanned(int pad) { return is_port(pad) ? runtime().pads.now[pad] : PADStatus{}; }
u16 held_before(int pad) { return is_port(pad) ? runtime().pads.buttons_before[pad] : 0; }

/// Takes off the dead zone, and pulls the stick back into an octagon. That has one corner at
/// `reach` along each axis, and one at `diagonal` along both.
void clamp_stick(s8& x, s8& y, int reach, int diagonal) {
  constexpr int dead_zone = 15;
  const int live_x = x - std::clamp<int>(x, -dead_zone, dead_zone);
  const int live_y = y - std::clamp<int>(y, -dead_zone, dead_zone);
  const auto [minor, major] = std::minmax({std::abs(live_x), std::abs(live_y)});
  const int edge = reach * diagonal;
  const int distance = std::max(major * diagonal + minor * (reach - diagonal), edge);
  x = static_cast<s8>(live_x * edge / distance);
  y = static_cast<s8>(live_y * edge / distance);
}

}  // namespace

extern "C" {

u32 PAD_Init() { return 1; }
u32 PAD_Sync() { return 1; }
u32 PAD_Reset(u32 /*ports*/) { return 1; }
u32 PAD_Recalibrate(u32 /*ports*/) { return 1; }
void PAD_SetSpec(u32 /*generation*/) {}
void PAD_ControlMotor(s32 /*pad*/, u32 /*command*/) {}

u32 PAD_Read(PADStatus* statuses) {
  runtime().scheduler.poll();
  for (int pad = 0; pad < PAD_CHANMAX; ++pad) {
    const std::optional<Controller> controller = runtime().controller(pad);
    statuses[pad] = status_of(controller.value_or(Controller{}));
    if (!controller) statuses[pad].err = PAD_ERR_NO_CONTROLLER;
  }
  return 0;  // No port has a motor.
}

void PAD_Clamp(PADStatus* statuses) {
  constexpr int trigger_dead_zone = 30;
  constexpr int trigger_reach = 150;
  for (PADStatus& status : std::span(statuses, PAD_CHANMAX)) {
    if (status.err != PAD_ERR_NONE) continue;
    clamp_stick(status.stickX, status.stickY, 72, 40);
    clamp_stick(status.substickX, status.substickY, 59, 31);
    for (u8* trigger : {&status.triggerL, &status.triggerR})
      *trigger = static_cast<u8>(std::clamp(*trigger - trigger_dead_zone, 0, trigger_reach));
  }
}

u32 PAD_ScanPads() {
  Pads& pads = runtime().pads;
  std::ranges::transform(pads.now, pads.buttons_before.begin(), &PADStatus::button);
  PAD_Read(pads.now.data());
  u32 connected = 0;
  for (u32 pad = 0; pad < PAD_CHANMAX; ++pad)
    connected = ogc::with_bit(connected, pad, pads.now[pad].err == PAD_ERR_NONE);
  return connected;
}

u16 PAD_ButtonsHeld(int pad) { return scanned(pad).button; }
u16 PAD_ButtonsDown(int pad) { return scanned(pad).button & ~held_before(pad); }
u16 PAD_ButtonsUp(int pad) { return held_before(pad) & ~scanned(pad).button; }
s8 PAD_StickX(int pad) { return scanned(pad).stickX; }
s8 PAD_StickY(int pad) { return scanned(pad).stickY; }
s8 PAD_SubStickX(int pad) { return scanned(pad).substickX; }
s8 PAD_SubStickY(int pad) { return scanned(pad).substickY; }
u8 PAD_TriggerL(int pad) { return scanned(pad).triggerL; }
u8 PAD_TriggerR(int pad) { return scanned(pad).triggerR; }

u32 SI_GetType(s32 channel) {
  return runtime().controller(channel) ? SI_GC_CONTROLLER : SI_ERROR_NO_RESPONSE;
}

u32 SI_Probe(s32 channel) { return SI_GetType(channel); }

}  // extern "C"
}  // namespace vaquita::ogc
