// The byte order of texels, palettes and colour arrays.
//
// A picture is smooth: most texels lie about half way between their neighbours. Exchanging bytes
// moves low bits to high places, or texels past each other, and so turns a slope into a saw's edge.
// Where it only exchanges whole channels, the clue is instead that most colours are opaque.
#include <bitset>
#include <cmath>
#include <unordered_set>
#include <vaquita/base/files.hpp>

#include "ogc/bridge/byte_order.hpp"
#include "ogc/bridge/words.hpp"
#include "ogc/linux/process.hpp"

namespace vaquita::ogc {
namespace {

/// A texture is sampled in patches, so that one which changes in every frame costs little.
constexpr u32 patch_width = 32;
constexpr u32 patch_height = 16;
constexpr u32 most_patches = 16;

// A run of three texels votes for the reading in which it bends this many times less than in the
// other, and less by this share of the picture's contrast.
constexpr float bend_ratio = 3;
constexpr float bend_margin = 0.06F;
/// A picture with less contrast than this is measured as if it had this much.
constexpr int least_contrast = 24;

// A reading is clearly the better one if it gets this many votes, this many times those of the
// other, and those of this share of all different runs.
constexpr u32 fewest_votes = 12;
constexpr u32 vote_ratio = 8;
constexpr float least_share_of_votes = 0.15F;
/// The other must also be this many times as rough.
constexpr float roughness_ratio = 1.3F;
/// With only this many times the votes, a reading is the likelier one.
constexpr u32 leaning_ratio = 2;

/// A channel with this many different values is shaded, and not just painted.
constexpr std::size_t shades_of_rich_channel = 32;

using Patches = std::vector<Image>;

std::array<int, 4> channels_of(Rgba8 color) { return {color.r, color.g, color.b, color.a}; }

/// Indices are judged as if they were colours, since they too are smooth or else give no clue.
TextureFormat without_palette(TextureFormat format) {
  if (format == TextureFormat::c4) return TextureFormat::i4;
  if (format == TextureFormat::c8) return TextureFormat::i8;
  return format == TextureFormat::c14x2 ? TextureFormat::rgb565 : format;
}

Patches sample_patches(TextureShape shape, ByteSpan bytes, u32 word) {
  const TileShape tile = tile_shape(shape.format);
  const u32 across = (shape.width + patch_width - 1) / patch_width;
  const u32 count = across * ((shape.height + patch_height - 1) / patch_height);
  Patches patches;
  for (u32 step = 0; step < std::min(count, most_patches); ++step) {
    // A prime larger than any count visits different patches, and scatters them.
    constexpr u32 scatter = 7919;
    const u32 number = step * scatter % count;
    const u32 left = number % across * patch_width;
    const u32 top = number / across * patch_height;
    const TextureShape patch{without_palette(shape.format),
                             std::min(patch_width, shape.width - left),
                             std::min(patch_height, shape.height - top)};
    const u32 row_bytes = patch.tiles_across(0) * tile.bytes;
    std::vector<u8> tiles(patch.size());
    for (u32 row = 0; row < patch.tiles_down(0); ++row) {
      const u32 first_tile = (top / tile.height + row) * shape.tiles_across(0) + left / tile.width;
      copy_words(bytes.subspan(first_tile * tile.bytes, row_bytes), &tiles[row * row_bytes], word);
    }
    patches.push_back(decode_texture(patch, 0, tiles));
    // CMPR's alpha is one bit, and a stipple of it would hide the clue in the colours.
    if (shape.format != TextureFormat::cmpr) continue;
    for (Rgba8& texel : patches.back().pixels) texel.a = 255;
  }
  return patches;
}

/// The widest range of any channel. Bends are measured against it, or else the exchange would seem
/// to improve a coarse picture just by moving its bits to low places.
float contrast_of(const Patches& patches) {
  std::array least{255, 255, 255, 255};
  std::array<int, 4> most{};
  int contrast = least_contrast;
  for (const Image& patch : patches) {
    for (const Rgba8 color : patch.pixels) {
      const std::array<int, 4> channels = channels_of(color);
      for (std::size_t channel = 0; channel < channels.size(); ++channel) {
        least[channel] = std::min(least[channel], channels[channel]);
        most[channel] = std::max(most[channel], channels[channel]);
        contrast = std::max(contrast, most[channel] - least[channel]);
      }
    }
  }
  return static_cast<float>(contrast);
}

using Run = std::array<Rgba8, 3>;

/// How far the middle texel is from half way between the others, in the worst channel.
float bend_of(const Run& run) {
  const auto [first, middle, last] =
      std::array{channels_of(run[0]), channels_of(run[1]), channels_of(run[2])};
  int bend = 0;
  for (std::size_t channel = 0; channel < first.size(); ++channel)
    bend = std::max(bend, std::abs(first[channel] - 2 * middle[channel] + last[channel]));
  return static_cast<float>(bend);
}

/// How the two readings of a picture compare.
struct Comparison {
  u32 runs = 0;  ///< The different ones, each of which has a vote.
  u32 votes_as_is = 0;
  u32 votes_exchanged = 0;
  // The sums over all runs of the roots of their bends. The root keeps true edges from outweighing
  // a slope that has turned into a saw.
  float roughness_as_is = 0;
  float roughness_exchanged = 0;

  bool leans_to_exchanged() const {
    return votes_exchanged >= fewest_votes && votes_exchanged >= leaning_ratio * votes_as_is;
  }
  bool leans_to_as_is() const {
    return votes_as_is >= fewest_votes && votes_as_is >= leaning_ratio * votes_exchanged;
  }
  bool is_clearly_exchanged() const {
    return votes_exchanged >= std::max(fewest_votes, vote_ratio * votes_as_is) &&
           static_cast<float>(votes_exchanged) >= least_share_of_votes * static_cast<float>(runs) &&
           roughness_as_is >= roughness_ratio * roughness_exchanged;
  }
};

/// Each different run votes once, so that a pattern of a few colours cannot decide by repeating.
Comparison compare_readings(const Patches& as_is, const Patches& exchanged) {
  const float contrast_as_is = contrast_of(as_is);
  const float contrast_exchanged = contrast_of(exchanged);
  Comparison result;
  std::unordered_set<u64> seen;
  const auto vote = [&](std::size_t patch, int x, int y, int dx, int dy) {
    const auto run_in = [&](const Image& image) {
      return Run{image.at(x - dx, y - dy), image.at(x, y), image.at(x + dx, y + dy)};
    };
    const std::array runs{run_in(as_is[patch]), run_in(exchanged[patch])};
    const float bend = bend_of(runs[0]) / contrast_as_is;
    const float other_bend = bend_of(runs[1]) / contrast_exchanged;
    result.roughness_as_is += std::sqrt(bend);
    result.roughness_exchanged += std::sqrt(other_bend);
    if (!seen.insert(std::hash<std::string_view>{}(as_text(host_bytes(&runs, sizeof runs)))).second)
      return;
    ++result.runs;
    if (bend > bend_ratio * other_bend + bend_margin) ++result.votes_exchanged;
    if (other_bend > bend_ratio * bend + bend_margin) ++result.votes_as_is;
  };
  for (std::size_t patch = 0; patch < as_is.size(); ++patch) {
    const Image& image = as_is[patch];
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        if (x > 0 && x + 1 < image.width) vote(patch, x, y, 1, 0);
        if (y > 0 && y + 1 < image.height) vote(patch, x, y, 0, 1);
      }
    }
  }
  return result;
}

/// `read(word)` gives the picture with the bytes of such words exchanged. Data that is usually made
/// of words is in doubt unless it looks right, and other data only if it looks wrong.
ByteOrderVerdict judge_by_smoothness(const Patches& as_is, auto&& read, bool is_usually_words) {
  const Patches as_16_bits = read(2);
  const Patches as_32_bits = read(4);
  const Comparison with_16 = compare_readings(as_is, as_16_bits);
  const Comparison with_32 = compare_readings(as_is, as_32_bits);
  if (with_16.is_clearly_exchanged() || with_32.is_clearly_exchanged())
    return {ByteOrder::host, with_32.roughness_exchanged < with_16.roughness_exchanged ? 4U : 2U};
  const bool looks_wrong = with_16.leans_to_exchanged() || with_32.leans_to_exchanged();
  const bool looks_right = with_16.leans_to_as_is() || as_is == as_16_bits;
  return {looks_wrong || (is_usually_words && !looks_right) ? ByteOrder::unknown
                                                            : ByteOrder::console};
}

std::size_t shades_of(std::span<const Rgba8> colors, u8 Rgba8::*channel) {
  std::bitset<256> shades;
  for (const Rgba8 color : colors) shades.set(color.*channel);
  return shades.count();
}

/// Exchanging the bytes of RGBA8, as a colour or as a texel, makes red of alpha and alpha of red.
ByteOrder judge_by_opacity(std::span<const Rgba8> colors, bool alpha_is_used) {
  const auto count = [&](auto&& holds) {
    return static_cast<std::size_t>(std::ranges::count_if(colors, holds));
  };
  if (count([](Rgba8 color) { return color.r == color.a && color.g == color.b; }) == colors.size())
    return ByteOrder::console;
  const std::size_t opaque = count([](Rgba8 color) { return color.a == 255; });
  const std::size_t full_red = count([](Rgba8 color) { return color.r == 255; });
  const std::size_t cyan_to_white =
      count([](Rgba8 color) { return color.g == 255 && color.b == 255; });
  // Exchanged, such texels are white, and fade out.
  if (cyan_to_white == colors.size()) return ByteOrder::unknown;
  if (opaque == colors.size()) return full_red < opaque ? ByteOrder::console : ByteOrder::unknown;
  if (full_red < colors.size()) {
    // Few of a sprite's texels are neither clear nor opaque, but many have some red.
    const std::size_t part_clear = count([](Rgba8 color) { return color.a % 255 != 0; });
    const std::size_t part_red = count([](Rgba8 color) { return color.r % 255 != 0; });
    return opaque > 0 && part_red > 3 * part_clear ? ByteOrder::console : ByteOrder::unknown;
  }

  // Red is always full and alpha is not, as in a flame that fades out, or in exchanged opaque
  // colours.
  const std::size_t greens = shades_of(colors, &Rgba8::g);
  const std::size_t blues = shades_of(colors, &Rgba8::b);
  const std::size_t alphas = shades_of(colors, &Rgba8::a);
  // Nobody varies an alpha that nothing uses.
  const bool is_senseless = !alpha_is_used && alphas > 1 && (greens > 1 || blues > 1 || alphas > 2);
  return is_senseless ? ByteOrder::host : ByteOrder::unknown;
}

/// A sprite fades out towards its edges, whether or not this draw heeds that.
bool has_clear_corners(TextureShape shape, ByteSpan bytes) {
  constexpr TileShape tile = tile_shape(TextureFormat::rgba8);
  constexpr u8 faintest_visible = 16;
  for (const u32 y : {0U, shape.height - 1}) {
    for (const u32 x : {0U, shape.width - 1}) {
      const u32 number = y / tile.height * shape.tiles_across(0) + x / tile.width;
      const u32 texel = y % tile.height * tile.width + x % tile.width;
      if (bytes[number * tile.bytes + 2 * texel] >= faintest_visible) return false;
    }
  }
  return true;
}

/// Whether red is always full, while the other three channels each have a picture of their own.
bool is_picture_without_red(std::span<const Rgba8> texels) {
  const auto own_alphas = std::ranges::count_if(
      texels, [](Rgba8 texel) { return texel.a != texel.g && texel.a != texel.b; });
  return std::ranges::all_of(texels, [](Rgba8 texel) { return texel.r == 255; }) &&
         2 * own_alphas > std::ssize(texels) &&
         std::min({shades_of(texels, &Rgba8::g), shades_of(texels, &Rgba8::b),
                   shades_of(texels, &Rgba8::a)}) >= shades_of_rich_channel;
}

}  // namespace

ByteOrderVerdict judge_texels(TextureShape shape, ByteSpan bytes, bool alpha_is_used) {
  const auto read = [&](u32 word) { return sample_patches(shape, bytes, word); };
  const Patches as_is = read(1);
  const bool has_wide_texels = tile_shape(shape.format).width == 4;
  // The sample may have met only a background that reads the same in both orders.
  if (const ByteSpan level = bytes.first(shape.offset_of(1));
      has_wide_texels && as_is == read(2) && !std::ranges::equal(level, exchanged(level, 2)))
    return {};
  const bool is_rgba8 = shape.format == TextureFormat::rgba8;
  const bool has_16_bits = has_wide_texels && !is_rgba8;
  const ByteOrderVerdict verdict = judge_by_smoothness(as_is, read, has_16_bits);
  if (!is_rgba8 || verdict.order != ByteOrder::console) return verdict;

  std::vector<Rgba8> texels;
  for (const Image& patch : as_is)
    texels.insert(texels.end(), patch.pixels.begin(), patch.pixels.end());
  const ByteOrder order =
      is_picture_without_red(texels) ? ByteOrder::host : judge_by_opacity(texels, alpha_is_used);
  if (order == ByteOrder::host && has_clear_corners(shape, bytes)) return {};
  return {order, 2};
}

ByteOrderVerdict judge_palette(PaletteFormat format, ByteSpan entries) {
  // The entries are laid out in one row, by decoding a texture that is one tile wide.
  constexpr u32 most_entries = 1024;
  const u32 count = std::min(static_cast<u32>(entries.size() / 2), most_entries);
  if (count == 0) return {ByteOrder::console};
  const TextureFormat texels = format == PaletteFormat::ia8      ? TextureFormat::ia8
                               : format == PaletteFormat::rgb565 ? TextureFormat::rgb565
                                                                 : TextureFormat::rgb5a3;
  const auto read = [&](u32 word) {
    const Image column = decode_texture({texels, 4, (count + 3) / 4}, 0, exchanged(entries, word));
    Image row(static_cast<int>(count), 1);
    std::copy_n(column.pixels.begin(), count, row.pixels.begin());
    return Patches{row};
  };
  return judge_by_smoothness(read(1), read, true);
}

ByteOrderVerdict judge_colors(std::span<const Rgba8> colors, bool alpha_is_used) {
  // Two colours are too few to be sure of.
  const ByteOrder order = judge_by_opacity(colors, alpha_is_used || colors.size() < 3);
  return {order, 4};
}

}  // namespace vaquita::ogc
