// Counts what becomes of each draw. funnel_words.cpp says it in words.
#include <vaquita/analysis/inspect/funnel.hpp>

#include <map>
#include <numeric>

#include "analysis/inspect/draw_warnings.hpp"
#include "analysis/inspect/funnel_words.hpp"
#include "analysis/inspect/overlays.hpp"

namespace vaquita::inspect {
namespace {

class FunnelCounter final : public Observer {
 public:
  FunnelCounter(Inspector& inspector, std::vector<DrawFunnel>& draws)
      : gpu_(inspector.gpu()),
        first_draw_(inspector.start().draw),
        draws_(draws),
        unlisted_(draws.size()) {}

  Watch watch() const override {
    return {.activity = true, .triangles = true, .commands = false, .layers = true};
  }

  void on_triangle(const TriangleTrace& triangle) override {
    DrawFunnel& draw = draws_.at(triangle.draw - first_draw_);
    ++draw.primitives;
    ++draw.fates[static_cast<u32>(triangle.fate)];
    if (triangle.clip_class == ClipClass::clipped) ++draw.clipped;
  }

  void on_activity(const DrawActivity& activity) override {
    DrawFunnel& draw = draws_.at(activity.draw - first_draw_);
    draw.vertices = activity.vertices;
    for (u32 pixels = 1; const u64 quads : activity.quads_by_coverage)
      draw.fragments += pixels++ * quads;
    draw.failed_alpha = activity.pixels_shaded - activity.pixels_past_alpha;
    draw.written = activity.pixels_written;
    draw.failed_depth = draw.fragments - draw.failed_alpha - draw.written;
    draw.transparent = activity.pixels_transparent;
    unlisted_[activity.draw - first_draw_] = activity.pixels_unlisted;
  }

  void on_copy(const CopyPlan& copy) override {
    displayed_ |= copy.control.to_xfb;
    count_layers(copy.source, copy.control.to_xfb ? in_display_ : in_textures_);
  }

  /// Call it when the frame has run.
  void finish() {
    if (displayed_) {
      Destination rest{&DrawFunnel::not_copied, in_display_.latest};
      std::ranges::transform(rest.latest.pixels, in_textures_.latest.pixels,
                             rest.latest.pixels.begin(),
                             [](u32 first, u32 second) { return std::max(first, second); });
      count_layers(whole_efb, rest);
    } else {
      count_layers(whole_efb, in_display_);
    }
    // What lies on top of too many layers is not followed, so it gets the benefit of the doubt.
    for (std::size_t number = 0; DrawFunnel & draw : draws_) {
      const bool off_screen = draw.in_textures > 0 && draw.visible == 0;
      (off_screen ? draw.in_textures : draw.visible) += unlisted_[number++];
    }
  }

 private:
  struct Destination {
    u64 DrawFunnel::*count;
    /// For each pixel, one more than the last draw counted there, so that a second copy of it does
    /// not count again.
    Grid<u32> latest{efb_width, efb_height};
  };

  void count_layers(Rect source, Destination& destination) {
    const Rect area = whole_efb.intersect(source);
    // A band at a time stays in the host's cache.
    constexpr int band_height = 16;
    for (int top = area.top; top < area.bottom && !area.empty(); top += band_height) {
      const Grid<PixelLayers> band =
          gpu_.layers(area.intersect({0, top, efb_width, top + band_height}));
      for (int y = 0; y < band.height; ++y) {
        for (int x = 0; x < band.width; ++x)
          count_pixel(band.at(x, y), destination.latest.at(area.left + x, top + y),
                      destination.count);
      }
    }
  }

  void count_pixel(const PixelLayers& layers, u32& latest, u64 DrawFunnel::*count) {
    for (const u32 writer : layers) {
      if (writer == 0) return;
      const u32 draws_so_far = writer - static_cast<u32>(first_draw_);
      if (draws_so_far <= latest) continue;
      latest = draws_so_far;
      ++(draws_.at(draws_so_far - 1).*count);
    }
  }

  Gpu& gpu_;
  u64 first_draw_;
  std::vector<DrawFunnel>& draws_;
  std::vector<u64> unlisted_;
  bool displayed_ = false;
  Destination in_display_{&DrawFunnel::visible};
  Destination in_textures_{&DrawFunnel::in_textures};
};

DrawOutcome outcome_of_primitives(const DrawFunnel& draw) {
  using enum TriangleFate;
  if (draw.primitives == 0) return DrawOutcome::empty;
  if (draw.count(rasterized) + draw.count(too_small) > 0) return DrawOutcome::too_small;
  if (draw.count(scissored) > 0) return DrawOutcome::scissored;
  if (draw.count(culled) > 0) return DrawOutcome::culled;
  if (draw.count(not_finite) > 0) return DrawOutcome::not_finite;
  if (2 * draw.count(no_area) > draw.primitives) return DrawOutcome::too_small;
  return 2 * draw.count(behind_camera) >= draw.rejected() ? DrawOutcome::behind_camera
                                                          : DrawOutcome::out_of_view;
}

DrawOutcome outcome_of(const DrawFunnel& draw, const Registers& registers) {
  if (draw.visible > 0) return DrawOutcome::visible;
  if (draw.in_textures > 0) return DrawOutcome::in_texture;
  if (draw.not_copied > 0) return DrawOutcome::not_copied;
  if (draw.fragments == 0) return outcome_of_primitives(draw);
  if (draw.written == 0) {
    // The later test is the one that stopped the last of them.
    const bool by_alpha = draw.early_z ? draw.failed_alpha > 0 : draw.failed_depth == 0;
    return by_alpha ? DrawOutcome::failed_alpha : DrawOutcome::failed_depth;
  }
  if (!registers.get<bp::BlendMode>().color_write) return DrawOutcome::color_masked;
  return draw.transparent == draw.written ? DrawOutcome::transparent : DrawOutcome::covered;
}

/// Sorts draws into Suspects.
class SuspectList {
 public:
  void add(u32 number, const DrawFunnel& draw, const Registers& registers) {
    const u64 size = draw.primitives + draw.fragments;
    for (const DrawWarning& warning : draw.warnings) add(warning.text, warning_rank, number, size);
    if (!draw.left_nothing()) return;
    const auto place = std::ranges::find(by_suspicion, draw.outcome) - by_suspicion.begin();
    add(reason_for(draw.outcome, registers), warning_rank + 1 + place, number, size);
  }

  /// By rank, and within a rank the one with the largest draw first.
  std::vector<Suspects> take() {
    std::vector<Group*> order;
    for (auto& [text, group] : groups_) order.push_back(&group);
    std::ranges::stable_sort(order, [](const Group* first, const Group* second) {
      return first->rank != second->rank ? first->rank < second->rank : first->size > second->size;
    });
    std::vector<Suspects> suspects;
    suspects.reserve(order.size());
    for (Group* group : order) suspects.push_back(std::move(group->suspects));
    return suspects;
  }

 private:
  struct Group {
    std::ptrdiff_t rank = 0;
    u64 size = 0;  ///< Of its largest draw.
    Suspects suspects;
  };

  static constexpr std::ptrdiff_t warning_rank = 0;
  /// Every frame has draws that are out of view or hidden, so those come last.
  static constexpr std::array by_suspicion{
      DrawOutcome::not_finite,   DrawOutcome::behind_camera, DrawOutcome::culled,
      DrawOutcome::failed_alpha, DrawOutcome::transparent,   DrawOutcome::color_masked,
      DrawOutcome::not_copied,   DrawOutcome::scissored,     DrawOutcome::failed_depth,
      DrawOutcome::out_of_view,  DrawOutcome::covered,       DrawOutcome::too_small,
      DrawOutcome::empty};

  void add(const std::string& text, std::ptrdiff_t rank, u32 number, u64 size) {
    Group& group = groups_[text];
    if (group.suspects.draws.empty())
      group = {rank, size, {text, rank == warning_rank, {}, number}};
    group.suspects.draws.push_back(number);
    if (size <= group.size) return;
    group.size = size;
    group.suspects.largest = number;
  }

  std::map<std::string, Group> groups_;
};

}  // namespace

u32 DrawFunnel::rejected() const {
  return std::accumulate(fates.begin(), fates.begin() + static_cast<u32>(TriangleFate::no_area),
                         0U);
}

Funnel make_funnel(Inspector& inspector) {
  const Listing& listing = inspector.listing();
  Funnel funnel{std::vector<DrawFunnel>(listing.draws.size()), {}};
  FunnelCounter counter(inspector, funnel.draws);
  WarningFinder finder(inspector, funnel.draws);
  {
    const ObserverHandle counting = inspector.observe(counter);
    const ObserverHandle finding = inspector.observe(finder);
    inspector.run(listing.commands.size()).finish();
    counter.finish();
  }
  finder.finish();

  SuspectList suspects;
  RegisterWalk walk(inspector);
  for (u32 number = 0; number < funnel.draws.size(); ++number) {
    DrawFunnel& draw = funnel.draws[number];
    const Registers& registers = walk.after(listing.draws[number]);
    draw.primitive = inspector.draw_at(listing.draws[number])->primitive;
    draw.early_z = registers.get<bp::PixelControl>().early_z;
    draw.outcome = outcome_of(draw, registers);
    draw.verdict = verdict_on(draw, registers);
    suspects.add(number, draw, registers);
  }
  funnel.suspects = suspects.take();
  return funnel;
}

}  // namespace vaquita::inspect
