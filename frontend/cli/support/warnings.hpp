#pragma once

#include <map>
#include <vaquita/stream/player.hpp>

#include "base/names.hpp"
#include "cli/support/terminal.hpp"

namespace vaquita::cli {

/// While it lives, prints a player's first diagnostic of each kind; at its end, counts the rest.
class Warnings final : public Observer {
 public:
  explicit Warnings(Player& player) : player_(player) { player_.gpu().add_observer(*this); }
  Warnings(const Warnings&) = delete;
  Warnings& operator=(const Warnings&) = delete;
  ~Warnings() override {
    player_.gpu().remove_observer(*this);
    for (const auto& [fault, count] : counts_) {
      std::string kind(name_of(fault));
      std::ranges::replace(kind, '_', ' ');
      if (count > 1) print_warning(kind + ": " + std::to_string(count - 1) + " more");
    }
  }

  void on_diagnostic(const Diagnostic& diagnostic) override {
    if (counts_[diagnostic.fault]++ == 0) print_warning(player_.describe(diagnostic));
  }

 private:
  Player& player_;
  std::map<Fault, u64> counts_;
};

}  // namespace vaquita::cli
