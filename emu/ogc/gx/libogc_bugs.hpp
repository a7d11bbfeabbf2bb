// The GX and gu functions follow the code of devkitPro's libogc, bugs included, because that is
// what runs on a console. This file tells the user when one of those bugs changes a result. Each
// bug is described beside the function that has it, and docs/libogc-bugs.md lists them all.
#pragma once

#include <vector>

#include "analysis/hazards/log.hpp"

namespace vaquita::ogc {

struct Bug {
  std::string_view effect;
  std::string_view cure;
};

/// Raises libogc-bug at the program's latest call.
void report_bug(const Bug& bug);

/// Many bugs leave a wrong value in a register, and matter only if a draw then uses it.
class LatentBugs {
 public:
  /// Says whether a draw with the present state is affected. `index` is a stage or a map, say.
  using Check = bool (*)(u32 index);

  /// Blames the program's latest call for a later draw that `bites` picks out. It replaces an
  /// earlier suspicion with the same check and index.
  void suspect(const Bug& bug, Check bites, u32 index = 0);
  /// Reports the bugs that affect a draw with the present state, and forgets those.
  void check_draw();

 private:
  struct Suspicion {
    const Bug* bug = nullptr;
    Check bites = nullptr;
    u32 index = 0;
    SourceLine call;
  };

  std::vector<Suspicion> suspicions_;
};

}  // namespace vaquita::ogc
