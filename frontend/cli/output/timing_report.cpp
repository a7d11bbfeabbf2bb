#include "cli/output/timing_report.hpp"

#include <fmt/format.h>

#include <cmath>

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

std::string table_row(const FrameTiming& frame, std::string_view what, const Charge& charge,
                      std::string_view unit, std::string_view remark) {
  return fmt::format("  {:<10} {:>11} {:3.0f}%{} {:<14} {}\n", what, with_commas(charge.cycles),
                     percent_of(frame, charge.cycles), charge.mostly_guessed() ? '?' : ' ', unit,
                     remark);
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

Json draw_as_json(const DrawTiming& draw, const std::optional<SourceLine>& call) {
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

/// Names come from files, and need not be valid UTF-8.
std::string dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string metadata_event(std::string_view name, int track, const Json& arguments) {
  return dump({{"ph", "M"}, {"pid", 1}, {"tid", track}, {"name", name}, {"args", arguments}});
}

}  // namespace

std::string frame_as_text(std::size_t number, const FrameTiming& frame, DrawCalls calls,
                          std::size_t top) {
  std::string text =
      fmt::format("frame {}: {} cycles, {:.2f} ms, {:.0f}% of a 60 Hz frame; busiest unit: {}{}\n",
                  number, with_commas(frame.cycles), frame.milliseconds(),
                  100 * frame.milliseconds() / refresh_milliseconds, name_of(frame.bottleneck()),
                  busy_shares(frame));

  std::vector<const DrawTiming*> costliest;
  costliest.reserve(frame.draws.size());
  for (const DrawTiming& draw : frame.draws) costliest.push_back(&draw);
  top = std::min(top, costliest.size());
  std::ranges::partial_sort(costliest, costliest.begin() + static_cast<std::ptrdiff_t>(top),
                            [](const DrawTiming* a, const DrawTiming* b) {
                              return a->cycles != b->cycles ? a->cycles > b->cycles : a < b;
                            });
  Charge others;
  Charge copies;
  const auto add = [](Charge& sum, const Charge& part) {
    sum.cycles += part.cycles;
    sum.guessed_cycles += part.guessed_cycles;
  };
  for (const DrawTiming* draw : std::span(costliest).first(top)) {
    const std::optional<SourceLine>& call = calls[draw->draw];
    text += table_row(frame, fmt::format("draw {}", draw->draw), *draw, name_of(draw->bottleneck()),
                      draw->hint() + (call ? "; from " + call->describe() : ""));
  }
  for (const DrawTiming* draw : std::span(costliest).subspan(top)) add(others, *draw);
  for (const CopyTiming& copy : frame.copies) add(copies, copy);
  if (top < costliest.size())
    text += table_row(frame, "the rest", others, "",
                      fmt::format("{} of {} draws", with_commas(costliest.size() - top),
                                  with_commas(costliest.size())));
  text += table_row(frame, "copies", copies, name_of(Unit::copy),
                    frame.copies.size() == 1 ? copy_name(frame.copies[0])
                                             : fmt::format("{} of them", frame.copies.size()));
  return text + fmt::format(
                    "  {}{:.0f}% of the time rests on guessed constants (? marks a line that "
                    "mostly does)\n",
                    frame.mostly_guessed() ? "A rough estimate: " : "",
                    percent_of(frame, frame.guessed_cycles));
}

std::string frame_as_json(std::size_t number, const FrameTiming& frame, DrawCalls calls) {
  Json object = with_charge({{"frame", number},
                             {"milliseconds", frame.milliseconds()},
                             {"share_of_60hz", frame.milliseconds() / refresh_milliseconds}},
                            frame);
  Json draws = Json::array();
  for (const DrawTiming& draw : frame.draws) draws.push_back(draw_as_json(draw, calls[draw.draw]));
  object["draws"] = std::move(draws);
  for (const CopyTiming& copy : frame.copies) object["copies"].push_back(copy_as_json(copy));
  for (const Event event : EventCounts::keys)
    object["counters"][std::string(name_of(event))] = frame.counters[event];
  return dump(object);
}

void FunctionTotals::add(const FrameTiming& frame, DrawCalls calls) {
  cycles_of_frames_ += frame.cycles;
  for (const DrawTiming& draw : frame.draws) {
    const std::optional<SourceLine>& call = calls[draw.draw];
    if (!call || call->function.empty()) continue;
    Total& total = totals_.try_emplace(call->function, Total{call->function}).first->second;
    ++total.draws;
    total.cycles += draw.cycles;
  }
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
  return dump(list);
}

ChromeTrace::ChromeTrace(const std::string& title)
    : text_("{\"traceEvents\": [\n" + metadata_event("process_name", 0, {{"name", title}})) {
  const auto add_track = [&](int track, std::string_view name) {
    text_ += ",\n" + metadata_event("thread_name", track, {{"name", name}});
    text_ += ",\n" + metadata_event("thread_sort_index", track, {{"sort_index", track}});
  };
  add_track(frames_track, "frames");
  add_track(draws_track, "draws and copies");
  for (const Unit unit : PerUnit<UnitSpan>::keys) add_track(track_of(unit), name_of(unit));
}

void ChromeTrace::add(std::size_t number, const FrameTiming& frame) {
  // Both ends are rounded to nanoseconds, or a viewer would find neighbours overlapping.
  const auto microseconds = [&](u64 cycle) {
    return std::round(1e6 * frame.milliseconds(cycle)) / 1e3;
  };
  const auto add_slice = [&](int track, const std::string& name, UnitSpan span,
                             const std::string& arguments) {
    text_ += fmt::format(
        R"(,{}{{"ph":"X","pid":1,"tid":{},"name":"{}","ts":{:.3f},"dur":{:.3f},"args":{}}})", '\n',
        track, name, microseconds(span.start), microseconds(span.end) - microseconds(span.start),
        arguments);
  };
  const auto add_whole = [&](int track, const std::string& name, const Charge& charge,
                             const std::string& remark) {
    const Json arguments{
        {"cycles", charge.cycles}, {"bottleneck", name_of(charge.bottleneck())}, {"hint", remark}};
    add_slice(track, name, {charge.start, charge.start + charge.cycles}, arguments.dump());
  };
  const auto add_work = [&](const std::string& name, const Charge& charge,
                            const std::string& remark) {
    add_whole(draws_track, name, charge, remark);
    for (const Unit unit : PerUnit<UnitSpan>::keys) {
      const UnitSpan span = charge.units[unit];
      if (span.busy != 0)
        add_slice(track_of(unit), name, span, fmt::format(R"({{"busy_cycles":{}}})", span.busy));
    }
  };
  add_whole(frames_track, fmt::format("frame {}", number), frame,
            fmt::format("{:.2f} ms", frame.milliseconds()));
  for (const DrawTiming& draw : frame.draws)
    add_work(fmt::format("draw {}", draw.draw), draw, draw.hint());
  for (const CopyTiming& copy : frame.copies) add_work("copy", copy, copy_name(copy));
}

}  // namespace vaquita::cli
