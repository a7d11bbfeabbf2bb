// The GPU's performance counters.
#pragma once

#include <array>
#include <string_view>
#include <vaquita/base/types.hpp>

namespace vaquita {

/// An array with one value for each enumerator up to `Last`.
template <auto Last, class Value>
struct EnumArray {
  using Key = decltype(Last);
  static constexpr std::size_t size = static_cast<std::size_t>(Last) + 1;
  static constexpr std::array<Key, size> keys = [] {
    std::array<Key, size> all{};
    for (std::size_t index = 0; index < size; ++index) all[index] = static_cast<Key>(index);
    return all;
  }();

  std::array<Value, size> values{};

  constexpr Value& operator[](Key key) { return values[static_cast<std::size_t>(key)]; }
  constexpr const Value& operator[](Key key) const { return values[static_cast<std::size_t>(key)]; }

  friend constexpr bool operator==(const EnumArray&, const EnumArray&) = default;
};

/// What the hardware can count, named after libogc's GX_PERF0_ and GX_PERF1_ constants.
enum class Event : u8 {
  clocks,

  // The command processor's reads of 32 bytes, and the vertex cache.
  fifo_req,
  call_req,
  vc_miss_req,
  cp_all_req,
  vc_checks,
  vc_stalls,

  // Transform and clipping.
  vertices,
  clip_vtx,
  clip_clks,
  xf_wait_in,
  xf_wait_out,
  xf_xfrm_clks,
  xf_lit_clks,
  xf_bot_clks,
  xf_regld_clks,

  // The triangles that reach set-up: by their fate, texture coordinates and colours.
  triangles,
  triangles_culled,
  triangles_passed,
  triangles_scissored,
  triangles_0tex,
  triangles_1tex,
  triangles_2tex,
  triangles_3tex,
  triangles_4tex,
  triangles_5tex,
  triangles_6tex,
  triangles_7tex,
  triangles_8tex,
  triangles_0clr,
  triangles_1clr,
  triangles_2clr,

  // The rasteriser, and its quads by the pixels that they cover.
  ras_busy,
  quad_non0cvg,
  quad_0cvg,
  quad_1cvg,
  quad_2cvg,
  quad_3cvg,
  quad_4cvg,

  // Textures. A look-up serves a quad; tc_checkN counts those that touch N cache lines.
  tx_lookups,
  tx_idle,
  tx_regs,
  tx_memstall,
  tc_check1,
  tc_check2,
  tc_check3,
  tc_check4,
  tc_check5,
  tc_check6,
  tc_check7,
  tc_check8,
  tc_miss,

  // The pixel engine. All but the last count quads.
  early_z_in,
  early_z_out,
  late_z_in,
  late_z_out,
  blend_in,
  copy_clks,

  // Lines that the texture unit reads from main memory, and that copies write to it.
  tc_req,
  pe_req,
};

std::string_view name_of(Event event);

/// A count of every event, whether or not a register selects it.
using EventCounts = EnumArray<Event::pe_req, u64>;

/// What the CPU's register at 0xCC000006 makes counter 2 count.
enum class RequestSelect : u8 { none, fifo = 2, call, vertex_miss, all };

/// What the CPU reads: 32 bits each, counting what the stream has selected.
struct HardwareCounters {
  /// PERF0 counts in the first two and PERF1 in the last two. XF/RAS takes all four: rasteriser
  /// busy, clocks, XF waiting for input, XF waiting to output.
  std::array<u32, 4> shared{};
  /// Quads into and out of early z, into and out of late z, and into blending; then copy clocks.
  /// bp::PixelCounters restarts them.
  std::array<u32, 6> pixel{};
  /// Checks, misses and stalled clocks of the attribute that cp::PerfSelect names.
  /// cp::StatisticsReset restarts them.
  std::array<u32, 3> vertex_cache{};
  u32 clocks_per_vertex = 0;  ///< Of the latest draw.

  friend constexpr bool operator==(const HardwareCounters&, const HardwareCounters&) = default;
};

}  // namespace vaquita
