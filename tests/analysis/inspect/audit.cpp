#include "audit.hpp"

#include <fmt/format.h>

#include <map>
#include <vaquita/inspect.hpp>

#include "support/random.hpp"

namespace vaquita::test {
namespace {

using inspect::PixelValue;

/// The EFB just before the latest display copy.
struct Displayed : Observer {
  explicit Displayed(Gpu& watched) : gpu(watched) {}

  void on_copy(const CopyPlan& copy) override {
    if (!copy.control.to_xfb) return;
    colors = gpu.color_buffer();
    depths = gpu.depth_buffer();
  }

  Gpu& gpu;
  Image colors;
  DepthImage depths;
};

std::string spell(PixelValue value) {
  return fmt::format("{} z {:#x}", inspect::describe(value.color), value.depth);
}

/// Empty if the history's own steps lead to `rendered`.
std::string find_break(const inspect::Inspector& inspector, const inspect::PixelHistory& history,
                       PixelValue rendered) {
  if (history.result != rendered) return "its result is " + spell(history.result);
  struct Link {
    std::optional<PixelValue> before;
    PixelValue after;
  };
  std::multimap<inspect::CommandIndex, Link> chain;
  for (const auto& overwrites : {history.clears, history.format_changes}) {
    for (const auto& [command, value] : overwrites) chain.emplace(command, Link{{}, value});
  }
  inspect::RegisterWalk walk(inspector);
  for (const auto& [command, trace, verdict] : history.fragments) {
    // A fragment tells of one sample, and an antialiased pixel is the mean of three.
    if (walk.after(command).get<bp::GenMode>().multisample) return {};
    chain.emplace(command, Link{PixelValue{trace.color_before, trace.depth_before},
                                {trace.color_after, trace.depth_after}});
  }
  PixelValue value = history.initial;
  for (const auto& [command, link] : chain) {
    if (link.before.value_or(value) != value)
      return fmt::format("command {} starts from {}, not {}", command, spell(*link.before),
                         spell(value));
    value = link.after;
  }
  return value == rendered ? "" : "its steps end at " + spell(value);
}

}  // namespace

HistoryAudit audit_histories(Source& source, std::size_t frames, int pixels_per_frame, u32 seed) {
  const Capture capture = collect(source, frames);
  Player plain(capture.start);
  Player probed(capture.start);
  Displayed displayed(plain.gpu());
  const ObserverHandle observing = plain.gpu().observe(displayed);
  Random random(seed);
  HistoryAudit audit;
  for (std::size_t number = 0; number < capture.frames.size(); ++number) {
    plain.play(capture.frames[number]);
    inspect::Inspector inspector(probed, capture.frames[number]);
    const Rect area = inspector.displayed_area();
    for (int count = 0; count < pixels_per_frame; ++count) {
      const int x = random.between(area.left, area.right - 1);
      const int y = random.between(area.top, area.bottom - 1);
      const inspect::PixelHistory history = inspect::pixel_history(inspector, {x, y});
      const PixelValue rendered{displayed.colors.at(x, y), displayed.depths.at(x, y)};
      if (const std::string fault = find_break(inspector, history, rendered); !fault.empty())
        audit.faults.push_back(fmt::format("frame {}, pixel {}, {} is {}, but {}", number, x, y,
                                           spell(rendered), fault));
      ++audit.pixels;
      audit.fragments += history.fragments.size();
    }
    inspector.rewind();
    probed.play(inspector.frame());
  }
  return audit;
}

}  // namespace vaquita::test
