// vaquita funnel: how much of each draw gets through each stage, and why the rest does not.
#include <fmt/format.h>

#include <vaquita/inspect.hpp>

#include "base/names.hpp"
#include "cli/arguments/input.hpp"
#include "cli/output/json.hpp"
#include "cli/output/terminal.hpp"
#include "cli/running/inspected_frame.hpp"

namespace vaquita::cli {
namespace {

using inspect::DrawFunnel;

Json funnel_json(u32 number, const DrawFunnel& draw) {
  Json fates = Json::object();
  for (u32 fate = 0; fate < draw.fates.size(); ++fate)
    fates[std::string(name_of(static_cast<TriangleFate>(fate)))] = draw.fates[fate];
  Json warnings = Json::array();
  for (const auto& [kind, text] : draw.warnings)
    warnings.push_back({{"kind", name_of(kind)}, {"text", text}});
  return {{"draw", number},
          {"outcome", name_of(draw.outcome)},
          {"verdict", draw.verdict},
          {"warnings", warnings},
          {"primitive", name_of(draw.primitive)},
          {"vertices", draw.vertices},
          {"triangles", draw.primitives},
          {"rejected", draw.rejected()},
          {"clipped", draw.clipped},
          {"fates", fates},
          {"fragments", draw.fragments},
          {"failed_depth", draw.failed_depth},
          {"failed_alpha", draw.failed_alpha},
          {"written", draw.written},
          {"transparent", draw.transparent},
          {"not_copied", draw.not_copied},
          {"in_textures", draw.in_textures},
          {"visible", draw.visible}};
}

void print_funnel(u32 number, const DrawFunnel& draw) {
  fmt::print("draw {}: {}\n", number, draw.verdict);
  for (const inspect::DrawWarning& warning : draw.warnings)
    fmt::print("  warning: {}\n", warning.text);
  for (const inspect::FunnelRow& row : draw.rows()) {
    const bool is_total = row.kind == inspect::FunnelRow::Kind::total;
    fmt::print("{:>13}  {}{}\n", with_commas(row.count), is_total ? "" : "  ", row.label);
  }
}

void print_funnel_table(const std::vector<DrawFunnel>& draws) {
  const auto print_row = [](const auto&... cells) {
    fmt::print(
        "{:>5} {:>6} {:>6} {:>8} {:>7} {:>6} {:>9} {:>6} {:>9} {:>7} {:>7} {:>7} {:>7}  {}\n",
        cells...);
  };
  print_row("draw", "verts", "tris", "rejected", "clipped", "culled", "scissored", "small",
            "fragments", "depth", "alpha", "written", "visible", "verdict");
  for (u32 number = 0; const DrawFunnel& draw : draws) {
    using enum TriangleFate;
    print_row(number++, draw.vertices, draw.primitives, draw.rejected(), draw.clipped,
              draw.count(culled), draw.count(scissored),
              draw.count(no_area) + draw.count(too_small), draw.fragments, draw.failed_depth,
              draw.failed_alpha, draw.written, draw.visible, draw.verdict);
  }
}

void print_suspects(const inspect::Funnel& funnel) {
  const auto missing = std::ranges::count_if(funnel.draws, &DrawFunnel::left_nothing);
  fmt::print("{} of {} draw{} left nothing\n", with_commas(missing),
             with_commas(funnel.draws.size()), funnel.draws.size() == 1 ? "" : "s");
  for (const inspect::Suspects& suspects : funnel.suspects) {
    fmt::print("{}{}: {}\n", suspects.is_warning ? "warning: " : "", suspects.list_draws(),
               suspects.text);
  }
}

class FunnelCommand final : public Subcommand {
  void declare(CLI::App& app) override {
    input_.declare(app);
    add_value(app, "--frame", frame_, "The frame, counted from 0");
    add_value(app, "--draw", draw_, "Only this draw, counted from 0, with each of its stages");
    app.add_flag("--json", json_, "Print JSON");
    declare_gpu_options(app, gpu_);
    input_.declare_program(app);
  }

  ExitCode run() override {
    const std::unique_ptr<Source> source = input_.open();
    InspectedFrame frame(*source, frame_, gpu_);
    inspect::Inspector& inspector = frame.inspector();
    const auto count = static_cast<u32>(inspector.listing().draws.size());
    if (draw_ && *draw_ >= count) {
      throw Error(fmt::format("{}: frame {} has {} draw{}, so none is number {}", source->name(),
                              frame_, count, count == 1 ? "" : "s", *draw_));
    }

    const inspect::Funnel funnel = inspect::make_funnel(inspector);
    if (json_) {
      print_draws_as_json(funnel, draw_.value_or(0), draw_ ? *draw_ + 1 : count);
    } else if (draw_) {
      print_funnel(*draw_, funnel.draws[*draw_]);
    } else {
      print_funnel_table(funnel.draws);
      fmt::print("\n");
      print_suspects(funnel);
    }
    return ExitCode::success;
  }

  /// One draw at a time, since a tree of them all would take many times their own memory.
  void print_draws_as_json(const inspect::Funnel& funnel, u32 first, u32 end) const {
    fmt::print(R"({{"frame": {}, "draws": [)", frame_);
    for (u32 number = first; number < end; ++number) {
      fmt::print("{}\n{}", number == first ? "" : ",",
                 funnel_json(number, funnel.draws[number]).dump());
    }
    fmt::print("\n]}}\n");
  }

  Input input_;
  std::size_t frame_ = 0;
  std::optional<u32> draw_;
  bool json_ = false;
  GpuOptions gpu_;
};

const Registration<FunnelCommand> funnel_command(
    "funnel", "Say why a draw is missing: what each stage lets through");

}  // namespace
}  // namespace vaquita::cli
