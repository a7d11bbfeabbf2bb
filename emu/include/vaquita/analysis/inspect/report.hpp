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
  std::optional<DrawTiming> timing;  ///< Nothing for a draw that no display copy follows.
  std::vector<std::size_t> hazards;  ///< Indices into Report::hazards.
};

struct Report {
  FrameTiming timing;
  std::vector<Hazard> hazards;    ///< Those that show within this one frame.
  std::vector<DrawReport> draws;  ///< As Listing::draws.
};

Report make_report(Inspector& inspector);

}  // namespace vaquita::inspect
