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
  s64 least = 0;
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

/// Counts what has happened to each pixel since it was last cleared.
class TallyKeeper : public Observer {
 public:
  explicit TallyKeeper(Gpu& gpu) : gpu_(gpu) {}

  Watch watch() const override { return {.tallies = true, .pixel = {}}; }

  void on_copy(const CopyPlan& copy) override {
    if (!copy.control.clear) return;
    const Grid<PixelTally> now = gpu_.tallies();
    for_each_cleared(copy, [&](int x, int y) { at_clear_.at(x, y) = now.at(x, y); });
  }

  std::vector<PixelTally> tallies() const {
    std::vector<PixelTally> tallies = gpu_.tallies().pixels;
    for (std::size_t pixel = 0; PixelTally & tally : tallies) {
      const PixelTally& before = at_clear_.pixels[pixel++];
      tally.fragments -= before.fragments;
      tally.depth_failures -= before.depth_failures;
      tally.stages -= before.stages;
      if (tally.fragments == 0) tally.lod = -1;
    }
    return tallies;
  }

 private:
  Gpu& gpu_;
  Grid<PixelTally> at_clear_{efb_width, efb_height};
};

void paint_heat(View& view, const HeatScale& scale, auto&& count_of) {
  for (std::size_t index = 0; Rgba8 & pixel : view.image.pixels) {
    const auto above = std::ranges::upper_bound(scale, s64{count_of(index++)}, {}, &Band::least);
    pixel = above == scale.begin()
                ? faded(pixel)
                : mixed(faded(pixel), heat_colors[above - scale.begin() - 1], 216);
  }
  view.legend.clear();
  for (std::size_t band = 0; band < scale.size(); ++band)
    view.legend.push_back({heat_colors[band], scale[band].label});
}

}  // namespace

View heat_view(Inspector& inspector, CommandIndex command, ViewOptions options) {
  std::vector<DrawTiming> draws;
  if (options.overlay == Overlay::draw_cycles) draws = inspector.time().draws;
  Gpu& gpu = inspector.gpu();
  TallyKeeper keeper(gpu);
  const ObserverHandle observing = inspector.observe(keeper);
  gpu.reset_tallies();
  inspector.seek(command);
  View view = channel_view(inspector, options.channel);

  if (options.overlay == Overlay::draw_cycles) {
    const Grid<u32> writers = gpu.last_writers();
    paint_heat(view, draw_scale, [&](std::size_t pixel) {
      if (writers.pixels[pixel] == 0 || draws.empty()) return s64{-1};
      const u32 draw = writers.pixels[pixel] - 1 - static_cast<u32>(draws.front().draw);
      return draw < draws.size() ? static_cast<s64>(draws[draw].cycles) : -1;
    });
    return view;
  }
  const std::vector<PixelTally> tallies = keeper.tallies();
  const auto paint = [&](const HeatScale& scale, auto PixelTally::*count) {
    paint_heat(view, scale, [&](std::size_t pixel) { return tallies[pixel].*count; });
  };
  if (options.overlay == Overlay::overdraw) paint(fragment_scale, &PixelTally::fragments);
  if (options.overlay == Overlay::depth_failures)
    paint(fragment_scale, &PixelTally::depth_failures);
  if (options.overlay == Overlay::mip_level) paint(lod_scale, &PixelTally::lod);
  if (options.overlay == Overlay::cycles) paint(stage_scale, &PixelTally::stages);
  return view;
}

}  // namespace vaquita::inspect
