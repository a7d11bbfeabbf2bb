#include <vaquita/analysis/hazards.hpp>

#include "analysis/hazards/checker.hpp"
#include "base/names.hpp"
#include "stream/frame_range.hpp"

namespace vaquita {
namespace hazards {
namespace {

/// A console would have hung at the first. Past this many, the stream is plainly garbage.
constexpr int most_unknown_opcodes = 1000;

/// Keeps the findings of some frames only. It acts at display copies, since a Playback can be a
/// pass ahead of the frame that it hands out.
class RangeChecker final : public Checker {
 public:
  RangeChecker(Gpu& gpu, const CheckOptions& options) : Checker(gpu), options_(options) {}

  std::vector<Finding> up_to_last_frame;

 private:
  void on_display_copy(const CopyPlan& copy) override {
    Checker::on_display_copy(copy);
    end_pass();
  }

  void on_scan_out() override {
    Checker::on_scan_out();
    end_pass();
  }

  void end_pass() {
    const std::size_t frame = log().frames().count() - 1;
    if (frame < options_.first_frame) log().forget_findings();
    if (frame == options_.last_frame) up_to_last_frame = log().findings();
  }

  const CheckOptions& options_;
};

}  // namespace
}  // namespace hazards

HazardChecker::HazardChecker(Gpu& gpu) : checker_(std::make_unique<hazards::Checker>(gpu)) {
  checker_->log().on_finding = [this](const Finding& finding) {
    if (on_finding) on_finding(finding);
  };
}

HazardChecker::~HazardChecker() = default;

const std::vector<Finding>& HazardChecker::findings() const { return checker_->log().findings(); }

std::vector<Finding> find_hazards(Source& source, const CheckOptions& options) {
  Playback playback(borrow(source), {options.gpu});
  hazards::RangeChecker checker(playback.gpu(), options);
  checker.follow(playback.feed());
  playback.on_source_frame = [&](const Frame&) { checker.on_source_frame(); };
  // These two faults are findings themselves.
  int unknown_opcodes = 0;
  playback.forgives = [&](const Diagnostic& diagnostic) {
    if (diagnostic.fault == Fault::unknown_opcode)
      return ++unknown_opcodes < hazards::most_unknown_opcodes;
    return diagnostic.fault == Fault::truncated_command;
  };

  try {
    while (const std::optional<Picture> picture = playback.next()) {
      if (picture->number == options.last_frame) return checker.up_to_last_frame;
    }
  } catch (const Error& error) {
    if (unknown_opcodes < hazards::most_unknown_opcodes)
      throw UnfinishedCheck(error.what(), checker.log().findings());
  }
  // A hazard may be the very reason why the last draws never come to a display copy, so they are
  // checked as one more frame.
  const bool ends_in_draws =
      playback.gpu().draw_count() > playback.player().frames().pass_start().draw;
  const std::size_t frames_checked =
      std::max<std::size_t>(playback.count() + (ends_in_draws ? 1 : 0), 1);
  if (options.first_frame >= frames_checked)
    refuse_frame(source, options.first_frame, playback.count());
  return checker.log().findings();
}

std::string describe_in_one_line(const Finding& finding, const std::string& program) {
  const std::optional<SourceLine>& source = finding.source;
  const std::string where =
      source && source->line != 0
          ? fmt::format("{}:{}", source->file, source->line)
          : fmt::format(
                "{}: {}frame {}", program,
                source && !source->function.empty() ? fmt::format("{}: ", source->function) : "",
                finding.place.frame);
  return fmt::format("{}: {}: {}; {} [{}]", where, name_of(finding.severity), finding.message,
                     finding.cure, finding.rule);
}

std::string describe(const Finding& finding,
                     const std::function<std::string(const Place&)>& where) {
  const auto locate = [&](const Place& place) {
    std::string text =
        where ? where(place) : fmt::format("frame {}, offset {}", place.frame, place.offset);
    if (!place.list_address) return text;
    return fmt::format("{} (in a display list, at {:#010x})", text, *place.list_address);
  };
  std::string text = fmt::format("{}: {}: {} [{}]", locate(finding.place),
                                 name_of(finding.severity), finding.message, finding.rule);
  if (!finding.draws.empty()) text += fmt::format("\n  draw: {}", finding.draws.front());
  if (finding.source) text += "\n  in:   " + finding.source->describe();
  if (finding.count > 1) text += fmt::format("\n  met:  {} times", finding.count);
  if (const std::optional<Culprit>& culprit = finding.culprit) {
    text +=
        fmt::format("\n  from: {}: {}",
                    culprit->place ? locate(*culprit->place) : "the start state", culprit->command);
  }
  return text + "\n  cure: " + finding.cure;
}

}  // namespace vaquita
