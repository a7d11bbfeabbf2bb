// Where two streams part ways.
#pragma once

#include <vaquita/analysis/compare.hpp>
#include <vaquita/stream/playback.hpp>

namespace vaquita {

constexpr Content content_of(Dump dump) {
  return dump == Dump::depth ? Content::depth : Content::color;
}

struct RegisterDifference {
  std::string name;  ///< "z_mode.func"
  std::string first;
  std::string second;
};

std::vector<RegisterDifference> compare_registers(const Registers& first, const Registers& second);

/// Where in a frame the EFB's colour or depth first differs.
struct Divergence {
  enum class Where : u8 {
    start,  ///< Before the first draw: what the frame before left, or a clear.
    draw,
    copy,  ///< The EFB never differs, so the display copy does.
  };

  Where where{};
  u64 draw = 0;  ///< Counted from the start of the frame.
  /// That draw in each stream: "draw 3 at offset 1200 (4 vertices, quads)". Empty if it has none.
  std::array<std::string, 2> draws;
  bool vertices_differ = false;
  std::vector<RegisterDifference> registers;
};

/// Replays both streams a few times, and compares the EFB after every draw until it differs.
Divergence find_divergence(Source& first, Source& second, std::size_t frame,
                           const GpuOptions& gpu = {});

}  // namespace vaquita
