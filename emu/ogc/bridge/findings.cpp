#include "ogc/bridge/findings.hpp"

#include <fmt/format.h>

namespace vaquita::ogc {

void Findings::report(Site site, Severity severity, std::string_view rule,
                      std::string_view message) {
  if (!reported_.emplace(site.file, site.line, rule).second) return;
  print_(fmt::format("{}:{}: {}: {} [{}]", site.file, site.line,
                     severity == Severity::error ? "error" : "warning", message, rule));
}

}  // namespace vaquita::ogc
