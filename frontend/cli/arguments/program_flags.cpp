#include "cli/arguments/program_flags.hpp"

#include <chrono>
#include <vaquita/base/files.hpp>

#include "cli/output/terminal.hpp"

namespace vaquita::cli {
namespace {

/// A program must not be able to steer the terminal, so only its line breaks and tabs stay as they
/// are.
void print_programs_text(std::string_view text, std::FILE* stream) {
  std::string shown;
  for (const char letter : text) {
    if (letter != '\r')
      shown += letter == '\n' || letter == '\t' ? std::string(1, letter) : printable({&letter, 1});
  }
  std::fputs(shown.c_str(), stream);
}

}  // namespace

bool is_source_build(const InputFile& file) {
  const SharedBytes bytes = file.head();
  constexpr std::size_t elf_byte_order = 5;
  constexpr u8 little_endian = 1;
  const bool is_desktop_elf = console::is_elf(bytes) && bytes.size() > elf_byte_order &&
                              bytes[elf_byte_order] == little_endian;
  return is_desktop_elf || !console::is_executable(file);
}

void declare_settings(CLI::App& app, std::vector<std::string>& settings) {
  const auto take = [&settings](const std::string& text) { settings.push_back(text); };
  add_callback(app, "--set", take, "Set a control of a ROM (see `vaquita roms NAME`); repeat it")
      ->type_name("NAME=VALUE")
      ->take_all();
}

void ProgramFlags::declare(CLI::App& app) {
  declare_settings(app, settings);
  const auto is_free = [&](const std::string& name) {
    return app.get_option_no_throw(name) == nullptr;
  };
  const std::string group = "For an executable";
  if (is_free("--input"))
    add_value(app, "--input", input, "Take the controller's input from a script")
        ->type_name("FILE")
        ->group(group);
  if (is_free("--video"))
    add_value(app, "--video", television, "The television (default: ntsc)")->group(group);
  if (is_free("--widescreen"))
    app.add_flag("--widescreen", widescreen, "Report a 16:9 television")->group(group);
  if (is_free("--strict"))
    app.add_flag("--strict", strict, "End with exit code 1 at the first hazard")->group(group);
  if (is_free("--console"))
    add_value(app, "--console", console, "The console (default: told from the code)")->group(group);
  if (is_free("--console-speed"))
    app.add_flag("--console-speed", console_speed, "Let the GPU take as long as a console's")
        ->group(group);
  add_value(app, "--sd", card, "The SD card (default: CARD, for CARD/apps/NAME/boot.dol)")
      ->type_name("DIR")
      ->group(group);
}

void ProgramFlags::declare_arguments(CLI::App& app) {
  add_value(app, "ARGUMENTS", arguments, "For an executable itself; put -- before them");
}

void ProgramFlags::refuse_for(const std::string& name) const {
  if (!arguments.empty())
    throw Error("unexpected argument '" + arguments.front() + "': " + name +
                " is not an executable");
  if (!input.empty() || card || strict || television != Television::ntsc)
    throw Error("--input, --video, --sd and --strict are for an executable, which " + name +
                " is not");
}

console::ProgramOptions ProgramFlags::options(const std::string& name) const {
  console::ProgramOptions options{.console = console,
                                  .television = television,
                                  .widescreen = widescreen,
                                  .arguments = arguments,
                                  .card = card,
                                  .console_speed = console_speed,
                                  .recorded = recorded,
                                  .ends_when_idle = ends_when_idle};
  if (!input.empty()) options.script = InputScript(read_text(input), input.string());
  if (in_window && input.empty())
    options.date = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());

  options.print = [stream = owns_standard_output ? stdout : stderr](std::string_view text) {
    print_programs_text(text, stream);
  };
  options.warn = print_warning;
  if (strict || prints_hazards) {
    options.on_finding = [name, is_strict = strict](const Finding& finding) {
      if (finding.severity == Severity::note) return;
      std::fflush(stdout);
      fmt::print(stderr, "{}\n", printable(describe_in_one_line(finding, name)));
      if (is_strict) throw StrictFailure(name + ": --strict has ended the run at that hazard");
    };
  }
  return options;
}

std::unique_ptr<console::Program> ProgramFlags::open(const SharedBytes& bytes,
                                                     const std::string& name) const {
  return std::make_unique<console::Program>(bytes, name, options(name));
}

}  // namespace vaquita::cli
