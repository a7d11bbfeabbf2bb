#include "cli/output/timing_report.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "base/format.hpp"
#include "base/names.hpp"
#include "cli/output/json.hpp"

namespace vaquita::cli {
namespace {

constexpr double refresh_milliseconds = 1000.0 / 60;
constexpr int frames_track = 1;
constexpr int draws_track = 2;

constexpr int track_of(Unit unit) { return draws_track + 1 + static_cast<int>(unit); }

double percent_of(const Charge& whole, u64 cycles) {
  return 100.0 * static_cast<double>(cycles) / static_cast<double>(whole.cycles);
}

std::string busy_shares(const FrameTiming& frame) {
  std::string text;
  for (const Unit unit : PerUnit<UnitSpan>::keys) {
    text += fmt::format("{}{:>16} {:3.0f}%", static_cast<int>(unit) % 4 == 0 ? "\n" : "",
                        name_of(unit), percent_of(frame, frame.units[unit].busy));
  }
  return text;
}

void print_row(const FrameTiming& frame, std::string_view what, const Charge& charge,
               std::string_view unit, std::string_view remark) {
  fmt::print("  {:<10} {:>11} {:3.0f}%{} {:<14} {}\n", what, with_commas(charge.cycles),
             percent_of(frame, charge.cycles), charge.mostly_guessed() ? '?' : ' ', unit, remark);
}

std::string copy_name(const CopyTiming& copy) {
  return fmt::format("{}x{} to {}", copy.source.width(), copy.source.height(),
                     copy.to_xfb ? "the display" : "a texture");
}

/// Adds the keys that frames, draws and copies share.
Json with_charge(Json object, const Charge& charge) {
  object["start"] = charge.start;
  object["cycles"] = charge.cycles;
  object["bottleneck"] = name_of(charge.bottleneck());
  object["guessed_cycles"] = charge.guessed_cycles;
  object["mostly_guessed"] = charge.mostly_guessed();
  Json& busy = object["busy"] = Json::object();
  for (const Unit unit : PerUnit<UnitSpan>::keys)
    busy[std::string(name_of(unit))] = charge.units[unit].busy;
  return object;
}

Json draw_as_json(const DrawTiming& draw, const DrawCall& call) {
  Json object = with_charge({{"draw", draw.draw}, {"offset", draw.offset}}, draw);
  object["hint"] = draw.hint();
  object["vertices"] = draw.vertices;
  object["triangles"] = draw.triangles;
  object["quads"] = draw.quads;
  object["pixels_shaded"] = draw.pixels_shaded;
  object["pixels_overdrawn"] = draw.pixels_written - draw.pixels_kept;
  object["vertex_misses"] = draw.vertex_misses;
  object["texture_misses"] = draw.texture_misses;
  if (call) object["function"] = call->function;
  if (call && call->line != 0) {
    object["file"] = call->file;
    object["line"] = call->line;
  }
  return object;
}

Json copy_as_json(const CopyTiming& copy) {
  return with_charge({{"offset", copy.offset},
                      {"to", copy.to_xfb ? "display" : "texture"},
                      {"width", copy.source.width()},
                      {"height", copy.source.height()}},
                     copy);
}

void add_cycles(Charge& sum, const Charge& part) {
  sum.cycles += part.cycles;
  sum.guessed_cycles += part.guessed_cycles;
}

std::string metadata_event(std::string_view name, int track, const Json& arguments) {
  return one_line({{"ph", "M"}, {"pid", 1}, {"tid", track}, {"name", name}, {"args", arguments}});
}

}  // namespace

void TextTimingReport::begin_frame(std::size_t number, const FrameTiming& frame) {
  fmt::print("frame {}: {} cycles, {:.2f} ms, {:.0f}% of a 60 Hz frame; busiest unit: {}{}\n",
             number, with_commas(frame.cycles), frame.milliseconds(),
             100 * frame.milliseconds() / refresh_milliseconds, name_of(frame.bottleneck()),
             busy_shares(frame));
  costliest_.clear();
  other_draws_ = copies_ = {};
}

bool TextTimingReport::is_costlier(const Row& a, const Row& b) {
  return a.draw.cycles != b.draw.cycles ? a.draw.cycles > b.draw.cycles : a.draw.draw < b.draw.draw;
}

void TextTimingReport::add_draw(const DrawTiming& draw, const DrawCall& call) {
  if (costliest_.size() == top_) {
    if (top_ == 0 || draw.cycles <= costliest_.front().draw.cycles)
      return add_cycles(other_draws_, draw);
    std::ranges::pop_heap(costliest_, is_costlier);
    add_cycles(other_draws_, costliest_.back().draw);
    costliest_.pop_back();
  }
  costliest_.push_back({draw, call});
  std::ranges::push_heap(costliest_, is_costlier);
}

void TextTimingReport::add_copy(const CopyTiming& copy) {
  add_cycles(copies_, copy);
  last_copy_ = copy;
}

void TextTimingReport::end_frame(const FrameTiming& frame) {
  std::ranges::sort_heap(costliest_, is_costlier);
  for (const auto& [draw, call] : costliest_) {
    print_row(frame, fmt::format("draw {}", draw.draw), draw, name_of(draw.bottleneck()),
              draw.hint() + (call ? "; from " + call->describe() : ""));
  }
  if (costliest_.size() < frame.draw_count) {
    print_row(frame, "the rest", other_draws_, "",
              fmt::format("{} of {} draws", with_commas(frame.draw_count - costliest_.size()),
                          with_commas(frame.draw_count)));
  }
  print_row(
      frame, "copies", copies_, name_of(Unit::copy),
      frame.copy_count == 1 ? copy_name(last_copy_) : fmt::format("{} of them", frame.copy_count));
  fmt::print(
      "  {}{:.0f}% of the time rests on guessed constants (? marks a line that mostly does)\n\n",
      frame.mostly_guessed() ? "A rough estimate: " : "", percent_of(frame, frame.guessed_cycles));
}

void JsonTimingReport::begin_frame(std::size_t number, const FrameTiming& frame) {
  if (!has_frames_) fmt::print(R"({{"console": "{}", "frames": [)", name_of(console_));
  std::string totals =
      one_line(with_charge({{"frame", number},
                            {"milliseconds", frame.milliseconds()},
                            {"share_of_60hz", frame.milliseconds() / refresh_milliseconds}},
                           frame));
  totals.pop_back();  // The object stays open for the lists.
  fmt::print("{}\n{},\"draws\":[", std::exchange(has_frames_, true) ? "," : "", totals);
  has_draws_ = has_copies_ = false;
}

void JsonTimingReport::add_draw(const DrawTiming& draw, const DrawCall& call) {
  fmt::print("{}{}", std::exchange(has_draws_, true) ? "," : "",
             one_line(draw_as_json(draw, call)));
}

void JsonTimingReport::add_copy(const CopyTiming& copy) {
  fmt::print("{}{}", std::exchange(has_copies_, true) ? "," : R"(],"copies":[)",
             one_line(copy_as_json(copy)));
}

void JsonTimingReport::end_frame(const FrameTiming& frame) {
  Json counters;
  for (const Event event : EventCounts::keys)
    counters[std::string(name_of(event))] = frame.counters[event];
  fmt::print(R"(],"counters":{}}})", one_line(counters));
}

void FunctionTotals::begin_frame(std::size_t /*number*/, const FrameTiming& frame) {
  cycles_of_frames_ += frame.cycles;
}

void FunctionTotals::add_draw(const DrawTiming& draw, const DrawCall& call) {
  if (!call || call->function.empty()) return;
  Total& total = totals_.try_emplace(call->function, Total{call->function}).first->second;
  ++total.draws;
  total.cycles += draw.cycles;
}

std::vector<FunctionTotals::Total> FunctionTotals::sorted() const {
  std::vector<Total> totals;
  totals.reserve(totals_.size());
  for (const auto& entry : totals_) totals.push_back(entry.second);
  std::ranges::stable_sort(totals, std::greater{}, &Total::cycles);
  return totals;
}

std::string FunctionTotals::as_text() const {
  std::string text = fmt::format("{:>15} {:>5} {:>11}  function\n", "cycles", "share", "draws");
  for (const Total& total : sorted()) {
    text += fmt::format(
        "{:>15} {:4.0f}% {:>11}  {}\n", with_commas(total.cycles),
        100.0 * static_cast<double>(total.cycles) / static_cast<double>(cycles_of_frames_),
        with_commas(total.draws), total.function);
  }
  return text;
}

std::string FunctionTotals::as_json() const {
  Json list = Json::array();
  for (const Total& total : sorted())
    list.push_back(
        {{"function", total.function}, {"draws", total.draws}, {"cycles", total.cycles}});
  return one_line(list);
}

ChromeTrace::ChromeTrace(const std::filesystem::path& path, const std::string& title)
    : file_(path) {
  file_.write("{\"traceEvents\": [\n" + metadata_event("process_name", 0, {{"name", title}}));
  const auto add_track = [&](int track, std::string_view name) {
    file_.write(",\n" + metadata_event("thread_name", track, {{"name", name}}));
    file_.write(",\n" + metadata_event("thread_sort_index", track, {{"sort_index", track}}));
  };
  add_track(frames_track, "frames");
  add_track(draws_track, "draws and copies");
  for (const Unit unit : PerUnit<UnitSpan>::keys) add_track(track_of(unit), name_of(unit));
}

void ChromeTrace::begin_frame(std::size_t number, const FrameTiming& frame) {
  clock_hz_ = frame.clock_hz;
  add_whole(frames_track, fmt::format("frame {}", number), frame,
            fmt::format("{:.2f} ms", frame.milliseconds()));
}

void ChromeTrace::add_draw(const DrawTiming& draw, const DrawCall& /*call*/) {
  add_work(fmt::format("draw {}", draw.draw), draw, draw.hint());
}

void ChromeTrace::add_copy(const CopyTiming& copy) { add_work("copy", copy, copy_name(copy)); }

void ChromeTrace::finish() {
  file_.write("\n]}\n");
  file_.commit();
}

void ChromeTrace::add_slice(int track, const std::string& name, UnitSpan span,
                            const std::string& arguments) {
  // Both ends are rounded to nanoseconds, or a viewer would find neighbours overlapping.
  const auto microseconds = [&](u64 cycle) {
    return std::round(1e9 * static_cast<double>(cycle) / clock_hz_) / 1e3;
  };
  file_.write(fmt::format(
      R"(,{}{{"ph":"X","pid":1,"tid":{},"name":"{}","ts":{:.3f},"dur":{:.3f},"args":{}}})", '\n',
      track, name, microseconds(span.start), microseconds(span.end) - microseconds(span.start),
      arguments));
}

void ChromeTrace::add_whole(int track, const std::string& name, const Charge& charge,
                            const std::string& remark) {
  const Json arguments{
      {"cycles", charge.cycles}, {"bottleneck", name_of(charge.bottleneck())}, {"hint", remark}};
  add_slice(track, name, {charge.start, charge.start + charge.cycles}, one_line(arguments));
}

void ChromeTrace::add_work(const std::string& name, const Charge& charge,
                           const std::string& remark) {
  add_whole(draws_track, name, charge, remark);
  for (const Unit unit : PerUnit<UnitSpan>::keys) {
    const UnitSpan span = charge.units[unit];
    if (span.busy != 0)
      add_slice(track_of(unit), name, span, fmt::format(R"({{"busy_cycles":{}}})", span.busy));
  }
}

}  // namespace vaquita::cli
