// A homebrew executable, as a live source.
#pragma once

#include <filesystem>
#include <vaquita/analysis/hazards.hpp>

#include "base/input_file.hpp"
#include "console/cpu/cpu.hpp"
#include "console/loading/executable.hpp"
#include "console/loading/symbols.hpp"

namespace vaquita::console {

struct ProgramOptions {
  std::optional<Console> console{};  ///< Otherwise it is told from the code.
  Television television{};
  bool widescreen = false;
  u64 date = fixed_date;
  InputScript script{};
  std::vector<std::string> arguments{};  ///< Without argv[0].
  /// The SD card. Otherwise an executable in CARD/apps/NAME/ has CARD, and any other has none.
  std::optional<std::filesystem::path> card{};

  bool console_speed = false;  ///< The GPU takes the time that the timing model says.
  CpuOptions cpu{};
  bool recorded = false;        ///< What a capture cannot hold is refused.
  bool ends_when_idle = false;  ///< A minute with nothing new to see is an error.

  /// These three are called only in the first run, since the later ones repeat it.
  std::function<void(std::string_view text)> print{};
  std::function<void(const std::string& message)> warn{};
  /// If it is set, the run is checked for hazards. It may throw Error to end the run.
  std::function<void(const Finding&)> on_finding{};
};

/// Whether a file is meant for the console's CPU, by its name or else by its contents.
bool is_executable(const InputFile& file);

class Program final : public LiveSource {
 public:
  /// `path` names the file in messages, and leads to its card and to the .elf beside a .dol. Throws
  /// Error if it is damaged or foreign.
  Program(const SharedBytes& bytes, std::filesystem::path path, ProgramOptions options = {});

  std::string name() const override { return path_.string(); }
  const StartState& start() const override { return start_; }
  /// Each call switches on a console of its own.
  std::unique_ptr<Feed> run(const GpuOptions& options) override;
  void set_controllers(const Controllers& controllers) override { controllers_ = controllers; }
  bool keeps_console_time() const override { return options_.console_speed; }

  /// Makes the run end at its next stop, though the program would go on.
  void stop() { stopped_ = true; }
  /// What the program passed to exit(), if it has ended so and has the symbols to show it.
  std::optional<int> exit_code() const { return exit_code_; }

 private:
  friend class Machine;

  void find_symbols(const SharedBytes& bytes);
  void find_card();

  std::filesystem::path path_;
  ProgramOptions options_;
  Executable executable_;
  Symbols symbols_;
  StartState start_;
  std::string own_name_;  ///< argv[0]

  Controllers controllers_;
  bool has_run_ = false;
  bool stopped_ = false;
  std::optional<int> exit_code_;
};

}  // namespace vaquita::console
