// The one log of hazards: where the stream stands, who wrote each register last, and the findings.
#pragma once

#include <fmt/format.h>

#include <map>
#include <unordered_map>

#include "analysis/hazards/rules.hpp"
#include "gx/frame_counter.hpp"

namespace vaquita::hazards {

struct RegisterAddress {
  Bus bus{};
  u32 address = 0;
};

template <Register R>
constexpr RegisterAddress at(u32 index = 0) {
  return {R::slot.bus, R::slot.address(index)};
}

/// A command, by its place in the whole stream.
struct Site {
  std::size_t pass = 0;  ///< How many display copies came before it.
  u64 offset = 0;
  std::optional<u32> list_address{};
  std::optional<u64> draw{};  ///< Its number, if it is a draw.
};

/// Findings are placed in frames as they come. Whether a pass begins a frame or continues a short
/// one is known only at its display copy, so the log first takes it for a new frame, and corrects
/// the places if the copy says otherwise.
class Log {
 public:
  explicit Log(const Gpu& gpu);

  /// Moves on to a command.
  void enter(const CommandEvent& event);
  /// Moves on past a display copy.
  void end_pass();
  /// Moves on past a frame that no display copy has made.
  void end_scanned_frame();
  const FrameCounter& frames() const { return frames_; }
  const Site& site() const { return site_; }
  /// The site of a command that starts at this offset, in the current pass.
  Site site_at(u64 offset) const;
  Place place_of(const Site& site) const;

  /// Blames whichever of these registers was written last. With none, the command is at fault.
  void report(const Rule& rule, std::initializer_list<RegisterAddress> causes, std::string message);
  void report_at(const Site& site, const Rule& rule, std::string message,
                 std::optional<Culprit> culprit = {});
  /// For what a program does on the CPU's side, which no command shows.
  void report_call(SourceLine call, const Rule& rule, std::string message);

  /// Repeats are folded: those of a rule at one source line or, if that is unknown, with one
  /// message.
  const std::vector<Finding>& findings() const { return findings_; }
  void forget_findings();

  /// Called for each finding when it is first met.
  std::function<void(const Finding&)> on_finding;
  /// The call that wrote the commands that are running, if a program has said.
  std::optional<SourceLine> source;
  /// Otherwise, this may find that call from a command's offset in the stream.
  std::function<std::optional<SourceLine>(u64 offset)> locate;

 private:
  struct FrameStart {
    std::size_t number = 0;
    StreamPosition position;
  };
  struct Write {
    u64 order = 0;  ///< 0 if the register has not been written.
    Site site;
  };
  /// The indices of one rule's findings, by what tells them apart.
  using FindingsByKey = std::unordered_map<std::string, std::size_t>;

  Write& last_write(RegisterAddress where);
  Culprit culprit_for(RegisterAddress where);
  std::optional<SourceLine> source_of(const Site& site) const;
  std::string key_for(const Site& site, const std::string& message) const;
  bool fold(const Rule& rule, const std::string& key, const Site& site);
  void note_draw(std::size_t finding, const Site& site);
  void join_pass_to_frame();

  const Gpu& gpu_;
  FrameCounter frames_;
  /// The frame of each pass. The current one is taken for a new frame until its copy says
  /// otherwise.
  std::vector<FrameStart> passes_;
  Site site_;
  u64 commands_ = 0;
  std::array<std::vector<Write>, 3> writes_;
  std::vector<Finding> findings_;
  std::map<std::string_view, FindingsByKey> by_rule_;
  /// Repeats of the open frame's findings, which are in that frame if the current pass is.
  std::vector<std::pair<std::size_t, Site>> repeats_in_pass_;
};

}  // namespace vaquita::hazards
