#include <fmt/format.h>

#include <utility>
#include <vaquita/inspect.hpp>

#include "cli/arguments/input.hpp"
#include "cli/output/json.hpp"
#include "cli/running/inspected_frame.hpp"
#include "stream/text/describe.hpp"

namespace vaquita::cli {
namespace {

Json color_json(Rgba8 color) { return {color.r, color.g, color.b, color.a}; }

Json lookup_json(const LookupTrace& lookup) {
  return {{"map", lookup.map},
          {"u", lookup.u / 128.0},
          {"v", lookup.v / 128.0},
          {"lod", lookup.lod / 16.0},
          {"texel", color_json(lookup.texel)}};
}

Json stage_json(const StageTrace& stage, const TevStageSetup& setup) {
  return {{"color_equation", equation(setup.color)},
          {"alpha_equation", equation(setup.alpha)},
          {"lookup", stage.lookup ? lookup_json(*stage.lookup) : Json()},
          {"a", stage.a},
          {"b", stage.b},
          {"c", stage.c},
          {"d", stage.d},
          {"result", stage.result}};
}

Json fragment_json(const inspect::Fragment& fragment, const Registers& registers) {
  const FragmentTrace& trace = fragment.trace;
  Json indirect = Json::array();
  for (const LookupTrace& lookup : trace.indirect_lookups) indirect.push_back(lookup_json(lookup));
  Json stages = Json::array();
  for (u32 stage = 0; stage < trace.stages.size(); ++stage)
    stages.push_back(stage_json(trace.stages[stage], registers.tev_stage(stage)));
  const std::optional<u16> code = inspect::depth_code(trace.depth, registers);
  return {{"draw", trace.draw},
          {"command", fragment.command},
          {"triangle", trace.triangle},
          {"samples", trace.samples},
          {"fate", name_of(trace.fate)},
          {"reason", fragment.verdict},
          {"colors", {color_json(trace.colors[0]), color_json(trace.colors[1])}},
          {"tex_coords", trace.tex_coords},
          {"indirect_lookups", indirect},
          {"stages", stages},
          {"combined", color_json(trace.combined)},
          {"fog", trace.fog},
          {"fogged", color_json(trace.fogged)},
          {"depth", trace.depth},
          {"depth_code", code ? Json(*code) : Json()},
          {"depth_before", trace.depth_before},
          {"depth_after", trace.depth_after},
          {"color_before", color_json(trace.color_before)},
          {"color_after", color_json(trace.color_after)}};
}

Json overwrites_json(const std::vector<inspect::Overwrite>& overwrites) {
  Json list = Json::array();
  for (const auto& [command, value] : overwrites)
    list.push_back(
        {{"command", command}, {"color", color_json(value.color)}, {"depth", value.depth}});
  return list;
}

Json missed_json(const std::vector<inspect::MissedTriangle>& missed) {
  Json list = Json::array();
  for (const auto& [command, draw, triangle, fate, verdict] : missed) {
    list.push_back({{"draw", draw},
                    {"command", command},
                    {"triangle", triangle},
                    {"fate", name_of(fate)},
                    {"reason", verdict}});
  }
  return list;
}

/// The fragments are printed one at a time, since a tree of them all would take ten times their
/// own memory.
void print_history_json(const inspect::Inspector& inspector, const inspect::PixelHistory& history) {
  const Json initial{{"color", color_json(history.initial.color)},
                     {"depth", history.initial.depth}};
  fmt::print(R"({{"initial": {}, "fragments": [)", one_line(initial));
  inspect::RegisterWalk walk(inspector);
  for (std::string_view comma; const inspect::Fragment& fragment : history.fragments) {
    fmt::print("{}\n{}", std::exchange(comma, ","),
               one_line(fragment_json(fragment, walk.after(fragment.command))));
  }
  fmt::print(
      "\n], \"missed\": {}, \"clears\": {}, \"format_changes\": {}, \"color\": {}, \"depth\": "
      "{}}}\n",
      one_line(missed_json(history.missed)), one_line(overwrites_json(history.clears)),
      one_line(overwrites_json(history.format_changes)), one_line(color_json(history.result.color)),
      history.result.depth);
}

void print_step(const inspect::Explanation& step) {
  fmt::print("  {:<12}", step.title);
  for (const char letter : step.text) fmt::print("{}{:{}}", letter, "", letter == '\n' ? 14 : 0);
  fmt::print("\n");
}

void print_history(const inspect::Inspector& inspector, const inspect::PixelHistory& history) {
  inspect::RegisterWalk walk(inspector);
  for (const inspect::PixelEvent& event : history.events()) {
    if (event.missed) {
      const inspect::MissedTriangle& missed = history.missed[*event.missed];
      fmt::print("draw {}, triangle {}: would cover it, but is {}\n", missed.draw, missed.triangle,
                 event.text);
      continue;
    }
    if (!event.fragment) {
      fmt::print("{}\n", event.text);
      continue;
    }
    const inspect::Fragment& fragment = history.fragments[*event.fragment];
    fmt::print("draw {}, triangle {}: {}\n", fragment.trace.draw, fragment.trace.triangle,
               event.text);
    std::ranges::for_each(inspect::explain(fragment.trace, walk.after(fragment.command)),
                          print_step);
  }
  fmt::print("ends as {} z {}\n", inspect::describe(history.result.color),
             inspect::describe_depth(history.result.depth, walk.after(inspector.last_command())));
}

class Pixel final : public Subcommand {
  void declare(CLI::App& app) override {
    input_.declare(app);
    add_value(app, "X", pixel_.x, "The pixel's column in the EFB")->required();
    add_value(app, "Y", pixel_.y, "Its row, from the top")->required();
    add_value(app, "--frame", frame_, "The frame, counted from 0");
    app.add_flag("--json", json_, "Print JSON");
    declare_gpu_options(app, gpu_);
    input_.declare_program(app);
  }

  ExitCode run() override {
    const std::unique_ptr<Source> source = input_.open();
    InspectedFrame frame(*source, frame_, gpu_);
    inspect::Inspector& inspector = frame.inspector();

    const inspect::PixelHistory history = inspect::pixel_history(inspector, pixel_);
    if (json_) {
      print_history_json(inspector, history);
    } else {
      print_history(inspector, history);
    }
    return ExitCode::success;
  }

  Input input_;
  Point pixel_;
  std::size_t frame_ = 0;
  bool json_ = false;
  GpuOptions gpu_;
};

const Registration<Pixel> pixel_command("pixel", "Print why a pixel has its colour");

}  // namespace
}  // namespace vaquita::cli
