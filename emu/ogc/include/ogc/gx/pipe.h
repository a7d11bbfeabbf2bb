/* The write-gather pipe: `wgPipe->F32 = x` appends a number to the commands. */
#pragma once

#include <ogc/gx/common.h>

#ifdef __cplusplus

/* Programs often include libogc's headers inside extern "C". */
extern "C++" {

template <class Number>
struct VaquitaPipePort {
  void operator=(Number value) volatile { vaquita_write_pipe(bits(value), sizeof value); }

 private:
  template <class Integer>
  static u32 bits(Integer value) {
    return static_cast<u32>(value);
  }
  static u32 bits(f32 value) { return __builtin_bit_cast(u32, value); }
};

struct WGPipe {
  VaquitaPipePort<u8> U8;
  VaquitaPipePort<s8> S8;
  VaquitaPipePort<u16> U16;
  VaquitaPipePort<s16> S16;
  VaquitaPipePort<u32> U32;
  VaquitaPipePort<s32> S32;
  VaquitaPipePort<f32> F32;
};
}

extern "C" WGPipe* const wgPipe;

#else

#define wgPipe _Pragma("GCC error \"wgPipe needs C++ on the desktop: compile this file as C++\"") 0

#endif
