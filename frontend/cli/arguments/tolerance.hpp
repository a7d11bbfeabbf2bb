#pragma once

#include <vaquita/analysis/compare.hpp>

#include "cli/arguments/subcommand.hpp"

namespace vaquita::cli {

/// --tolerance and --max-differing.
inline void declare_tolerance(CLI::App& app, Tolerance& tolerance) {
  const auto take_count = [&tolerance](const std::string& text) {
    if (!text.ends_with('%')) return parse_value(text, tolerance.pixels);
    double percent = 0;
    parse_value(text.substr(0, text.size() - 1), percent);
    if (percent < 0 || percent > 100) throw Error("expected 0% to 100%, not '" + text + "'");
    tolerance.fraction = percent / 100;
  };
  add_value(app, "--tolerance", tolerance.levels,
            "Ignore channels that are off by at most N levels");
  add_callback(app, "--max-differing", take_count, "Allow this many pixels to differ")
      ->type_name("N|N%");
}

}  // namespace vaquita::cli
