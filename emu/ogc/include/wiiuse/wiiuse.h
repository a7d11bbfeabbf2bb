/* What a Wii remote and its attachments report. */
#pragma once

#include <gctypes.h>

/* Attachments. */
#define EXP_NONE 0
#define EXP_NUNCHUK 1
#define EXP_CLASSIC 2
#define EXP_GUITAR_HERO_3 3
#define EXP_WII_BOARD 4
#define EXP_MOTION_PLUS 5

/* The remote's lights and buttons. */
#define WIIMOTE_LED_NONE 0x00
#define WIIMOTE_LED_1 0x10
#define WIIMOTE_LED_2 0x20
#define WIIMOTE_LED_3 0x40
#define WIIMOTE_LED_4 0x80
#define WIIMOTE_BUTTON_TWO 0x0001
#define WIIMOTE_BUTTON_ONE 0x0002
#define WIIMOTE_BUTTON_B 0x0004
#define WIIMOTE_BUTTON_A 0x0008
#define WIIMOTE_BUTTON_MINUS 0x0010
#define WIIMOTE_BUTTON_ZACCEL_BIT6 0x0020
#define WIIMOTE_BUTTON_ZACCEL_BIT7 0x0040
#define WIIMOTE_BUTTON_HOME 0x0080
#define WIIMOTE_BUTTON_LEFT 0x0100
#define WIIMOTE_BUTTON_RIGHT 0x0200
#define WIIMOTE_BUTTON_DOWN 0x0400
#define WIIMOTE_BUTTON_UP 0x0800
#define WIIMOTE_BUTTON_PLUS 0x1000
#define WIIMOTE_BUTTON_ZACCEL_BIT4 0x2000
#define WIIMOTE_BUTTON_ZACCEL_BIT5 0x4000
#define WIIMOTE_BUTTON_UNKNOWN 0x8000
#define WIIMOTE_BUTTON_ALL 0x1F9F

/* The nunchuk's own buttons. */
#define NUNCHUK_BUTTON_Z 0x01
#define NUNCHUK_BUTTON_C 0x02
#define NUNCHUK_BUTTON_ALL 0x03

/* The Classic Controller, and the Wii U's, which reports as one. */
#define CLASSIC_TYPE_ORIG 0
#define CLASSIC_TYPE_PRO 1
#define CLASSIC_TYPE_WIIU 2
#define CLASSIC_CTRL_BUTTON_UP 0x0001
#define CLASSIC_CTRL_BUTTON_LEFT 0x0002
#define CLASSIC_CTRL_BUTTON_ZR 0x0004
#define CLASSIC_CTRL_BUTTON_X 0x0008
#define CLASSIC_CTRL_BUTTON_A 0x0010
#define CLASSIC_CTRL_BUTTON_Y 0x0020
#define CLASSIC_CTRL_BUTTON_B 0x0040
#define CLASSIC_CTRL_BUTTON_ZL 0x0080
#define CLASSIC_CTRL_BUTTON_FULL_R 0x0200
#define CLASSIC_CTRL_BUTTON_PLUS 0x0400
#define CLASSIC_CTRL_BUTTON_HOME 0x0800
#define CLASSIC_CTRL_BUTTON_MINUS 0x1000
#define CLASSIC_CTRL_BUTTON_FULL_L 0x2000
#define CLASSIC_CTRL_BUTTON_DOWN 0x4000
#define CLASSIC_CTRL_BUTTON_RIGHT 0x8000
#define CLASSIC_CTRL_BUTTON_ALL 0xFEFF
#define WII_U_PRO_CTRL_BUTTON_RSTICK 0x00010000
#define WII_U_PRO_CTRL_BUTTON_LSTICK 0x00020000
#define WII_U_PRO_CTRL_BUTTON_EXTRA 0x00030000
#define WII_U_PRO_CTRL_BUTTON_ALL 0x0003FEFF
#define WII_U_PRO_CTRL_CHARGING 0x04
#define WII_U_PRO_CTRL_WIRED 0x08
#define WII_U_PRO_CTRL_BATTERY 0x70

/* The guitar. */
#define GUITAR_HERO_3_BUTTON_STRUM_UP 0x0001
#define GUITAR_HERO_3_BUTTON_YELLOW 0x0008
#define GUITAR_HERO_3_BUTTON_GREEN 0x0010
#define GUITAR_HERO_3_BUTTON_BLUE 0x0020
#define GUITAR_HERO_3_BUTTON_RED 0x0040
#define GUITAR_HERO_3_BUTTON_ORANGE 0x0080
#define GUITAR_HERO_3_BUTTON_PLUS 0x0400
#define GUITAR_HERO_3_BUTTON_MINUS 0x1000
#define GUITAR_HERO_3_BUTTON_STRUM_DOWN 0x4000
#define GUITAR_HERO_3_BUTTON_ALL 0xFEFF
#define GUITAR_HERO_3_TOUCH_AVAILABLE 0x1000
#define GUITAR_HERO_3_TOUCH_GREEN 0x1001
#define GUITAR_HERO_3_TOUCH_RED 0x1002
#define GUITAR_HERO_3_TOUCH_YELLOW 0x1004
#define GUITAR_HERO_3_TOUCH_BLUE 0x1008
#define GUITAR_HERO_3_TOUCH_ORANGE 0x1010

/* These take a pointer to an attachment. */
#define IS_PRESSED(device, button) (((device)->btns & (button)) == (button))
#define IS_HELD(device, button) (((device)->btns_held & (button)) == (button))
#define IS_RELEASED(device, button) (((device)->btns_released & (button)) == (button))
#define IS_JUST_PRESSED(device, button) (IS_PRESSED(device, button) && !IS_HELD(device, button))

typedef unsigned char ubyte;
typedef char sbyte;
typedef unsigned short uword;
typedef short sword;

typedef enum ir_position_t { WIIUSE_IR_ABOVE, WIIUSE_IR_BELOW } ir_position_t;
typedef enum aspect_t { WIIUSE_ASPECT_4_3, WIIUSE_ASPECT_16_9 } aspect_t;

typedef struct vec2b_t {
  u8 x, y;
} vec2b_t;

typedef struct vec3b_t {
  u8 x, y, z;
} vec3b_t;

typedef struct vec3f_t {
  float x, y, z;
} vec3f_t;

typedef struct vec3w_t {
  u16 x, y, z;
} vec3w_t;

typedef struct gforce_t {
  float x, y, z;
} gforce_t;

typedef struct orient_t {
  float roll, pitch, yaw, a_roll, a_pitch;
} orient_t;

typedef struct ir_dot_t {
  u8 visible;
  s16 rx, ry;
  u8 size;
} ir_dot_t;

typedef struct ir_t {
  ir_dot_t dot[4];
  u8 num_dots;
  int state; /* 1 while the sensor bar is in sight. */
  int raw_valid, smooth_valid, valid;
  float ax, ay, sx, sy; /* Raw and smoothed, not bounded by the screen. */
  float x, y;           /* On a screen of size vres. */
  float distance, z, angle;
  aspect_t aspect;
  ir_position_t pos;
  unsigned int vres[2];
  int offset[2];
} ir_t;

typedef struct joystick_t {
  vec2b_t max, min, center, pos;
  float ang; /* In degrees clockwise from up. */
  float mag;
} joystick_t;

typedef struct nunchuk_t {
  joystick_t js;
  u8 btns, btns_last, btns_held, btns_released;
  vec3w_t accel;
  orient_t orient;
  gforce_t gforce;
} nunchuk_t;

typedef struct classic_ctrl_t {
  u32 btns, btns_last, btns_held, btns_released;
  u8 rs_raw, ls_raw;
  float r_shoulder, l_shoulder;
  joystick_t ljs, rjs;
  u8 type, charging, wired, battery;
} classic_ctrl_t;

typedef struct guitar_hero_3_t {
  s16 btns, btns_last, btns_held, btns_released;
  u8 wb_raw, tb_raw;
  float whammy_bar;
  int touch_bar;
  joystick_t js;
} guitar_hero_3_t;

/* Each corner's weight, its raw reading and its calibration, and then the centre of balance. */
typedef struct wii_board_t {
  float tl, tr, bl, br;
  s16 rtl, rtr, rbl, rbr;
  s16 ctl[3], ctr[3], cbl[3], cbr[3];
  float x, y;
} wii_board_t;

typedef struct motion_plus_t {
  s16 rx, ry, rz;
  u8 status, ext;
} motion_plus_t;

typedef struct expansion_t {
  int type;
  nunchuk_t nunchuk;
  /* These are never plugged in. */
  classic_ctrl_t classic;
  guitar_hero_3_t gh3;
  wii_board_t wb;
  motion_plus_t mp;
} expansion_t;
