// The least that a GameCube program needs to draw, with no libogc: the FIFO, an NTSC picture and
// the first pad. It polls for everything, and takes no interrupts.
//
// The GPU's registers are written through Vaquita's own declarations of them:
//
//   set(bp::ZMode{.test = true, .func = Compare::less_equal, .write = true});
//
// The functions that write commands begin with GX_, as libogc's do, because Vaquita blames a draw
// or a hazard on the line that called such a function.
#pragma once

#include <initializer_list>
#include <vaquita/registers/bp_pixel.hpp>
#include <vaquita/registers/bp_raster.hpp>
#include <vaquita/registers/bp_tev.hpp>
#include <vaquita/registers/cp.hpp>
#include <vaquita/registers/xf.hpp>
#include <vaquita/registers/xf_memory.hpp>

#include "runtime/hardware.hpp"

using namespace vaquita;

inline constexpr int screen_width = 640;
inline constexpr int screen_height = 480;

/// An external framebuffer (XFB). Each word is two pixels: Y, U, Y and V.
struct alignas(32) Xfb {
  u32 pairs[screen_height][screen_width / 2];
};
extern Xfb xfbs[2];

/// Returns to the loader.
extern "C" [[noreturn]] void exit(int code) noexcept;
/// The program's name and its arguments, each followed by a zero.
std::string_view arguments();

/// Writes memory back from the CPU's cache, which the GPU cannot see into.
void flush_cache(const void* start, u32 size);
inline u32 physical(const void* pointer) { return reinterpret_cast<u32>(pointer) & 0x1FFF'FFFF; }

/// Sets the television's mode, and shows this XFB from now on.
void show(const Xfb& xfb);
void wait_for_retrace();

struct Pad {
  static constexpr u32 a = 0x0100;
  static constexpr u32 b = 0x0200;
  static constexpr u32 start = 0x1000;

  u32 buttons = 0;
  int stick_x = 0;  ///< From about -100 to 100, with y upwards.
  int stick_y = 0;
};
Pad read_pad();

/// Starts the FIFO and clears the EFB. Vertices are then three floats and a colour, in pixels.
void GX_Init(Rgba8 background = {});
void GX_Load(Bus bus, u32 address, u32 word);
void GX_LoadFloats(u32 xf_address, std::initializer_list<float> values);
/// Maps x and y to pixels, and z from 0 to 1 to the range of depths.
void GX_UsePixelSpace();
void GX_Begin(Primitive primitive, u32 vertices);
/// Pushes the latest commands out of the write-gather pipe, which sends only whole bursts.
void GX_Flush();
/// Waits until the GPU has carried out every command.
void GX_DrawDone();
/// These two copy the EFB and clear it. The texture is RGB565, from the top left corner.
void GX_CopyDisp(Xfb& xfb);
/// It has the same name for the linker as in libogc, so that Vaquita checks its address.
extern "C" void GX_CopyTex(void* texture, u32 width, u32 height);
/// Copies the EFB into the hidden XFB, and shows that from the next retrace.
void GX_Present();

/// This and `push` are inlined, so that inside a GX_ function they count as part of it.
template <Register R>
[[gnu::always_inline]] inline void set(R value, u32 index = 0) {
  GX_Load(R::slot.bus, R::slot.address(index), pack(value));
}

constexpr u32 to_word(Rgba8 color) {
  return u32{color.r} << 24 | u32{color.g} << 16 | u32{color.b} << 8 | color.a;
}

/// Writes the parts of a command or a vertex, each with the size of its type.
template <class... Values>
[[gnu::always_inline]] inline void push(Values... values) {
  const auto store = []<class T>(T value) { io<T>(hardware::gather_pipe) = value; };
  (store(values), ...);
}
