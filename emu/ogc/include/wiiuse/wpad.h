/* Wii remotes. */
#pragma once

#include <wiiuse/wiiuse.h>

enum {
  WPAD_CHAN_ALL = -1,
  WPAD_CHAN_0,
  WPAD_CHAN_1,
  WPAD_CHAN_2,
  WPAD_CHAN_3,
  WPAD_BALANCE_BOARD,
  WPAD_CHAN_UNKNOWN,
  WPAD_MAX_DEVICES
};
#define WPAD_MAX_WIIMOTES WPAD_MAX_DEVICES
#define WPAD_MAX_IR_DOTS 4

enum {
  WPAD_EXP_NONE,
  WPAD_EXP_NUNCHUK,
  WPAD_EXP_CLASSIC,
  WPAD_EXP_GUITARHERO3,
  WPAD_EXP_WIIBOARD,
  WPAD_EXP_UNKNOWN = 255
};
enum { WPAD_FMT_BTNS, WPAD_FMT_BTNS_ACC, WPAD_FMT_BTNS_ACC_IR };
enum { WPAD_STATE_DISABLED, WPAD_STATE_ENABLING, WPAD_STATE_ENABLED };

/* Buttons. An attachment's are in the high half. */
#define WPAD_BUTTON_2 0x0001
#define WPAD_BUTTON_1 0x0002
#define WPAD_BUTTON_B 0x0004
#define WPAD_BUTTON_A 0x0008
#define WPAD_BUTTON_MINUS 0x0010
#define WPAD_BUTTON_HOME 0x0080
#define WPAD_BUTTON_LEFT 0x0100
#define WPAD_BUTTON_RIGHT 0x0200
#define WPAD_BUTTON_DOWN 0x0400
#define WPAD_BUTTON_UP 0x0800
#define WPAD_BUTTON_PLUS 0x1000
#define WPAD_NUNCHUK_BUTTON_Z (0x0001 << 16)
#define WPAD_NUNCHUK_BUTTON_C (0x0002 << 16)
#define WPAD_CLASSIC_BUTTON_UP (0x0001u << 16)
#define WPAD_CLASSIC_BUTTON_LEFT (0x0002u << 16)
#define WPAD_CLASSIC_BUTTON_ZR (0x0004u << 16)
#define WPAD_CLASSIC_BUTTON_X (0x0008u << 16)
#define WPAD_CLASSIC_BUTTON_A (0x0010u << 16)
#define WPAD_CLASSIC_BUTTON_Y (0x0020u << 16)
#define WPAD_CLASSIC_BUTTON_B (0x0040u << 16)
#define WPAD_CLASSIC_BUTTON_ZL (0x0080u << 16)
#define WPAD_CLASSIC_BUTTON_FULL_R (0x0200u << 16)
#define WPAD_CLASSIC_BUTTON_PLUS (0x0400u << 16)
#define WPAD_CLASSIC_BUTTON_HOME (0x0800u << 16)
#define WPAD_CLASSIC_BUTTON_MINUS (0x1000u << 16)
#define WPAD_CLASSIC_BUTTON_FULL_L (0x2000u << 16)
#define WPAD_CLASSIC_BUTTON_DOWN (0x4000u << 16)
#define WPAD_CLASSIC_BUTTON_RIGHT (0x8000u << 16)
#define WPAD_WII_U_PRO_BUTTON_RSTICK 0x0001
#define WPAD_WII_U_PRO_BUTTON_LSTICK 0x0002
#define WPAD_GUITAR_HERO_3_BUTTON_STRUM_UP (0x0001 << 16)
#define WPAD_GUITAR_HERO_3_BUTTON_YELLOW (0x0008 << 16)
#define WPAD_GUITAR_HERO_3_BUTTON_GREEN (0x0010 << 16)
#define WPAD_GUITAR_HERO_3_BUTTON_BLUE (0x0020 << 16)
#define WPAD_GUITAR_HERO_3_BUTTON_RED (0x0040 << 16)
#define WPAD_GUITAR_HERO_3_BUTTON_ORANGE (0x0080 << 16)
#define WPAD_GUITAR_HERO_3_BUTTON_PLUS (0x0400 << 16)
#define WPAD_GUITAR_HERO_3_BUTTON_MINUS (0x1000 << 16)
#define WPAD_GUITAR_HERO_3_BUTTON_STRUM_DOWN (0x4000 << 16)

/* How much has to change for a remote not to count as idle. */
#define WPAD_THRESH_IGNORE (-1)
#define WPAD_THRESH_ANY 0
#define WPAD_THRESH_DEFAULT_BUTTONS 0
#define WPAD_THRESH_DEFAULT_IR WPAD_THRESH_IGNORE
#define WPAD_THRESH_DEFAULT_ACCEL 20
#define WPAD_THRESH_DEFAULT_JOYSTICK 2
#define WPAD_THRESH_DEFAULT_BALANCEBOARD 60
#define WPAD_THRESH_DEFAULT_MOTION_PLUS 100

/* Why a remote has gone. */
#define WPAD_DISCON_AUTH_FAILURE 0x05
#define WPAD_DISCON_TIMEOUT 0x08
#define WPAD_DISCON_SYNC_PRESSED 0x13
#define WPAD_DISCON_BATTERY_DIED 0x14
#define WPAD_DISCON_POWER_OFF 0x15
#define WPAD_DISCON_IDLE_TIMEOUT 0x16
#define WPAD_DISCON_REPEATED_ATTEMPTS 0x17

/* The first block of sound for the remote's speaker, and the others. */
#define WPAD_ENC_FIRST 0x00
#define WPAD_ENC_CONT 0x01

/* Errors. */
#define WPAD_ERR_NONE 0
#define WPAD_ERR_NO_CONTROLLER (-1)
#define WPAD_ERR_NOT_READY (-2)
#define WPAD_ERR_TRANSFER (-3)
#define WPAD_ERR_NONEREGISTERED (-4)
#define WPAD_ERR_UNKNOWN (-5)
#define WPAD_ERR_BAD_CHANNEL (-6)
#define WPAD_ERR_QUEUE_EMPTY (-7)
#define WPAD_ERR_BADVALUE (-8)
#define WPAD_ERR_BADCONF (-9)

/* The parts of WPADData that are present. */
#define WPAD_DATA_BUTTONS 0x01
#define WPAD_DATA_ACCEL 0x02
#define WPAD_DATA_EXPANSION 0x04
#define WPAD_DATA_IR 0x08

typedef struct {
  s16 err;
  u32 data_present;
  u8 battery_level;
  u32 btns_h, btns_l, btns_d, btns_u; /* Held, held at the last scan, gone down, gone up. */
  ir_t ir;
  vec3w_t accel;
  orient_t orient;
  gforce_t gforce;
  expansion_t exp;
} WPADData;

typedef struct {
  u8 data[32];
} WPADEncStatus;

typedef void (*WPADDataCallback)(s32 channel, const WPADData* data);
typedef void (*WPADShutdownCallback)(s32 channel);
typedef void (*WPADDisconnectCallback)(s32 channel, u8 reason);
typedef void (*WPADHostSyncBtnCallback)(u32 held);

VAQUITA_C_BEGIN

s32 WPAD_Init(void);
s32 WPAD_Shutdown(void);
s32 WPAD_GetStatus(void);
s32 WPAD_SetDataFormat(s32 channel, s32 format);
s32 WPAD_Rumble(s32 channel, int on);
s32 WPAD_Flush(s32 channel);
s32 WPAD_Disconnect(s32 channel);
void WPAD_SetIdleTimeout(u32 seconds);
void WPAD_SetPowerButtonCallback(WPADShutdownCallback callback);
void WPAD_SetBatteryDeadCallback(WPADShutdownCallback callback);
s32 WPAD_SetVRes(s32 channel, u32 width, u32 height);
s32 WPAD_Probe(s32 channel, u32* expansion);
s32 WPAD_ReadPending(s32 channel, WPADDataCallback callback);
s32 WPAD_ScanPads(void);
WPADData* WPAD_Data(int channel);
u32 WPAD_ButtonsHeld(int channel);
u32 WPAD_ButtonsDown(int channel);
u32 WPAD_ButtonsUp(int channel);
u8 WPAD_BatteryLevel(int channel);
void WPAD_IR(int channel, ir_t* ir);
void WPAD_Orientation(int channel, orient_t* orientation);
void WPAD_GForce(int channel, gforce_t* force);
void WPAD_Accel(int channel, vec3w_t* acceleration);
void WPAD_Expansion(int channel, expansion_t* expansion);

/* Remotes stay connected and charged, with no MotionPlus, and their speakers are silent. */
s32 WPAD_Search(void);
s32 WPAD_StopSearch(void);
s32 WPAD_StartPairing(void);
s32 WPAD_DroppedEvents(s32 channel);
s32 WPAD_SetMotionPlus(s32 channel, u8 enable);
s32 WPAD_SetIdleThresholds(s32 channel, s32 buttons, s32 ir, s32 acceleration, s32 joystick,
                           s32 board, s32 motion_plus);
void WPAD_SetDisconnectCallback(WPADDisconnectCallback callback);
void WPAD_SetHostSyncButtonCallback(WPADHostSyncBtnCallback callback);
bool WPAD_IsBatteryCritical(int channel);
s32 WPAD_ControlSpeaker(s32 channel, s32 enable);
s32 WPAD_IsSpeakerEnabled(s32 channel);
s32 WPAD_SendStreamData(s32 channel, void* data, u32 size);
void WPAD_EncodeData(WPADEncStatus* status, u32 flag, const s16* samples, s32 count, u8* encoded);

VAQUITA_C_END
