#include <fmt/format.h>

#include <vaquita/analysis/hazards.hpp>
#include <vaquita/stream/gxs.hpp>

#include "cli/arguments/input.hpp"
#include "cli/output/json.hpp"
#include "cli/output/terminal.hpp"

namespace vaquita::cli {
namespace {

/// A stale cache takes more than one frame to show.
constexpr std::size_t checked_rom_frames = 3;
constexpr std::size_t checked_program_frames = 60;

class Check final : public Subcommand {
  void declare(CLI::App& app) override {
    input_.declare(app);
    app.add_flag("--json", json_, "Print the findings as JSON");
    declare_frames(app, frames_);
    declare_gpu_options(app, gpu_);
    input_.declare_program(app);
  }

  ExitCode run() override {
    const std::unique_ptr<Source> source = input_.open();
    name_ = source->name();
    if (!source->frame_count() && frames_.last == FrameRange::open_end) {
      frames_.last =
          frames_.first + (source->is_live() ? checked_program_frames : checked_rom_frames) - 1;
    }
    try {
      report(find_hazards(*source, {frames_.first, frames_.last, gpu_}));
    } catch (const UnfinishedCheck& unfinished) {
      if (!unfinished.findings.empty()) report(unfinished.findings);
      // It is then the first hazard that has ended the run, and not a fault.
      if (input_.program.strict && count(Severity::note) < findings_.size())
        return ExitCode::findings;
      throw;
    }
    return count(Severity::note) == findings_.size() ? ExitCode::success : ExitCode::findings;
  }

  void report(std::vector<Finding> findings) {
    findings_ = std::move(findings);
    if (!findings_.empty() && name_.ends_with(".gxs") && std::filesystem::is_regular_file(name_))
      load_gxs(name_, &lines_);
    json_ ? print_as_json() : print_as_text();
  }

  std::size_t count(Severity severity) const {
    return std::ranges::count(findings_, severity, &Finding::severity);
  }

  std::optional<std::size_t> line_of(const Place& place) const {
    const auto after = lines_.upper_bound(place.stream_offset);
    if (after == lines_.begin()) return {};
    return std::prev(after)->second;
  }

  void print_as_text() const {
    const auto where = [&](const Place& place) {
      const std::optional<std::size_t> line = line_of(place);
      return fmt::format("{}{}: frame {}, offset {}", printable(name_),
                         line ? fmt::format(":{}", *line) : "", place.frame, place.offset);
    };
    for (const Finding& finding : findings_) fmt::print("{}\n\n", describe(finding, where));
    const auto tally = [&](Severity severity) {
      const std::size_t number = count(severity);
      return fmt::format("{} {}{}", number, name_of(severity), number == 1 ? "" : "s");
    };
    print_line(fmt::format("{}: {}, {}, {}", name_, tally(Severity::error),
                           tally(Severity::warning), tally(Severity::note)));
  }

  void add_place(Json& object, const Place& place) const {
    object["frame"] = place.frame;
    object["offset"] = place.offset;
    if (place.list_address) object["list_address"] = *place.list_address;
    if (const std::optional<std::size_t> line = line_of(place)) object["line"] = *line;
  }

  void print_as_json() const {
    Json all = Json::array();
    for (const Finding& finding : findings_) {
      Json object{{"rule", finding.rule}, {"severity", name_of(finding.severity)}};
      add_place(object, finding.place);
      object["message"] = finding.message;
      object["cure"] = finding.cure;
      object["count"] = finding.count;
      if (!finding.draws.empty()) object["draw"] = finding.draws.front();
      if (const std::optional<SourceLine>& source = finding.source)
        object["source"] = {
            {"function", source->function}, {"file", source->file}, {"line", source->line}};
      if (const std::optional<Culprit>& culprit = finding.culprit) {
        object["set_by"] = {{"command", culprit->command}};
        if (culprit->place) add_place(object["set_by"], *culprit->place);
      }
      all.push_back(std::move(object));
    }
    print_json({{"findings", std::move(all)}});
  }

  Input input_;
  FrameRange frames_;
  GpuOptions gpu_;
  bool json_ = false;
  std::string name_;
  std::vector<Finding> findings_;
  SourceLines lines_;
};

const Registration<Check> check_command("check", "Find what may go wrong on a real console");

}  // namespace
}  // namespace vaquita::cli
