// The ways into the vector code. There is one table for each SIMD target.
#pragma once

#include <string_view>
#include <vaquita/gpu/traces.hpp>

#include "base/simd/block.hpp"

namespace vaquita::core {

struct CopyJob;
struct DrawState;
struct FetchState;
struct GeometryJob;
struct GeometryScratch;
struct PixelEngine;
struct TileJob;
struct VertexInputs;
struct WriterCount;
class Efb;

struct Kernels {
  /// Turns the job's waiting vertices into binned triangles.
  void (*run_geometry)(GeometryJob& job, GeometryScratch& scratch);
  VertexInputs (*fetch_vertex)(const FetchState& fetch, const u8* vertex);
  std::vector<VertexTrace> (*trace_vertices)(const DrawState& state, const u8* vertices, u32 count);
  /// Draws everything that is binned to one screen tile.
  void (*draw_tile)(TileJob& job);
  /// Writes one pixel's colour or its depth, as the CPU does.
  void (*poke)(Efb& efb, const PixelEngine& engine, Point pixel, u32 value, bool is_depth);
  /// Reads colours, or depths, from `pixel` rightwards.
  void (*read_row)(const Efb& efb, const PixelEngine& engine, bool is_depth, Point pixel,
                   std::span<Argb> row);
  /// Produces rows of a copy's destination.
  void (*copy_rows)(const CopyJob& job, u32 first, u32 count);
  /// Makes a row of a DecodedTexture's paired entries.
  void (*store_texel_pairs)(std::span<const Argb> upper, const Argb* lower, u8* entries);
  /// Adds to `counts` the pixels of `area` in one screen tile, given that tile's last `writers`.
  void (*count_writers)(const u32* writers, Rect tile, Rect area, std::vector<WriterCount>& counts);
};

/// The named target's table, or the best one's for an empty name. Throws Error if the machine
/// cannot run it.
const Kernels& find_kernels(std::string_view target);

}  // namespace vaquita::core
