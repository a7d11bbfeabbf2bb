// Finds what works in an emulator but may not on a console. The rules are in docs/hazards.md.
#pragma once

#include <functional>
#include <string>
#include <vaquita/gpu/gpu.hpp>
#include <vaquita/stream/source.hpp>

namespace vaquita {

namespace hazards {
class Watcher;
}

enum class Severity : u8 {
  note,     ///< What a console does is unknown, or harmless.
  warning,  ///< A console may draw something else.
  error,    ///< A console hangs, or draws garbage.
};

/// Where a command lies. One in a display list has the offsets of the call.
struct Place {
  std::size_t frame = 0;
  u64 offset = 0;         ///< In that frame's command bytes.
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
  std::vector<u64> draws{};          ///< The first 65,536 draws that met it, in rising order.
};

/// Lines for a terminal, the last with no line break. `where` replaces "frame F, offset O".
std::string describe(const Finding& finding,
                     const std::function<std::string(const Place&)>& where = {});

/// Watches a Gpu from construction to destruction. It does not follow Gpu::reset or Gpu::restore:
/// make a new one after either.
class HazardChecker final : public Observer {
 public:
  explicit HazardChecker(Gpu& gpu);
  HazardChecker(const HazardChecker&) = delete;
  HazardChecker& operator=(const HazardChecker&) = delete;
  ~HazardChecker() override;

  /// In the order in which they were first met, with repeats folded.
  const std::vector<Finding>& findings() const;
  /// Called for each finding when it is first met.
  std::function<void(const Finding&)> on_finding;

  /// Says that the next byte opens this frame. Until it is called, display copies end frames.
  void begin_frame(std::size_t frame);
  /// The place of the byte that the Gpu takes next.
  Place here() const;
  /// Adds a finding of the caller's own. Those with the same rule and `key` are folded.
  void add(Finding finding, u64 key = 0);

  void on_command(const CommandEvent& event) override;
  void on_copy(const CopyPlan& copy) override;
  void on_diagnostic(const Diagnostic& diagnostic) override;
  /// Judges the StreamError of Gpu::end_stream, by the bytes that the unfinished command does have.
  void on_truncation(const Diagnostic& diagnostic, ByteSpan bytes);

 private:
  Gpu& gpu_;
  std::unique_ptr<hazards::Watcher> watcher_;
};

struct CheckOptions {
  std::size_t first_frame = 0;        ///< Earlier ones are played, but not judged.
  std::size_t last_frame = SIZE_MAX;  ///< A source that never ends needs it.
  GpuOptions gpu{};
};

/// The stream could not be played to its end.
struct UnfinishedCheck : Error {
  std::vector<Finding> findings;  ///< Up to the fault.

  UnfinishedCheck(const std::string& cause, std::vector<Finding> found)
      : Error(cause), findings(std::move(found)) {}
};

/// Plays a source from its start, going on past unknown opcodes. Throws UnfinishedCheck.
std::vector<Finding> find_hazards(Source& source, const CheckOptions& options = {});

}  // namespace vaquita
