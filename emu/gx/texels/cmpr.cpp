// Compresses a 4x4 block to CMPR, in which each texel selects a colour on the line between two end
// colours. The ends start as the two most distant texels, are fitted by least squares, and are then
// nudged a step at a time. The arithmetic is in integers, so every machine gives the same bytes.
#include <climits>

#include "gx/texels/packing.hpp"

namespace vaquita::texels {
namespace {

using Rgb = std::array<int, 3>;
using Ends = std::array<Rgb, 2>;  ///< In the 5, 6 and 5 bits that are stored.

constexpr Rgb rgb565_bits{5, 6, 5};
constexpr u8 least_opaque_alpha = 128;

int distance_squared(const Rgb& a, const Rgb& b) {
  int sum = 0;
  for (u32 c = 0; c < 3; ++c) sum += (a[c] - b[c]) * (a[c] - b[c]);
  return sum;
}

int narrow_channel(int value, u32 channel) {
  return static_cast<int>(narrow(std::clamp(value, 0, 255), rgb565_bits[channel]));
}

int widen_channel(int value, u32 channel) {
  const int bits = rgb565_bits[channel];
  return value << (8 - bits) | value >> (2 * bits - 8);
}

u16 join_565(const Rgb& color) {
  return static_cast<u16>(color[0] << 11 | color[1] << 5 | color[2]);
}

class BlockFit {
 public:
  /// A block has either four colours, or three and a transparent texel.
  BlockFit(const std::array<Rgba8, 16>& texels, bool four_colors) : four_colors_(four_colors) {
    for (u32 place = 0; place < 16; ++place) {
      const Rgba8 texel = texels[place];
      if (texel.a < least_opaque_alpha) continue;
      places_[count_] = place;
      colors_[count_++] = {texel.r, texel.g, texel.b};
    }
    attempt(farthest_pair());
    while (attempt(least_squares())) {
    }
  }

  int error() const { return error_; }

  void nudge() {
    for (u32 end = 0; end < 2; ++end) {
      for (u32 c = 0; c < 3 && error_ > 0; ++c) {
        for (const int step : {-1, 1}) {
          Ends ends = ends_;
          ends[end][c] = std::clamp(ends[end][c] + step, 0, (1 << rgb565_bits[c]) - 1);
          if (attempt(ends)) break;
        }
      }
    }
  }

  /// The order of the two colours is what tells the GPU which kind of block it is.
  CmprBlock block() const {
    // Every selector starts as 3, which is transparent in a block of three colours.
    CmprBlock block{join_565(ends_[0]), join_565(ends_[1]), UINT32_MAX};
    const bool swap = four_colors_ ? block.color0 < block.color1 : block.color0 > block.color1;
    if (swap) std::swap(block.color0, block.color1);
    for (u32 i = 0; i < count_; ++i) {
      u32 selector = selectors_[i];
      if (swap && (four_colors_ || selector < 2)) selector ^= 1;
      if (block.color0 == block.color1) selector = 0;
      const u32 shift = 30 - 2 * places_[i];
      block.selectors = (block.selectors & ~(3U << shift)) | selector << shift;
    }
    return block;
  }

 private:
  /// How much of the second end a selector takes, in eighths.
  int eighths(u32 selector) const { return std::array{0, 8, four_colors_ ? 3 : 4, 5}[selector]; }

  Ends farthest_pair() const {
    u32 first = 0;
    u32 second = 0;
    int farthest = 0;
    for (u32 i = 0; i < count_; ++i) {
      for (u32 j = 0; j < i; ++j) {
        const int distance = distance_squared(colors_[i], colors_[j]);
        if (distance <= farthest) continue;
        farthest = distance;
        first = i;
        second = j;
      }
    }
    Ends ends{};
    for (u32 c = 0; c < 3; ++c) {
      ends[0][c] = narrow_channel(colors_[first][c], c);
      ends[1][c] = narrow_channel(colors_[second][c], c);
    }
    return ends;
  }

  /// The best ends for the selectors that the texels have now.
  Ends least_squares() const {
    int aa = 0;
    int ab = 0;
    int bb = 0;
    Ends sums{};
    for (u32 i = 0; i < count_; ++i) {
      const int b = eighths(selectors_[i]);
      const int a = 8 - b;
      aa += a * a;
      ab += a * b;
      bb += b * b;
      for (u32 c = 0; c < 3; ++c) {
        sums[0][c] += 8 * a * colors_[i][c];
        sums[1][c] += 8 * b * colors_[i][c];
      }
    }
    const int determinant = aa * bb - ab * ab;
    if (determinant == 0) return ends_;
    Ends ends{};
    for (u32 c = 0; c < 3; ++c) {
      ends[0][c] = narrow_channel((sums[0][c] * bb - sums[1][c] * ab) / determinant, c);
      ends[1][c] = narrow_channel((sums[1][c] * aa - sums[0][c] * ab) / determinant, c);
    }
    return ends;
  }

  /// Keeps these ends if they are the best so far, and says whether they were.
  bool attempt(const Ends& ends) {
    const u32 choices = four_colors_ ? 4 : 3;
    std::array<Rgb, 4> palette{};
    for (u32 selector = 0; selector < choices; ++selector) {
      const int b = eighths(selector);
      for (u32 c = 0; c < 3; ++c) {
        palette[selector][c] =
            ((8 - b) * widen_channel(ends[0][c], c) + b * widen_channel(ends[1][c], c)) / 8;
      }
    }
    std::array<u32, 16> selectors{};
    int error = 0;
    for (u32 i = 0; i < count_ && error < error_; ++i) {
      int nearest = INT_MAX;
      for (u32 selector = 0; selector < choices; ++selector) {
        const int distance = distance_squared(colors_[i], palette[selector]);
        if (distance < nearest) selectors[i] = selector;
        nearest = std::min(nearest, distance);
      }
      error += nearest;
    }
    if (error >= error_) return false;
    ends_ = ends;
    selectors_ = selectors;
    error_ = error;
    return true;
  }

  bool four_colors_;
  u32 count_ = 0;  ///< How many texels are opaque. The three arrays describe only those.
  std::array<u32, 16> places_{};
  std::array<Rgb, 16> colors_{};
  std::array<u32, 16> selectors_{};
  Ends ends_{};
  int error_ = INT_MAX;
};

}  // namespace

CmprBlock compress_block(const std::array<Rgba8, 16>& texels) {
  BlockFit best(texels, false);
  if (std::all_of(texels.begin(), texels.end(),
                  [](Rgba8 texel) { return texel.a >= least_opaque_alpha; })) {
    const BlockFit four(texels, true);
    if (four.error() <= best.error()) best = four;
  }
  best.nudge();
  return best.block();
}

}  // namespace vaquita::texels
