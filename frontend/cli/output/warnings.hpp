#pragma once

#include <map>
#include <vaquita/stream/playback.hpp>

#include "base/names.hpp"
#include "cli/output/terminal.hpp"

namespace vaquita::cli {

/// Prints a playback's first warning of each kind. When it ends, it says how many more there were.
class Warnings {
 public:
  /// The playback must not play on once this is gone.
  explicit Warnings(Playback& playback) {
    playback.on_warning = [this](const Warning& warning) {
      if (!counts_.contains(warning.fault)) print_warning(warning.message);
      counts_[warning.fault] += warning.count;
    };
  }
  Warnings(const Warnings&) = delete;
  Warnings& operator=(const Warnings&) = delete;

  ~Warnings() {
    for (const auto& [fault, count] : counts_) {
      std::string kind(name_of(fault));
      std::ranges::replace(kind, '_', ' ');
      if (count > 1) print_warning(kind + ": " + std::to_string(count - 1) + " more");
    }
  }

 private:
  std::map<Fault, u64> counts_;
};

}  // namespace vaquita::cli
