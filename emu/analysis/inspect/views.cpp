#include <fmt/format.h>

#include "analysis/inspect/overlays.hpp"
#include "gx/depth.hpp"
#include "stream/passes.hpp"

namespace vaquita::inspect {
namespace {

View depth_view(Gpu& gpu, Rect area) {
  const DepthImage depth = gpu.depth_buffer();
  const Registers& registers = gpu.registers();
  u32 background = registers.get<bp::ClearDepth>().value;
  if (const auto control = registers.get<bp::PixelControl>();
      control.format == PixelFormat::rgb565_z16) {
    const DepthCodec codec(control.depth_encoding);
    background = codec.expand(codec.compress(background));
  }
  u32 nearest = max_depth;
  u32 farthest = 0;
  for (int y = area.top; y < area.bottom; ++y) {
    for (const u32 value : std::span(&depth.at(area.left, y), area.width())) {
      if (value == background) continue;
      nearest = std::min(nearest, value);
      farthest = std::max(farthest, value);
    }
  }

  constexpr int darkest = 40;
  View view{Image(depth.width, depth.height), Area(whole_efb), {}};
  if (nearest <= farthest) {
    const u32 range = std::max(farthest - nearest, 1U);
    std::ranges::transform(depth.pixels, view.image.pixels.begin(), [&](u32 value) {
      const u32 distance = std::clamp(value, nearest, farthest) - nearest;
      return grey(value == background ? 0
                                      : 255 - static_cast<int>(distance * (255 - darkest) / range));
    });
    view.legend = {{grey(255), fmt::format("{:#08x}", nearest)},
                   {grey(darkest), fmt::format("{:#08x}", farthest)}};
  }
  view.legend.push_back({grey(0), "cleared"});
  return view;
}

View draw_cycles_view(Inspector& inspector, CommandIndex command, Channel channel) {
  struct WriterWatcher : Observer {
    Watch watch() const override { return {.commands = false, .writers = true}; }
  } watcher;
  const FrameTiming timing = inspector.time();
  const ObserverHandle observing = inspector.observe(watcher);
  View view = channel_view(inspector.seek(command), channel, inspector.displayed_area());
  paint_draw_cycles(view, inspector.gpu().last_writers(), timing);
  return view;
}

}  // namespace

Image cropped(const Image& image, Rect area) {
  Image part(area.width(), area.height());
  for (int y = 0; y < part.height; ++y)
    std::copy_n(&image.at(area.left, area.top + y), part.width, &part.at(0, y));
  return part;
}

Area::Area(Rect rect)
    : Area(static_cast<float>(rect.left), static_cast<float>(rect.top),
           static_cast<float>(rect.right), static_cast<float>(rect.bottom)) {}

View channel_view(Gpu& gpu, Channel channel, Rect displayed) {
  if (channel == Channel::depth) return depth_view(gpu, displayed);
  View view{gpu.color_buffer(), Area(whole_efb), {}};
  for (Rgba8& pixel : view.image.pixels)
    pixel = channel == Channel::alpha ? grey(pixel.a) : Rgba8{pixel.r, pixel.g, pixel.b};
  return view;
}

std::unique_ptr<OverlayPainter> make_painter(Gpu& gpu, Overlay overlay) {
  switch (overlay) {
    case Overlay::none:
    case Overlay::draw_cycles:
      return {};
    case Overlay::wireframe:
    case Overlay::clip_class:
    case Overlay::guard_band:
      return make_line_painter(gpu, overlay);
    default:
      return make_heat_painter(gpu, overlay);
  }
}

View render_view(Inspector& inspector, CommandIndex command, ViewOptions options) {
  const Rect displayed = inspector.displayed_area();
  if (options == ViewOptions{Channel::display, Overlay::none})
    return {*inspector.listing().picture, Area(displayed), {}};
  if (options.overlay == Overlay::draw_cycles)
    return draw_cycles_view(inspector, command, options.channel);
  const std::unique_ptr<OverlayPainter> painter = make_painter(inspector.gpu(), options.overlay);
  if (!painter) return channel_view(inspector.seek(command), options.channel, displayed);

  const ObserverHandle observing = inspector.observe(*painter);
  inspector.gpu().reset_tallies();
  View view = channel_view(inspector.seek(command), options.channel, displayed);
  painter->paint(view);
  return view;
}

Image render_frame_view(Inspector& inspector, ViewOptions options,
                        std::optional<std::size_t> until_draw) {
  const Listing& listing = inspector.listing();
  const CommandIndex last = until_draw && *until_draw < listing.draws.size()
                                ? listing.draws[*until_draw]
                                : inspector.last_command();
  // This view spans more than the EFB, so it has no displayed part.
  if (options.overlay == Overlay::guard_band) return render_view(inspector, last, options).image;

  std::vector<PassPixels<Rgba8>> passes;
  bool past_last = false;
  for (const auto& [command, copy] : listing.copies) {
    const Rect area = copy.source.intersect(whole_efb);
    if (!copy.control.to_xfb || area.empty()) continue;
    passes.push_back(
        {copy, past_last ? Image(area.width(), area.height())
                         : cropped(render_view(inspector, std::min(command, last), options).image,
                                   area)});
    past_last = command >= last;
  }
  if (passes.empty()) return render_view(inspector, last, options).image;
  return join_passes(std::move(passes), Rows::efb);
}

}  // namespace vaquita::inspect
