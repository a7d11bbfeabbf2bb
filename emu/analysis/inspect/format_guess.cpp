// In a picture, a texel is much like the ones to its left and above it. Read in the wrong format,
// the same bytes get other neighbours and fall into other fields, and that likeness is lost. So
// each format is scored by the bits that it would take to code the same bytes as differences
// between neighbours, and the lowest score is the likeliest format.
#include "analysis/inspect/format_guess.hpp"

#include <bit>
#include <numeric>
#include <utility>

namespace vaquita::inspect {
namespace {

/// The widths of the fields in a word of up to 16 bits, lowest first. Unused ones are 0.
using TexelFields = std::array<u32, 4>;

/// An RGBA8 texel is two words with these fields. For CMPR they are those of a block's colours.
constexpr TexelFields fields_of(TextureFormat format, u32 word) {
  using enum TextureFormat;
  switch (format) {
    case i4:
    case c4:
      return {4};
    case i8:
    case c8:
      return {8};
    case ia4:
      return {4, 4};
    case rgb565:
    case cmpr:
      return {5, 6, 5};
    case rgb5a3: {
      constexpr u32 opaque = 0x8000;
      return (word & opaque) != 0 ? TexelFields{5, 5, 5, 1} : TexelFields{4, 4, 4, 4};
    }
    default:
      return {8, 8};
  }
}

constexpr u32 bits_per_texel(TextureFormat format) {
  const TileShape tile = tile_shape(format);
  return 8 * tile.bytes / (tile.width * tile.height);
}

/// Within 0.01, and the same on every machine, which the C library's is not.
double rough_log2(u32 value) {
  const int whole = static_cast<int>(std::bit_width(value)) - 1;
  const double fraction = value / static_cast<double>(u32{1} << whole) - 1;
  constexpr double bulge = 0.346;
  return whole + fraction + bulge * fraction * (1 - fraction);
}

/// The difference between two fields, the shorter way round their range.
constexpr s32 field_difference(u32 first, u32 second, u32 width) {
  return sign_extend((first - second) & low_bits(static_cast<int>(width)), static_cast<int>(width));
}

constexpr u32 magnitude_of(s32 difference) {
  return static_cast<u32>(std::bit_width(static_cast<u32>(std::max(difference, -difference))));
}

/// Counts the differences in one field by their magnitude.
class DifferenceCounts {
 public:
  /// The fields of a texel tend to change together, and in a grey they change alike. So a
  /// difference is coded in the light of that in the field `before`.
  void add(s32 difference, u32 width, s32 before) {
    Context& context = contexts_[std::min<std::size_t>(magnitude_of(before), contexts_.size() - 1)];
    const bool repeats = before != 0 && difference == before;
    const u32 magnitude = magnitude_of(difference);
    ++context[repeats ? context.size() - 1 : magnitude];
    // A sign and the bits below the leading one say which difference of that magnitude it is. Only
    // one difference is half the field's range.
    if (!repeats && magnitude < width) plain_bits_ += magnitude;
  }

  /// The entropy of the magnitudes, and the bits that follow each.
  double bits() const {
    double bits = plain_bits_;
    for (const Context& context : contexts_) {
      const u32 total = std::accumulate(context.begin(), context.end(), 0U);
      for (const u32 count : context) {
        if (count != 0) bits += count * (rough_log2(total) - rough_log2(count));
      }
    }
    return bits;
  }

 private:
  /// A count for each magnitude from 0 to 8, and one for repeats.
  using Context = std::array<u32, 10>;

  std::array<Context, 5> contexts_{};
  u32 plain_bits_ = 0;
};

/// Scores lines of a texture's bytes as one format.
class FormatScore {
 public:
  FormatScore(TextureShape shape, ByteSpan bytes)
      : format_(shape.format),
        tile_(tile_shape(shape.format)),
        across_(shape.tiles_across(0)),
        bytes_(bytes) {}

  void add_line(u32 line) {
    const u32 lines_per_tile = tile_.bytes / line_size;
    const u32 tile = line / lines_per_tile;
    // The lines of the tiles to the left and above. At an edge, a tile stands in for its neighbour.
    const Neighbours lines{line, tile % across_ != 0 ? line - lines_per_tile : line,
                           tile >= across_ ? line - across_ * lines_per_tile : line};
    if (format_ == TextureFormat::cmpr) return add_blocks(lines);
    const u32 bits = 8 * line_size / (tile_.width * tile_.height);
    for_each_pair(lines, tile_.width, tile_.height, [&](u32 cell, u32 neighbour) {
      Steps& steps = neighbour * bits / (8 * line_size) == line ? within_tiles_ : across_seams_;
      ++steps.count;
      steps.magnitudes +=
          add_word(line % lines_per_tile, read(cell * bits, bits), read(neighbour * bits, bits));
    });
  }

  double bits() const {
    double bits = selectors_.bits();
    for (const auto& word : words_) {
      for (const DifferenceCounts& field : word) bits += field.bits();
    }
    return bits;
  }

  /// How many times larger the steps between tiles are than those within them. A picture knows
  /// nothing of tiles, so in the right format it is about 1.
  double seam_ratio() const {
    return across_seams_.count == 0 ? 1 : across_seams_.mean() / within_tiles_.mean();
  }

 private:
  struct Steps {
    u32 count = 0;
    u32 magnitudes = 0;

    /// The floor keeps a blank texture from dividing by zero.
    double mean() const { return 0.05 + static_cast<double>(magnitudes) / count; }
  };

  struct Neighbours {
    u32 own = 0;
    u32 left = 0;
    u32 above = 0;
  };

  /// Takes each line for a grid of cells, and visits each cell with the one to its left and then
  /// with the one above it. Cells are numbered from the start of the bytes.
  static void for_each_pair(Neighbours lines, u32 width, u32 height, auto&& visit) {
    const auto cell = [=](u32 line, u32 x, u32 y) { return (line * height + y) * width + x; };
    for (u32 y = 0; y < height; ++y) {
      for (u32 x = 0; x < width; ++x) {
        const u32 own = cell(lines.own, x, y);
        const u32 past_left = lines.left == lines.own ? own + 1 : cell(lines.left, width - 1, y);
        const u32 past_top =
            lines.above == lines.own ? own + width : cell(lines.above, x, height - 1);
        visit(own, x > 0 ? own - 1 : past_left);
        visit(own, y > 0 ? own - width : past_top);
      }
    }
  }

  /// A CMPR line is 2x2 blocks, each of two colours and then 4x4 selectors of two bits.
  void add_blocks(Neighbours lines) {
    constexpr u32 block_bits = 64;
    constexpr u32 color_bits = 16;
    for (u32 color = 0; color < 2; ++color) {
      for_each_pair(lines, 2, 2, [&](u32 block, u32 neighbour) {
        add_word(color, read(block * block_bits + color * color_bits, color_bits),
                 read(neighbour * block_bits + color * color_bits, color_bits));
      });
    }
    // Selectors 2 and 3 lie between colours 0 and 1.
    constexpr std::array<u32, 4> place_between{0, 3, 1, 2};
    for (u32 block = 4 * lines.own; block < 4 * lines.own + 4; ++block) {
      const auto selector = [&](u32 texel) {
        return place_between[read(block * block_bits + 2 * color_bits + 2 * texel, 2)];
      };
      for_each_pair({}, 4, 4, [&](u32 texel, u32 neighbour) {
        selectors_.add(field_difference(selector(texel), selector(neighbour), 2), 2, 0);
      });
    }
  }

  u32 read(u32 first_bit, u32 bits) const {
    const u8* start = &bytes_[first_bit / 8];
    if (bits == 16) return read_big_endian<2>(start);
    return u32{*start} >> (8 - bits - first_bit % 8) & low_bits(static_cast<int>(bits));
  }

  /// Returns the sum of the magnitudes of the fields' differences.
  u32 add_word(u32 which, u32 word, u32 neighbour) {
    u32 magnitudes = 0;
    u32 shift = 0;
    // The first field follows that of the texel before. Pairs come across and down by turns, and
    // each direction has its own run of differences.
    s32& latest = latest_differences_[pairs_++ % 2];
    s32 before = latest;
    for (u32 field = 0; const u32 width : fields_of(format_, word)) {
      if (width == 0) break;
      const s32 difference = field_difference(word >> shift, neighbour >> shift, width);
      if (field == 0) latest = difference;
      words_[which][field++].add(difference, width, std::exchange(before, difference));
      magnitudes += magnitude_of(difference);
      shift += width;
    }
    return magnitudes;
  }

  TextureFormat format_;
  TileShape tile_;
  u32 across_;
  ByteSpan bytes_;
  std::array<std::array<DifferenceCounts, TexelFields{}.size()>, 2> words_;
  DifferenceCounts selectors_;
  Steps within_tiles_;
  Steps across_seams_;
  u32 pairs_ = 0;
  std::array<s32, 2> latest_differences_{};
};

/// Picks lines from all over the bytes, in pairs, as RGBA8 needs. It passes over blank areas, which
/// look the same in any format.
std::vector<u32> sample_lines(ByteSpan bytes) {
  constexpr std::size_t most_lines = 512;
  constexpr u32 most_tries = 8192;
  constexpr u32 pair_size = 2 * line_size;
  const auto pairs = static_cast<u32>(bytes.size() / pair_size);
  const auto bytes_of = [&](u32 pair) { return bytes.subspan(pair * pair_size, pair_size); };
  std::vector<u32> lines;
  for (u64 tried = 0; tried < std::min(pairs, most_tries) && lines.size() < most_lines; ++tried) {
    // A prime step does not keep to one column of tiles, as an even spacing could.
    constexpr u64 step = 1'000'003;
    const auto pair = static_cast<u32>(tried * step % pairs);
    if (pair > 0 && std::ranges::equal(bytes_of(pair), bytes_of(pair - 1))) continue;
    lines.insert(lines.end(), {2 * pair, 2 * pair + 1});
  }
  return lines;
}

/// The share of the bits that another format must save to be believed.
double share_needed(TextureFormat format, const FormatScore& own, const FormatScore& other) {
  // Texels of a byte or less come in long runs, which a wider format codes well too.
  if (format != TextureFormat::cmpr && bits_per_texel(format) <= 8) return 0.28;
  // Seams that the other format heals are nearly evidence enough.
  constexpr double plain_seams = 1.25;
  return own.seam_ratio() > plain_seams * std::max(other.seam_ratio(), 1.0) ? 0.04 : 0.2;
}

}  // namespace

std::optional<TextureFormat> likelier_format(TextureShape shape, ByteSpan bytes) {
  using enum TextureFormat;
  // A smaller saving, in bits, may be an accident.
  constexpr double least_saving = 1000;
  double best_share = 0;
  shape.levels = 1;
  std::optional<TextureFormat> best;
  for (const TextureFormat format : {rgba8, rgb565, rgb5a3, cmpr, ia8, i8, ia4, i4}) {
    if (format == shape.format) continue;
    // A palette's indices are in no order, so only where they lie tells anything.
    const bool lies_alike =
        format != cmpr && bits_per_texel(format) == bits_per_texel(shape.format);
    if (palette_entries(shape.format) != 0 && lies_alike) continue;
    const TextureShape other{format, shape.width, shape.height};
    const std::size_t shared_size =
        std::min<std::size_t>({bytes.size(), shape.size(), other.size()});
    FormatScore own_score(shape, bytes);
    FormatScore other_score(other, bytes);
    for (const u32 line : sample_lines(bytes.first(shared_size))) {
      own_score.add_line(line);
      other_score.add_line(line);
    }
    const double saving = own_score.bits() - other_score.bits();
    if (saving < least_saving) continue;
    const double share = saving / own_score.bits();
    if (share < std::max(best_share, share_needed(shape.format, own_score, other_score))) continue;
    best_share = share;
    best = format;
  }
  return best;
}

}  // namespace vaquita::inspect
