#include <fmt/format.h>

#include <vaquita/roms.hpp>

#include "cli/arguments/subcommand.hpp"

namespace vaquita::cli {
namespace {

class Roms final : public Subcommand {
  void declare(CLI::App& /*app*/) override {}

  ExitCode run() override {
    for (const RomInfo& rom : list_roms()) fmt::print("{:<15}{}\n", rom.name, rom.summary);
    return ExitCode::success;
  }
};

const Registration<Roms> roms_command("roms", "List the example programs");

}  // namespace
}  // namespace vaquita::cli
