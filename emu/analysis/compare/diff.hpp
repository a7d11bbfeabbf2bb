// Where two streams part ways.
#pragma once

#include <vaquita/analysis/compare.hpp>
#include <vaquita/stream/renderer.hpp>

namespace vaquita {

constexpr Content content_of(Dump dump) {
  return dump == Dump::depth ? Content::depth : Content::color;
}

/// Hands out the pictures of a stream on demand.
class PictureReader {
 public:
  /// A capture's frame has one. Only a display list that copies over and over can reach this.
  static constexpr std::size_t max_pictures_per_frame = 64;

  PictureReader(Source& source, Dump dump, const GpuOptions& gpu = {});

  /// Nothing after the last.
  std::optional<Image> next();
  Player& player() { return renderer_.player(); }

 private:
  std::vector<Image> waiting_;
  Renderer renderer_;
};

struct RegisterDifference {
  std::string name;  ///< "z_mode.func"
  std::string first;
  std::string second;
};

std::vector<RegisterDifference> compare_registers(const Registers& first, const Registers& second);

/// The first step at which the EFB's colour or depth differs, on the way to a picture.
struct Divergence {
  enum class Step : u8 {
    start,  ///< Before the first draw: what the frame before left, or a clear.
    draw,
    copy,  ///< The EFB never differs, so the display copy does.
  };

  Step step{};
  u64 draw = 0;  ///< Counted from the picture's first.
  /// That draw in each stream: "draw 3 at offset 0x4b0 (4 vertices, quads)". Empty if it has none.
  std::array<std::string, 2> draws;
  bool vertices_differ = false;
  std::vector<RegisterDifference> registers;
};

/// Replays both streams a few times. Among more than a few hundred draws it looks at intervals
/// first, and so passes over a difference that is at once drawn over.
Divergence find_divergence(Source& first, Source& second, std::size_t picture,
                           const GpuOptions& gpu = {});

}  // namespace vaquita
