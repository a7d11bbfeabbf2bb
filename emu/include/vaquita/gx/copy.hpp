// A write to bp::Copy copies part of the embedded framebuffer (EFB) to main memory, either as a
// texture or as an external framebuffer (XFB) for display. This works out what it reads and writes.
#pragma once

#include <vaquita/gx/registers.hpp>

namespace vaquita {

struct CopyPlan {
  bp::Copy control;
  Rect source;      ///< In the EFB, which it may overhang.
  u32 address = 0;  ///< Where the first row goes in main memory.
  u32 stride = 0;   ///< Bytes from one row to the next.
  u32 rows = 0;     ///< Lines of a display copy; rows of tiles of a texture copy.
  u32 row_bytes = 0;
  int width = 0;  ///< The size of the resulting picture or texture, in pixels.
  int height = 0;

  /// The copy that the registers describe.
  explicit CopyPlan(const Registers& registers);

  /// Bytes from the first written to the last.
  u32 extent() const { return (rows - 1) * stride + row_bytes; }
};

}  // namespace vaquita
