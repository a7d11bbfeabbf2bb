#include <vaquita/analysis/inspect/pixel_history.hpp>

#include <fmt/format.h>

#include <map>
#include <utility>
#include <vaquita/analysis/inspect/explain.hpp>

#include "analysis/inspect/funnel_words.hpp"

namespace vaquita::inspect {
namespace {

/// Each takes up to a few kilobytes, and a small stream can draw millions.
constexpr std::size_t most_fragments = 100'000;

class PixelProbe : public Observer {
 public:
  PixelProbe(Inspector& inspector, PixelHistory& history)
      : inspector_(inspector), gpu_(inspector.gpu()), history_(history) {}

  Watch watch() const override { return {.triangles = true, .pixel = history_.pixel}; }

  void on_fragment(const FragmentTrace& trace) override {
    if (history_.fragments.size() == most_fragments) {
      throw Error(fmt::format("pixel ({}, {}) has more fragments than the limit of {}",
                              history_.pixel.x, history_.pixel.y, most_fragments));
    }
    Fragment& fragment = history_.fragments.emplace_back(Fragment{0, trace, {}});
    fragment.trace.draw -= inspector_.start().draw;
    fragment.command = inspector_.listing().draws[fragment.trace.draw];
  }

  void on_triangle(const TriangleTrace& trace) override {
    constexpr std::size_t most_missed = 100'000;
    if (!trace.misses_pixel) return;
    if (history_.missed.size() == most_missed) {
      throw Error(fmt::format("more triangles miss pixel ({}, {}) than the limit of {}",
                              history_.pixel.x, history_.pixel.y, most_missed));
    }
    const u64 draw = trace.draw - inspector_.start().draw;
    history_.missed.push_back({inspector_.listing().draws[draw],
                               draw,
                               trace.number,
                               std::min(trace.fate, TriangleFate::scissored),
                               {}});
  }

  void on_command(const CommandEvent& event) override {
    if (event.command.as<command::Nop>()) return;
    note_latest_command();
    ++commands_;
    if (changes_format(event.command)) before_format_change_ = read();
  }

  void on_copy(const CopyPlan& copy) override {
    clearing_ = copy.control.clear && copy.source.contains(history_.pixel);
  }

  PixelValue read() {
    const auto [x, y] = history_.pixel;
    const Rect area{x, y, x + 1, y + 1};
    return {gpu_.color_buffer(area).at(0, 0), gpu_.depth_buffer(area).at(0, 0)};
  }

  /// Notes what the latest command did to the pixel, now that it has run.
  void note_latest_command() {
    if (std::exchange(clearing_, false)) note(history_.clears);
    const auto before = std::exchange(before_format_change_, std::nullopt);
    if (before && *before != read()) note(history_.format_changes);
  }

 private:
  bool changes_format(const Command& command) const {
    const auto* load = command.as<command::LoadBp>();
    if (load == nullptr) return false;
    if (load->address == bp::GenMode::slot.base)
      return unpack<bp::GenMode>(load->value).multisample !=
             gpu_.registers().get<bp::GenMode>().multisample;
    if (load->address != bp::PixelControl::slot.base) return false;
    const auto now = gpu_.registers().get<bp::PixelControl>();
    const auto next = unpack<bp::PixelControl>(load->value);
    return next.format != now.format || next.depth_encoding != now.depth_encoding;
  }

  void note(std::vector<Overwrite>& overwrites) { overwrites.push_back({commands_ - 1, read()}); }

  const Inspector& inspector_;
  Gpu& gpu_;
  PixelHistory& history_;
  std::size_t commands_ = 0;
  bool clearing_ = false;
  std::optional<PixelValue> before_format_change_;
};

}  // namespace

std::vector<PixelEvent> PixelHistory::events() const {
  const auto setting = [](const char* verb, PixelValue value) {
    return PixelEvent{
        fmt::format("{} {} z {:#08x}", verb, describe(value.color), value.depth), value.color, {}};
  };
  // By command, and within a draw by triangle.
  using Turn = std::pair<CommandIndex, u32>;
  std::multimap<Turn, PixelEvent> by_command;
  for (const auto& [command, value] : clears)
    by_command.emplace(Turn{command, 0}, setting("cleared to", value));
  for (const auto& [command, value] : format_changes)
    by_command.emplace(Turn{command, 0}, setting("now reads as", value));
  for (std::size_t index = 0; const auto& [command, trace, fate] : fragments) {
    const bool written = trace.fate == FragmentFate::written;
    by_command.emplace(Turn{command, trace.triangle},
                       PixelEvent{written ? fate + " " + describe(trace.color_after) : fate,
                                  written ? trace.color_after : trace.combined, index++});
  }
  for (std::size_t index = 0; const MissedTriangle& triangle : missed) {
    by_command.emplace(Turn{triangle.command, triangle.triangle},
                       PixelEvent{triangle.verdict, {}, {}, index++});
  }
  std::vector<PixelEvent> events{setting("starts as", initial)};
  for (auto& [command, event] : by_command) events.push_back(std::move(event));
  return events;
}

const Fragment* PixelHistory::last_written() const {
  const auto found = std::find_if(
      fragments.rbegin(), fragments.rend(),
      [](const Fragment& fragment) { return fragment.trace.fate == FragmentFate::written; });
  return found == fragments.rend() ? nullptr : &*found;
}

PixelHistory pixel_history(Inspector& inspector, Point pixel) {
  if (!Rect{0, 0, efb_width, efb_height}.contains(pixel)) {
    throw Error(fmt::format("pixel ({}, {}) lies outside the framebuffer, which is {}x{}", pixel.x,
                            pixel.y, efb_width, efb_height));
  }
  PixelHistory history;
  history.pixel = pixel;
  PixelProbe probe(inspector, history);
  const ObserverHandle observing = inspector.observe(probe);
  history.initial = probe.read();
  inspector.seek(inspector.last_command());
  probe.note_latest_command();
  history.result = probe.read();
  RegisterWalk walk(inspector);
  for (Fragment& fragment : history.fragments)
    fragment.verdict = verdict(fragment.trace, walk.after(fragment.command));
  RegisterWalk second_walk(inspector);
  for (MissedTriangle& triangle : history.missed)
    triangle.verdict = describe_fate(triangle.fate, second_walk.after(triangle.command));
  return history;
}

}  // namespace vaquita::inspect
