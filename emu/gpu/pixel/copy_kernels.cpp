// EFB copies. Reading, the vertical filter, gamma and the conversion to YUV come in that order for
// every kind of copy, depth included (hwtests: copyfilter.cpp, intensity.cpp).
#include "gpu/pixel/copy_kernels.hpp"

#include "base/simd/argb.hpp"
#include "gpu/pixel/xfb_color.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {
namespace {

using CopyRow = std::array<Argb, copy_row_capacity>;

/// Y, U and V take the places of red, green and blue. The weights are those of BT.601.
/// Test: "A copy converts to YUV, for all colours".
HWY_INLINE Words to_yuv(Words pixels) {
  // A constant stands in for alpha, so that its weight adds the offset and the rounding.
  constexpr s32 constant = 128;
  const Words red_blue = BitCast(words, widen(pixels).red_blue);
  const Words constant_green =
      BitCast(words, OddEven(splat16(constant), widen(pixels).alpha_green));
  const auto component = [&](s32 red, s32 green, s32 blue, s32 offset) VAQUITA_INLINE {
    const auto weights = [](s32 high, s32 low) VAQUITA_INLINE {
      return splat(static_cast<u32>(high) << 16 | (static_cast<u32>(low) & 0xFFFF));
    };
    return BitCast(halves,
                   dot_halves(red_blue, weights(red, blue)) +
                       dot_halves(constant_green, weights((256 * offset + 128) / constant, green)));
  };
  // Each sum is in 1/256, and fills the low half of its lane.
  const Halves y = component(66, 129, 25, 16);
  const Halves u = component(-38, -74, 112, 128);
  const Halves v = component(112, -94, -18, 128);
  const Halves y_v = ShiftRight<8>(BitCast(halves, ShiftLeft<16>(BitCast(words, y))) | v);
  const Halves alpha_u = OddEven(BitCast(halves, pixels), u) & splat16(0xFF00);
  return BitCast(words, y_v | alpha_u);
}

/// Gives the rows of a copy's source after the steps that all copies share.
class FilteredRows {
 public:
  FilteredRows(const CopyJob& job, u32 width) : job_(job), width_(width) {
    // The seven weights belong to two samples of the row above, three of the row itself and two of
    // the row below. Without antialiasing a row has one sample, which takes all of that row's
    // weights.
    constexpr std::array<int, 7> rows{-1, -1, 0, 0, 0, 1, 1};
    constexpr std::array<u32, 7> samples{1, 2, 0, 1, 2, 0, 1};
    for (u32 i = 0; i < rows.size(); ++i) {
      const Tap tap{rows[i], job.engine.samples > 1 ? samples[i] : 0, job.weights[i]};
      if (tap_count_ > 0 && taps_[tap_count_ - 1].row == tap.row &&
          taps_[tap_count_ - 1].sample == tap.sample) {
        taps_[tap_count_ - 1].weight += tap.weight;
      } else if (tap.weight != 0) {
        taps_[tap_count_++] = tap;
      }
    }
  }

  void produce(int y, Argb* out) {
    const bp::Copy control = job_.plan.control;
    const Argb* center = source(y, job_.engine.samples / 2);
    const bool identity =
        tap_count_ == 1 && taps_[0].row == 0 && taps_[0].weight == 1 << weight_bits;
    if (!identity) center = filter(y, center, out);
    if (job_.gamma != nullptr) center = correct_gamma(center, out);
    if (control.to_xfb || (control.intensity && control.convert)) {
      for (u32 x = 0; x < width_; x += lanes) store(to_yuv(load(center + x)), out + x);
    } else if (center != out) {
      std::copy_n(center, width_, out);
    }
  }

 private:
  static constexpr int weight_bits = 6;

  struct Tap {
    int row = 0;
    u32 sample = 0;
    u32 weight = 0;
  };
  struct CachedRow {
    int y = INT32_MIN;
    CopyRow pixels;
  };

  /// Three successive rows of each sample are cached, so each is read only once.
  const Argb* source(int y, u32 sample) {
    CachedRow& cached = cached_[sample][static_cast<u32>(y + 3) % 3];
    if (cached.y != y) {
      cached.y = y;
      const PixelFormat format = job_.engine.format;
      read_samples(job_.efb, format, format == PixelFormat::z24, sample, {job_.plan.source.left, y},
                   width_, cached.pixels.data());
    }
    return cached.pixels.data();
  }

  const Argb* filter(int y, const Argb* center, Argb* out) {
    const CopyPlan& plan = job_.plan;
    std::array<const Argb*, 7> rows{};
    for (u32 i = 0; i < tap_count_; ++i) {
      const int row = y + taps_[i].row;
      const bool clamped = (plan.control.clamp_top && row < plan.source.top) ||
                           (plan.control.clamp_bottom && row >= plan.source.bottom);
      rows[i] = source(clamped ? y : row, taps_[i].sample);
    }
    for (u32 x = 0; x < width_; x += lanes) {
      Wide sum{Zero(halves), Zero(halves)};
      for (u32 i = 0; i < tap_count_; ++i) {
        const Wide tap = widen(load(rows[i] + x));
        const Halves weight = splat16(taps_[i].weight);
        sum = {sum.red_blue + tap.red_blue * weight, sum.alpha_green + tap.alpha_green * weight};
      }
      // The console keeps nine bits of the quotient before it saturates.
      // Test: "The copy filter and gamma".
      const auto level = [](Halves total) VAQUITA_INLINE {
        return Min(ShiftRight<weight_bits>(total) & splat16(511), splat16(255));
      };
      store(
          with_alpha_of(load(center + x),
                        BitCast(words, level(sum.red_blue) | ShiftLeft<8>(level(sum.alpha_green)))),
          out + x);
    }
    return out;
  }

  const Argb* correct_gamma(const Argb* in, Argb* out) const {
    const std::array<u8, 256>& table = *job_.gamma;
    for (u32 x = 0; x < width_; ++x) {
      const Rgba8 color = to_rgba(in[x]);
      out[x] = to_argb({table[color.r], table[color.g], table[color.b], color.a});
    }
    return out;
  }

  const CopyJob& job_;
  u32 width_;
  std::array<Tap, 7> taps_;
  u32 tap_count_ = 0;
  std::array<std::array<CachedRow, 3>, max_samples> cached_;
};

/// What a television makes of a line. The result is in the byte order of Rgba8.
HWY_INLINE Words to_rgb(Ints luma, Ints u_level, Ints v_level) {
  using namespace xfb_color;
  const Floats y = splat(luma_gain) * to_float(luma - splat(black_luma));
  const Floats u = to_float(u_level - splat(grey_chroma));
  const Floats v = to_float(v_level - splat(grey_chroma));
  return pixels_of(truncate(y + splat(blue_per_u) * u),
                   truncate(y - splat(green_per_u) * u - splat(green_per_v) * v),
                   truncate(y + splat(red_per_v) * v), splat(255));
}

/// `yuv[-1]` and `yuv[width]` must repeat the ends of the line.
void write_line(const CopyJob& job, u32 line, const Argb* yuv) {
  constexpr Rebind<u16, ScalableTag<u32>> xfb_pixels;
  const auto width = static_cast<u32>(job.plan.width);
  std::array<u16, copy_row_capacity> xfb;
  Rgba8* picture = job.picture + std::size_t{line} * width;
  for (u32 x = 0; x < width; x += lanes) {
    // A pair of pixels shares one U and one V, centred on the even pixel.
    const Words here = load(yuv + x);
    constexpr auto pair_of = [](u32 pixel) {
      // For both pixels of a pair: the U of one of them in the low half, and its V in the high.
      return byte_table([pixel](u32 byte) {
        return byte % 2 == 0 ? byte / 8 * 8 + 4 * pixel + 1 - byte / 2 % 2 : zero_byte;
      });
    };
    static constexpr std::array pair{pair_of(0), pair_of(1)};
    const Halves left = BitCast(halves, shuffle_bytes(load(yuv + x - 1), pair[0]));
    const Halves middle = BitCast(halves, shuffle_bytes(here, pair[0]));
    const Halves right = BitCast(halves, shuffle_bytes(here, pair[1]));
    const Ints chroma = BitCast(ints, ShiftRight<2>(left + middle + middle + right));
    const Ints luma = channel_at<16>(here);
    const Ints u = chroma & splat(0xFF);
    const Ints v = ShiftRight<16>(chroma);
    StoreU(DemoteTo(xfb_pixels, luma | ShiftLeft<8>(OddEven(v, u))), xfb_pixels, &xfb[x]);
    const auto rgb = BitCast(octets, to_rgb(luma, u, v));
    if (x + lanes <= width) {
      store(rgb, &picture[x].r);
    } else {
      SafeCopyN(4 * (width - x), octets, reinterpret_cast<const u8*>(&rgb), &picture[x].r);
    }
  }
  job.write_row(line, reinterpret_cast<const u8*>(xfb.data()));
}

void copy_to_display(const CopyJob& job, u32 first, u32 count) {
  const CopyPlan& plan = job.plan;
  const auto width = static_cast<u32>(plan.width);
  // A copy of one field takes every other row.
  const auto row_of = [&](u32 line) {
    const int in_source =
        plan.control.lines < CopyLines::even
            ? static_cast<int>(line)
            : static_cast<int>(2 * line) + (plan.control.lines == CopyLines::odd ? 1 : 0);
    return std::min(plan.source.top + in_source, plan.source.bottom - 1);
  };
  FilteredRows rows(job, width);
  CopyRow padded;
  CopyRow below;
  Argb* yuv = &padded[lanes];
  for (u32 line = first; line < first + count; ++line) {
    const u32 position = line * job.y_step;
    rows.produce(row_of(position / 256), yuv);
    if (position % 256 != 0) {
      rows.produce(row_of(position / 256 + 1), below.data());
      const Halves share = splat16(position % 256);
      for (u32 x = 0; x < width; x += lanes)
        store(mix_pixels(load(yuv + x), load(&below[x]), share), yuv + x);
    }
    yuv[-1] = yuv[0];
    std::fill_n(yuv + width, 2, yuv[width - 1]);
    write_line(job, line, yuv);
  }
}

void halve(const Argb* upper, const Argb* lower, u32 width, Argb* out) {
  const auto mean = [](Halves a, Halves b, Halves c, Halves d)
                        VAQUITA_INLINE { return ShiftRight<2>(a + b + c + d); };
  for (u32 x = 0; x < width; x += lanes) {
    const auto even = [x](const Argb* row) VAQUITA_INLINE {
      return ConcatEven(words, load(row + 2 * x + lanes), load(row + 2 * x));
    };
    const auto odd = [x](const Argb* row) VAQUITA_INLINE {
      return ConcatOdd(words, load(row + 2 * x + lanes), load(row + 2 * x));
    };
    store(per_channel(mean, even(upper), odd(upper), even(lower), odd(lower)), out + x);
  }
}

void copy_to_texture(const CopyJob& job, u32 first, u32 count) {
  const CopyPlan& plan = job.plan;
  const TileShape tile = tile_shape(texture_format_of(plan.control.format()));
  const u32 tiles = plan.row_bytes / tile.bytes;
  const u32 width = tiles * tile.width;
  FilteredRows rows(job, plan.control.halve ? 2 * width : width);
  std::array<Argb, 8 * copy_row_capacity> pixels;
  std::array<CopyRow, 2> full_size;
  // The longest row of tiles is 1024 pixels of RGBA8.
  constexpr TileShape largest = tile_shape(TextureFormat::rgba8);
  std::array<u8, 1024 / largest.width * largest.bytes> bytes;
  for (u32 tile_row = first; tile_row < first + count; ++tile_row) {
    for (u32 y = 0; y < tile.height; ++y) {
      const int line = static_cast<int>(tile_row * tile.height + y);
      Argb* out = &pixels[y * copy_row_capacity];
      if (plan.control.halve) {
        rows.produce(plan.source.top + 2 * line, full_size[0].data());
        rows.produce(plan.source.top + 2 * line + 1, full_size[1].data());
        halve(full_size[0].data(), full_size[1].data(), width, out);
      } else {
        rows.produce(plan.source.top + line, out);
      }
    }
    encode_tiles(plan.control.format(), pixels.data(), tiles, bytes.data());
    job.write_row(tile_row, bytes.data());
  }
}

}  // namespace

void copy_rows(const CopyJob& job, u32 first, u32 count) {
  (job.plan.control.to_xfb ? copy_to_display : copy_to_texture)(job, first, count);
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
