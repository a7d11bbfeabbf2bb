#include <vaquita/analysis/inspect/report.hpp>

namespace vaquita::inspect {
namespace {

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
  HazardChecker checker(inspector.gpu());
  checker.begin_frame(0);
  Report report{inspector.time(), {}, std::vector<DrawReport>(listing.draws.size())};
  if (listing.fault) checker.on_diagnostic(listing.fault->diagnostic());

  const auto report_of = [&](u64 draw) {
    const u64 number = draw - inspector.first_draw();
    return number < report.draws.size() ? &report.draws[number] : nullptr;
  };
  for (const DrawTiming& timing : report.timing.draws) {
    if (DrawReport* draw = report_of(timing.draw)) draw->timing = timing;
  }
  for (const Finding& finding : checker.findings()) {
    for (const u64 number : finding.draws) {
      if (DrawReport* draw = report_of(number)) draw->hazards.push_back(report.hazards.size());
    }
    report.hazards.push_back({finding, command_at(listing, finding.place)});
  }
  return report;
}

}  // namespace vaquita::inspect
