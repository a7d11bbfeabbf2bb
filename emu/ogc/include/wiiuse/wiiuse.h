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

/* The nunchuk's own buttons. */
#define NUNCHUK_BUTTON_Z 0x01
#define NUNCHUK_BUTTON_C 0x02
#define NUNCHUK_BUTTON_ALL 0x03

typedef struct vec2b_t {
  u8 x, y;
} vec2b_t;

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
  unsigned int vres[2];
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
  float r_shoulder, l_shoulder;
  joystick_t ljs, rjs;
  u8 type;
} classic_ctrl_t;

typedef struct expansion_t {
  int type;
  nunchuk_t nunchuk;
  classic_ctrl_t classic; /* Never plugged in. */
} expansion_t;
