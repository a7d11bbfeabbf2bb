// An EFB copy, with its registers looked up, ready to be shared among threads row by row.
#pragma once

#include <vaquita/gx/copy.hpp>
#include <vaquita/gx/texture_layout.hpp>

#include "gpu/pixel/efb.hpp"
#include "gpu/pixel/pixel_engine.hpp"

namespace vaquita::core {

/// The widest source that a copy can name, and room for a texture tile and a vector past it.
inline constexpr u32 copy_row_capacity = 1024 + 64;

struct CopyJob {
  const Efb& efb;
  CopyPlan plan;
  PixelEngine engine;
  std::array<u32, 7> weights{};  ///< Of the vertical filter, in 1/64.
  u32 y_step = 256;              ///< Source rows for each line of a display copy, in 1/256.
  const std::array<u8, 256>* gamma = nullptr;  ///< None for 1.0.
  std::span<u8> destination;                   ///< As much of it as lies inside memory.
  Rgba8* picture = nullptr;                    ///< Where a display copy's first line goes.

  CopyJob(const Efb& source, const Registers& registers);

  /// Puts one of the plan's rows in memory.
  void write_row(u32 row, const u8* bytes) const;
};

/// Packs rows of pixels, `copy_row_capacity` apart, into one row of texture tiles.
void encode_tiles(CopyFormat format, const Argb* pixels, u32 tiles, u8* bytes);

}  // namespace vaquita::core
