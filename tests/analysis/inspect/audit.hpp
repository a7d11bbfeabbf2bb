#pragma once

#include <string>
#include <vaquita/stream/source.hpp>
#include <vector>

namespace vaquita::test {

struct HistoryAudit {
  std::size_t pixels = 0;
  std::size_t fragments = 0;
  std::vector<std::string> faults;
};

/// Takes the histories of random pixels in a source's first frames. Each fragment must start from
/// what came before it, and the last must leave what a plain, unwatched Player draws.
HistoryAudit audit_histories(Source& source, std::size_t frames, int pixels_per_frame, u32 seed);

}  // namespace vaquita::test
