// The byte order of texels, palettes and colour arrays.
//
// A picture is smooth: most texels lie about half way between their neighbours. Exchanging bytes
// moves low bits to high places, or texels past each other, and so turns a slope into a saw's edge.
// Where it only exchanges whole channels, the clue is instead that most colours are opaque.
#include <bitset>
#include <unordered_set>

#include "ogc/bridge/byte_order.hpp"
#include "ogc/bridge/words.hpp"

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

struct Votes {
  u32 runs = 0;
  u32 as_is = 0;
  u32 exchanged = 0;

  bool is_clear_win(u32 winner, u32 loser) const {
    return winner >= fewest_votes && winner >= vote_ratio * loser &&
           static_cast<float>(winner) >= least_share_of_votes * static_cast<float>(runs);
  }
};

/// Each different run votes once, so that a pattern of a few colours cannot decide by repeating.
Votes count_votes(const Patches& as_is, const Patches& exchanged) {
  const float contrast_as_is = contrast_of(as_is);
  const float contrast_exchanged = contrast_of(exchanged);
  Votes votes;
  std::unordered_set<u64> seen;
  const auto vote = [&](std::size_t patch, int x, int y, int dx, int dy) {
    const auto run_in = [&](const Image& image) {
      return Run{image.at(x - dx, y - dy), image.at(x, y), image.at(x + dx, y + dy)};
    };
    const Run run = run_in(as_is[patch]);
    constexpr u64 large_odd_number = 0x9E37'79B9'7F4A'7C15;
    u64 key = 0;
    for (const Rgba8 color : run) key = (key + std::bit_cast<u32>(color)) * large_odd_number;
    if (!seen.insert(key).second) return;
    ++votes.runs;
    const float bend = bend_of(run) / contrast_as_is;
    const float other_bend = bend_of(run_in(exchanged[patch])) / contrast_exchanged;
    if (bend > bend_ratio * other_bend + bend_margin) ++votes.exchanged;
    if (other_bend > bend_ratio * bend + bend_margin) ++votes.as_is;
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
  return votes;
}

/// `read(word)` gives the picture with the bytes of such words exchanged.
ByteOrderVerdict judge_by_smoothness(const Patches& as_is, auto&& read) {
  const Patches as_16_bits = read(2);
  const Patches as_32_bits = read(4);
  const Votes for_16 = count_votes(as_is, as_16_bits);
  const Votes for_32 = count_votes(as_is, as_32_bits);
  if (for_16.is_clear_win(for_16.exchanged, for_16.as_is) ||
      for_32.is_clear_win(for_32.exchanged, for_32.as_is)) {
    const Votes between = count_votes(as_16_bits, as_32_bits);
    return {ByteOrder::host, between.exchanged > between.as_is ? 4U : 2U};
  }
  const bool is_better = for_16.as_is >= fewest_votes && for_16.as_is >= 2 * for_16.exchanged;
  return {is_better || as_is == as_16_bits ? ByteOrder::console : ByteOrder::unknown};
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
  if (full_red < colors.size() || opaque == colors.size())
    return opaque > full_red ? ByteOrder::console : ByteOrder::unknown;

  // Red is always full and alpha is not, as in a flame that fades out, or in exchanged opaque
  // colours.
  const std::size_t greens = shades_of(colors, &Rgba8::g);
  const std::size_t blues = shades_of(colors, &Rgba8::b);
  const std::size_t alphas = shades_of(colors, &Rgba8::a);
  // Nobody varies an alpha that nothing uses.
  if (!alpha_is_used && alphas > 1 && (greens > 1 || blues > 1 || alphas > 2) &&
      count([](Rgba8 color) { return color.g == 255 && color.b == 255; }) < colors.size())
    return ByteOrder::host;
  return ByteOrder::unknown;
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
  const ByteOrderVerdict verdict = judge_by_smoothness(as_is, read);
  if (verdict.order == ByteOrder::host) return verdict;
  const bool has_wide_texels = tile_shape(shape.format).width == 4;
  if (!has_wide_texels) return {ByteOrder::console};
  if (shape.format != TextureFormat::rgba8) return verdict;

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
  return judge_by_smoothness(read(1), read);
}

ByteOrderVerdict judge_colors(std::span<const Rgba8> colors, bool alpha_is_used) {
  // Two colours are too few to be sure of.
  const ByteOrder order = judge_by_opacity(colors, alpha_is_used || colors.size() < 3);
  return {order, 4};
}

}  // namespace vaquita::ogc
