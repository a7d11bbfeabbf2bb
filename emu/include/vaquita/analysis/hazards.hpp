// Finds what works in an emulator but may not on a console. The rules are in docs/hazards.md.
#pragma once

#include <functional>
#include <string>
#include <vaquita/gpu/gpu.hpp>
#include <vaquita/stream/source.hpp>
#include <vaquita/stream/source_line.hpp>

namespace vaquita {

namespace hazards {
class Checker;
}

enum class Severity : u8 {
  note,     ///< What a console does is unknown, or harmless.
  warning,  ///< A console may draw something else.
  error,    ///< A console hangs, or draws garbage.
};

/// Where a command lies. One in a display list has the offsets of the call.
struct Place {
  std::size_t frame = 0;
  u64 offset = 0;         ///< From the start of that frame, in command bytes.
  u64 stream_offset = 0;  ///< As CommandEvent::offset.
  std::optional<u32> list_address{};
};

/// The command that set the offending state.
struct Culprit {
  std::string command;           ///< As describe() spells it.
  std::optional<Place> place{};  ///< Nothing if the stream started with that state.
};

struct Finding {
  std::string rule;  ///< Such as "stale-texture".
  Severity severity{};
  std::string message;
  std::string cure;
  Place place{};                     ///< Of the first command that met the hazard.
  std::optional<Culprit> culprit{};  ///< Nothing if that command is itself at fault.
  u64 count = 1;                     ///< How often it was met.
  /// The first 65,536 draws that met it in the frame of `place`, counted from that frame's start.
  std::vector<u64> draws{};
  std::optional<SourceLine> source{};  ///< The call that met it, if a program has said.
};

/// Lines for a terminal, the last with no line break. `where` replaces "frame F, offset O".
std::string describe(const Finding& finding,
                     const std::function<std::string(const Place&)>& where = {});

/// In the manner of a compiler. `program` stands in for a source line that is unknown.
std::string describe_in_one_line(const Finding& finding, const std::string& program);

/// Watches a Gpu from construction to destruction, and counts frames from the first. It does not
/// follow Gpu::reset or Gpu::restore: make a new one after either.
class HazardChecker {
 public:
  explicit HazardChecker(Gpu& gpu);
  HazardChecker(const HazardChecker&) = delete;
  HazardChecker& operator=(const HazardChecker&) = delete;
  ~HazardChecker();

  /// In the order in which they were first met, with repeats folded.
  const std::vector<Finding>& findings() const;
  /// Called for each finding when it is first met. In a further pass of a picture its place is then
  /// given as in a new frame, and findings() has the true one once that pass has been copied.
  std::function<void(const Finding&)> on_finding;

 private:
  std::unique_ptr<hazards::Checker> checker_;
};

struct CheckOptions {
  std::size_t first_frame = 0;        ///< Earlier ones are played, but not reported.
  std::size_t last_frame = SIZE_MAX;  ///< A source that never ends needs it.
  GpuOptions gpu{};
};

/// The stream could not be played to its end.
struct UnfinishedCheck : Error {
  std::vector<Finding> findings;  ///< Up to the fault.

  UnfinishedCheck(const std::string& cause, std::vector<Finding> found)
      : Error(cause), findings(std::move(found)) {}
};

/// Plays a source from its start, going on past unknown opcodes. Throws UnfinishedCheck, or Error
/// if it has no `first_frame`.
std::vector<Finding> find_hazards(Source& source, const CheckOptions& options = {});

}  // namespace vaquita
