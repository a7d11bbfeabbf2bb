#include <vaquita/analysis/inspect/report.hpp>

#include "analysis/hazards/checker.hpp"

namespace vaquita::inspect {
namespace {

/// Takes the inspected frame for one frame, however many pictures its caller has put in it.
class FrameChecker final : public hazards::Checker {
  using Checker::Checker;
  void on_display_copy(const CopyPlan& /*copy*/) override {}
};

CommandIndex command_at(const Listing& listing, const Place& place) {
  const auto& commands = listing.commands;
  const auto first = std::ranges::lower_bound(commands, place.offset, {}, &CommandRecord::offset);
  const auto last = std::ranges::upper_bound(commands, place.offset, {}, &CommandRecord::offset);
  auto found = std::find_if(first, last, [&](const CommandRecord& record) {
    return record.list_address == place.list_address;
  });
  if (found == last) found = first;
  return static_cast<CommandIndex>(found - commands.begin());
}

}  // namespace

Report make_report(Inspector& inspector) {
  const Listing& listing = inspector.listing();
  inspector.rewind();
  FrameChecker checker(inspector.gpu());
  Report report{inspector.time(), {}, std::vector<DrawReport>(listing.draws.size())};

  for (u32 index = 0; const DrawTiming& timing : report.timing.draws) {
    const u64 draw = report.timing.position.draw + timing.draw - inspector.start().draw;
    if (draw < report.draws.size()) report.draws[draw].timing = index;
    ++index;
  }
  for (const Finding& finding : checker.log().findings()) {
    for (const u64 draw : finding.draws)
      report.draws.at(draw).hazards.push_back(report.hazards.size());
    report.hazards.push_back({finding, command_at(listing, finding.place)});
  }
  return report;
}

}  // namespace vaquita::inspect
