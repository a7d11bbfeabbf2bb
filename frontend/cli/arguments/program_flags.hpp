// The options that say how an executable or a ROM is run. Every command that takes one has them.
#pragma once

#include "cli/arguments/options.hpp"
#include "console/program.hpp"

namespace vaquita::cli {

/// What --strict throws at the first hazard, which it has printed.
struct StrictFailure : Error {
  using Error::Error;
};

/// --set.
void declare_settings(CLI::App& app, std::vector<std::string>& settings);

/// Whether a program is for this machine to start, and not for the emulated console.
bool is_source_build(const InputFile& file);

struct ProgramFlags {
  std::optional<Console> console;
  std::filesystem::path input;
  Television television{};
  bool widescreen = false;
  std::optional<std::filesystem::path> card;
  bool console_speed = false;
  bool strict = false;
  std::vector<std::string> arguments;
  std::vector<std::string> settings;  ///< For controls, each as NAME=VALUE.

  // These are for the command to set.
  bool prints_hazards = false;
  bool owns_standard_output = false;  ///< Otherwise the program's text goes to standard error.
  bool in_window = false;
  bool recorded = false;
  bool ends_when_idle = false;

  /// Declares the flags that the command has not declared for a use of its own.
  void declare(CLI::App& app);
  /// It must come after the command's other positional arguments.
  void declare_arguments(CLI::App& app);
  /// Throws Error if any has been given that only an executable has a use for.
  void refuse_for(const std::string& name) const;

  /// `name` stands for the program in messages.
  console::ProgramOptions options(const std::string& name) const;
  std::unique_ptr<console::Program> open(const SharedBytes& bytes, const std::string& name) const;
};

}  // namespace vaquita::cli
