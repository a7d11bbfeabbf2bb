// Where the stream stands, who wrote each register last, and the findings so far.
#pragma once

#include <fmt/format.h>

#include <map>
#include <unordered_map>

#include "analysis/hazards/rules.hpp"

namespace vaquita::hazards {

struct RegisterAddress {
  Bus bus{};
  u32 address = 0;
};

template <Register R>
constexpr RegisterAddress at(u32 index = 0) {
  return {R::slot.bus, R::slot.address(index)};
}

/// A command, and its number if it is a draw.
struct Site {
  u64 offset = 0;
  std::optional<u32> list_address{};
  std::optional<u64> draw{};
};

class Log {
 public:
  Log(const Gpu& gpu, const std::function<void(const Finding&)>& on_finding);

  void begin_frame(std::size_t frame, u64 offset);
  std::size_t frame() const { return frames_.back().number; }
  u64 frame_start() const { return frames_.back().offset; }
  /// Moves on to a command.
  void enter(const CommandEvent& event);
  const Site& site() const { return site_; }
  Place place_of(const Site& site) const;

  /// Blames whichever of these registers was written last. With none, the command is at fault.
  void report(const Rule& rule, std::initializer_list<RegisterAddress> causes, std::string message);
  void report_at(const Site& site, const Rule& rule, std::string message,
                 std::optional<Culprit> culprit = {});
  /// Findings of one rule with the same key are folded.
  void add(Finding finding, const std::string& key);

  const std::vector<Finding>& findings() const { return findings_; }

 private:
  struct FrameStart {
    u64 offset = 0;
    std::size_t number = 0;
  };
  struct Write {
    u64 order = 0;  ///< 0 if the register has not been written.
    Site site;
  };
  /// The findings of one rule, by key.
  using Folder = std::unordered_map<std::string, std::size_t>;

  Write& last_write(RegisterAddress where);
  Culprit culprit_for(RegisterAddress where);
  bool fold(std::string_view rule, const std::string& key, std::span<const u64> draws);

  const Gpu& gpu_;
  const std::function<void(const Finding&)>& on_finding_;
  std::vector<FrameStart> frames_;
  Site site_;
  u64 commands_ = 0;
  std::array<std::vector<Write>, 3> writes_;
  std::vector<Finding> findings_;
  std::map<std::string, Folder, std::less<>> folders_;
};

}  // namespace vaquita::hazards
