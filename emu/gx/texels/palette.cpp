// Quantisation: the box of colours with the greatest squared error is cut in two, at its mean on
// its widest axis, until there is a box for each palette entry.
#include <queue>
#include <tuple>

#include "gx/texels/packing.hpp"

namespace vaquita::texels {
namespace {

constexpr u32 code_count = 0x10000;

/// All the texels that one 16-bit code stands for.
struct ColorBin {
  u32 code = 0;
  s64 count = 0;
  std::array<s64, 4> color{};
};

struct ColorBox {
  std::span<ColorBin> bins;
  s64 count = 0;
  std::array<s64, 4> sum{};
  s64 error = 0;  ///< The squared error in the channel `axis`.
  u32 axis = 0;   ///< The channel in which the colours differ most.

  explicit ColorBox(std::span<ColorBin> contents) : bins(contents) {
    for (const ColorBin& bin : bins) {
      count += bin.count;
      for (u32 c = 0; c < 4; ++c) sum[c] += bin.count * bin.color[c];
    }
    std::array<s64, 4> errors{};
    for (const ColorBin& bin : bins) {
      for (u32 c = 0; c < 4; ++c)
        errors[c] += bin.count * (bin.color[c] - mean(c)) * (bin.color[c] - mean(c));
    }
    axis = static_cast<u32>(std::max_element(errors.begin(), errors.end()) - errors.begin());
    error = errors[axis];
  }

  u8 mean(u32 channel) const { return static_cast<u8>((sum[channel] + count / 2) / count); }

  /// No two boxes tie, so the result does not depend on the standard library's heap.
  friend bool operator<(const ColorBox& a, const ColorBox& b) {
    return std::tuple(a.error, a.bins.data()) < std::tuple(b.error, b.bins.data());
  }
};

std::vector<ColorBin> bin_colors(std::span<const Image> images, PaletteFormat format) {
  std::vector<ColorBin> bins(code_count);
  for (const Image& image : images) {
    for (Rgba8 texel : image.pixels) {
      if (format == PaletteFormat::ia8) texel = {luma(texel), luma(texel), luma(texel), texel.a};
      if (format == PaletteFormat::rgb565) texel.a = 255;
      const u32 code = pack_entry(format, texel);
      const s64 count = bins[code].count + 1;
      bins[code] = {code, count, {texel.r, texel.g, texel.b, texel.a}};
    }
  }
  std::erase_if(bins, [](const ColorBin& bin) { return bin.count == 0; });
  return bins;
}

}  // namespace

Palette::Palette(std::span<const Image> images, u32 most_entries, PaletteFormat format)
    : format_(format), indices_(code_count) {
  std::vector<ColorBin> bins = bin_colors(images, format);
  std::priority_queue<ColorBox> boxes;
  boxes.emplace(bins);
  while (boxes.size() < most_entries && boxes.top().error > 0) {
    const ColorBox box = boxes.top();
    boxes.pop();
    const auto middle = std::partition(box.bins.begin(), box.bins.end(), [&](const ColorBin& bin) {
      return bin.color[box.axis] * box.count <= box.sum[box.axis];
    });
    boxes.emplace(std::span(box.bins.begin(), middle));
    boxes.emplace(std::span(middle, box.bins.end()));
  }
  for (; !boxes.empty(); boxes.pop()) {
    const ColorBox& box = boxes.top();
    for (const ColorBin& bin : box.bins) indices_[bin.code] = static_cast<u16>(entries_.size());
    const Rgba8 mean{box.mean(0), box.mean(1), box.mean(2), box.mean(3)};
    entries_.push_back(static_cast<u16>(pack_entry(format, mean)));
  }
}

PaletteFormat Palette::best_format(std::span<const Image> images) {
  bool grey = true;
  bool opaque = true;
  for (const Image& image : images) {
    for (const Rgba8 texel : image.pixels) {
      grey = grey && texel.r == texel.g && texel.g == texel.b;
      opaque = opaque && texel.a == 255;
    }
  }
  if (grey) return PaletteFormat::ia8;
  return opaque ? PaletteFormat::rgb565 : PaletteFormat::rgb5a3;
}

}  // namespace vaquita::texels
