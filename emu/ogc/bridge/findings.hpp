// Tells the author of a program what would go wrong on a console, and on which line.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vaquita/analysis/hazards.hpp>

namespace vaquita::ogc {

/// A call in the program's source.
struct Site {
  std::string_view file = "unknown file";
  int line = 0;
};

class Findings {
 public:
  using Printer = std::function<void(const std::string& line)>;

  explicit Findings(Printer print) : print_(std::move(print)) {}

  /// Prints a line in the manner of a compiler, unless this rule has been reported at this site.
  void report(Site site, Severity severity, std::string_view rule, std::string_view message);

 private:
  Printer print_;
  std::set<std::tuple<std::string_view, int, std::string>> reported_;
};

}  // namespace vaquita::ogc
