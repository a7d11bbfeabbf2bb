// A frame's cycles and hazards, sorted by draw.
#pragma once

#include <vaquita/analysis/hazards.hpp>
#include <vaquita/analysis/inspect/inspector.hpp>

namespace vaquita::inspect {

struct Hazard {
  Finding finding;
  CommandIndex command = 0;  ///< The first that met it.
};

struct DrawReport {
  /// An index into the draws of Report::timing. Nothing for a draw that no display copy follows.
  std::optional<u32> timing;
  std::vector<std::size_t> hazards;  ///< Indices into Report::hazards.
};

struct Report {
  FrameTiming timing;
  std::vector<Hazard> hazards;    ///< Those that show within this one frame.
  std::vector<DrawReport> draws;  ///< As Listing::draws.

  /// Null if the draw has none.
  const DrawTiming* timing_of(const DrawReport& draw) const {
    return draw.timing ? &timing.draws[*draw.timing] : nullptr;
  }
};

Report make_report(Inspector& inspector);

}  // namespace vaquita::inspect
