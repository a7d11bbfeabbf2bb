#include "analysis/inspect/overlays.hpp"

namespace vaquita::inspect {
namespace {

constexpr std::array<Rgba8, 8> heat_colors{{{48, 72, 190},
                                            {36, 146, 220},
                                            {38, 190, 160},
                                            {130, 210, 70},
                                            {246, 216, 56},
                                            {250, 146, 40},
                                            {230, 56, 48},
                                            {255, 224, 240}}};

/// The counts from `least` up to the next band's share a colour.
struct Band {
  s32 least = 0;
  const char* label = "";
};
using HeatScale = std::array<Band, heat_colors.size()>;

// clang-format off
constexpr HeatScale fragment_scale{{{1, "1"}, {2, "2"}, {3, "3"}, {4, "4"}, {5, "5"}, {6, "6+"},
                                    {8, "8+"}, {16, "16+ fragments"}}};
/// The level of detail is counted in sixteenths of a level.
constexpr HeatScale lod_scale{{{0, "level 0"}, {16, "1"}, {32, "2"}, {48, "3"}, {64, "4"}, {80, "5"},
                               {96, "6"}, {112, "7+"}}};
/// The TEV takes a clock for each stage of a quad.
constexpr HeatScale stage_scale{{{1, "0.25"}, {2, "0.5"}, {4, "1"}, {8, "2"}, {16, "4"}, {32, "8"},
                                 {64, "16"}, {128, "32+ clocks"}}};
constexpr HeatScale draw_scale{{{0, "0"}, {1'000, "1k"}, {3'000, "3k"}, {10'000, "10k"},
                                {30'000, "30k"}, {100'000, "100k"}, {300'000, "300k"},
                                {1'000'000, "1M+ clocks"}}};
// clang-format on

s32 saturated(u64 count) { return static_cast<s32>(std::min<u64>(count, INT32_MAX)); }

/// `counts` has one for each of the view's pixels. Those below the scale leave theirs grey.
void paint_heat(View& view, const HeatScale& scale, std::span<const s32> counts) {
  // What each level of grey becomes, below the scale and then in each band.
  static const auto tints = [] {
    std::array<std::array<Rgba8, 256>, heat_colors.size() + 1> table{};
    for (int level = 0; level < 256; ++level) {
      table[0][level] = grey(level);
      for (std::size_t band = 0; band < heat_colors.size(); ++band)
        table[band + 1][level] = mixed(grey(level), heat_colors[band], 216);
    }
    return table;
  }();
  // The bands are found first, since a compiler can do that for many pixels at once.
  std::vector<u8> bands(counts.size());
  std::ranges::transform(counts, bands.begin(), [scale](s32 count) {
    s32 reached = 0;
    for (const Band& band : scale) reached += count >= band.least ? 1 : 0;
    return static_cast<u8>(reached);
  });
  std::ranges::transform(view.image.pixels, bands, view.image.pixels.begin(),
                         [](Rgba8 pixel, u8 band) { return tints[band][faded(pixel).r]; });
  view.legend.clear();
  for (std::size_t band = 0; band < scale.size(); ++band)
    view.legend.push_back({heat_colors[band], scale[band].label});
}

/// Shows one of the things that a PixelTally holds.
class TallyPainter final : public OverlayPainter {
 public:
  TallyPainter(Gpu& gpu, Overlay overlay)
      : gpu_(gpu), overlay_(overlay), values_(efb_width, efb_height, untouched()) {}

 private:
  Watch watch() const override { return {.tallies = true, .commands = false}; }

  void on_copy(const CopyPlan& copy) override {
    if (!ends_drawing(copy)) return;
    take_tallies();
    fill_copied_area(values_, copy, untouched());
  }

  void paint(View& view) override {
    take_tallies();
    paint_heat(view,
               overlay_ == Overlay::mip_level ? lod_scale
               : overlay_ == Overlay::cycles  ? stage_scale
                                              : fragment_scale,
               values_.pixels);
  }

  s32 untouched() const { return overlay_ == Overlay::mip_level ? PixelTally{}.lod : 0; }

  /// Brings the values up to date, and has the Gpu count from zero again.
  void take_tallies() {
    if (std::exchange(taken_at_, gpu_.draw_count()) == gpu_.draw_count()) return;
    const auto count = overlay_ == Overlay::overdraw ? &PixelTally::fragments
                       : overlay_ == Overlay::cycles ? &PixelTally::stages
                                                     : &PixelTally::depth_failures;
    constexpr int rows_at_once = 8;  // So many stay in the cache.
    for (int top = 0; top < efb_height; top += rows_at_once) {
      const Grid<PixelTally> tallies = gpu_.tallies({0, top, efb_width, top + rows_at_once});
      for (s32* value = &values_.at(0, top); const PixelTally& tally : tallies.pixels) {
        if (overlay_ != Overlay::mip_level) {
          *value = saturated(u64{tally.*count} + *value);
        } else if (tally.fragments > tally.depth_failures) {
          *value = tally.lod;
        }
        ++value;
      }
    }
    gpu_.reset_tallies();
  }

  Gpu& gpu_;
  Overlay overlay_;
  Grid<s32> values_;
  std::optional<u64> taken_at_;  ///< Gpu::draw_count, when the tallies were last taken.
};

}  // namespace

std::unique_ptr<OverlayPainter> make_heat_painter(Gpu& gpu, Overlay overlay) {
  return std::make_unique<TallyPainter>(gpu, overlay);
}

void paint_draw_cycles(View& view, const Grid<u32>& writers, const FrameTiming& timing) {
  constexpr s32 no_draw = -1;
  std::vector<s32> cycles(view.image.pixels.size(), no_draw);
  if (!timing.draws.empty()) {
    const auto first = static_cast<u32>(timing.position.draw + timing.draws.front().draw);
    std::ranges::transform(writers.pixels, cycles.begin(), [&](u32 writer) {
      const u32 draw = writer - 1 - first;
      return writer != 0 && draw < timing.draws.size() ? saturated(timing.draws[draw].cycles)
                                                       : no_draw;
    });
  }
  paint_heat(view, draw_scale, cycles);
}

}  // namespace vaquita::inspect
