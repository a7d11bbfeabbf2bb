// What a write to bp::Copy reads and writes.
#pragma once

#include <vaquita/gx/registers.hpp>

namespace vaquita {

struct CopyPlan {
  bp::Copy control;
  Rect source;      ///< In the EFB, which it may overhang.
  u32 address = 0;  ///< Of the destination.
  u32 stride = 0;   ///< Bytes from one row to the next.
  u32 rows = 0;     ///< Lines of a display copy; rows of tiles of a texture copy.
  u32 row_bytes = 0;
  int width = 0;  ///< Of the picture or texture that results.
  int height = 0;

  /// The copy that the registers describe.
  explicit CopyPlan(const Registers& registers);

  /// Bytes from the first written to the last.
  u32 extent() const { return (rows - 1) * stride + row_bytes; }
};

}  // namespace vaquita
