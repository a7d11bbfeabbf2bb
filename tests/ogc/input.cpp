#include <vaquita/base/files.hpp>

#include "ogc/bench.hpp"
#include "support/scratch.hpp"

namespace vaquita::test {

namespace {

Bench scripted_bench(std::string_view script) {
  ogc::Settings options;
  options.script = InputScript(script, "input.txt");
  return Bench(options);
}

void next_frame() { GX_CopyDisp(nullptr, GX_FALSE); }

}  // namespace

TEST_CASE("a script holds a GameCube controller") {
  const Bench bench = scripted_bench(
      "\xEF\xBB\xBF# Walk, then jump.\r\n0-1 LEFT\tl stick=1,-0.5 substick=0.1,1\r\n\r\n1 a "
      "triggers=0,0.5 # Now.");
  CHECK(PAD_Init() + PAD_Sync() + PAD_Reset(PAD_CHAN0_BIT) + PAD_Recalibrate(PAD_CHAN0_BIT) == 4);
  PAD_ControlMotor(0, PAD_MOTOR_RUMBLE);
  CHECK(PAD_ScanPads() == 1);
  CHECK(PAD_ButtonsDown(0) == (PAD_BUTTON_LEFT | PAD_TRIGGER_L));
  CHECK(std::vector<int>{PAD_StickX(0), PAD_StickY(0), PAD_SubStickX(0), PAD_SubStickY(0),
                         PAD_TriggerL(0)} == std::vector{100, -50, 10, 100, 255});
  std::array<PADStatus, PAD_CHANMAX> raw{};
  PAD_Read(raw.data());
  PAD_Clamp(raw.data());
  CHECK(std::vector<int>{raw[0].stickX, raw[0].stickY, raw[0].substickX, raw[0].triggerL,
                         raw[1].err} == std::vector{54, -22, 0, 150, PAD_ERR_NO_CONTROLLER});
  next_frame();
  PAD_ScanPads();
  CHECK(PAD_ButtonsDown(0) == PAD_BUTTON_A);
  CHECK(PAD_TriggerR(0) == 127);
  next_frame();
  PAD_ScanPads();
  CHECK(PAD_ButtonsUp(0) == (PAD_BUTTON_LEFT | PAD_TRIGGER_L | PAD_BUTTON_A));
  CHECK(PAD_ButtonsHeld(0) + PAD_ButtonsHeld(7) == 0);
}

TEST_CASE("a script holds a remote and its nunchuk") {
  const Bench bench = scripted_bench("0 home 1 z stick=-1,0 pointer=0.25,0.5\n");
  CHECK(WPAD_Init() + WPAD_SetDataFormat(WPAD_CHAN_ALL, WPAD_FMT_BTNS_ACC_IR) +
            WPAD_SetVRes(0, 640, 480) + WPAD_Rumble(0, 1) + WPAD_Flush(0) + WPAD_ScanPads() ==
        WPAD_ERR_NONE);
  WPAD_SetIdleTimeout(60);
  WPAD_SetPowerButtonCallback(nullptr);
  WPAD_SetBatteryDeadCallback(nullptr);
  CHECK(WPAD_GetStatus() == WPAD_STATE_ENABLED);
  u32 attachment = 0;
  CHECK(std::vector{WPAD_Probe(0, &attachment), WPAD_Probe(1, nullptr), WPAD_Disconnect(9)} ==
        std::vector{WPAD_ERR_NONE, WPAD_ERR_NO_CONTROLLER, WPAD_ERR_BAD_CHANNEL});
  CHECK(attachment == WPAD_EXP_NUNCHUK);
  const u32 held = WPAD_BUTTON_HOME | WPAD_BUTTON_1 | WPAD_NUNCHUK_BUTTON_Z;
  CHECK(std::vector{WPAD_ButtonsDown(0), WPAD_ButtonsHeld(0)} == std::vector{held, held});
  WPADData data{};
  WPAD_IR(0, &data.ir);
  WPAD_Expansion(0, &data.exp);
  WPAD_Orientation(0, &data.orient);
  WPAD_GForce(0, &data.gforce);
  WPAD_Accel(0, &data.accel);
  const joystick_t stick = data.exp.nunchuk.js;
  CHECK(Floats{data.ir.x, data.ir.y, stick.ang, stick.mag, data.orient.roll, data.gforce.z} ==
        Floats{160, 240, 270, 1, 0, 1});
  CHECK(stick.pos.x == stick.min.x);
  CHECK(data.accel.z > data.accel.x);
  CHECK(WPAD_BatteryLevel(0) > 0);
  next_frame();
  static u32 released;
  WPAD_ReadPending(WPAD_CHAN_ALL, [](s32, const WPADData* now) { released = now->btns_u; });
  CHECK(std::vector{released, WPAD_ButtonsUp(0)} == std::vector{held, held});
  CHECK_FALSE(WPAD_Data(0)->ir.valid);
  CHECK(WPAD_Shutdown() == WPAD_ERR_NONE);
}

TEST_CASE("a script tilts a remote, but not its nunchuk") {
  const Bench bench = scripted_bench("# Old Macs end lines so.\r0 tilt=-0.5,0\r1 tilt=0,1");
  WPAD_ScanPads();
  const WPADData& data = *WPAD_Data(0);
  CHECK(data.orient.roll == Approx(-30));
  CHECK(data.accel.x == 460);
  CHECK(data.exp.nunchuk.accel.x == 512);
  next_frame();
  WPAD_ScanPads();
  CHECK(data.orient.pitch == Approx(90));
  CHECK(Floats{data.gforce.x, data.gforce.y, data.gforce.z} == Floats{0, 1, 0});
}

TEST_CASE("a script goes on while the program waits without drawing") {
  const Bench bench = scripted_bench("5 a");
  while (PAD_ScanPads(), PAD_ButtonsDown(0) == 0) VIDEO_WaitVSync();
  CHECK(bench.console.video.retraces == 124);  // Retraces give frames from the 120th.
}

TEST_CASE("a bad script is refused, with its line") {
  for (const char* line :
       {"soon a", "9-3 a", "1 jump", "1 stick=2,0", "1 stick=1", "1 pointer=-1,0"}) {
    CHECK_THROWS_WITH(InputScript(std::string("0 a\n") + line, "keys"),
                      ContainsSubstring("keys:2: "));
  }
}

}  // namespace vaquita::test
