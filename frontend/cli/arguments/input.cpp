#include "cli/arguments/input.hpp"

#include <fmt/format.h>

#include <vaquita/api/controls.hpp>
#include <vaquita/api/model.hpp>
#include <vaquita/base/files.hpp>
#include <vaquita/roms.hpp>
#include <vaquita/stream/input.hpp>

#include "cli/arguments/test_program.hpp"
#include "cli/output/terminal.hpp"
#include "stream/files/opening.hpp"

namespace vaquita::cli {

InputFile open_argument(const std::string& name) {
  return name == "-" ? InputFile::standard_input() : InputFile(name);
}

SharedBytes read_argument(const std::string& name) { return open_argument(name).whole(); }

std::string describe_argument(const std::string& name) {
  return name == "-" ? "standard input" : name;
}

bool names_rom(const std::string& name) {
  std::error_code absent;
  return is_rom(name) && !std::filesystem::is_regular_file(name, absent);
}

std::unique_ptr<Source> open_input(const std::string& name, const ProgramFlags& program) {
  if (names_rom(name)) return open_rom(name);
  if (is_model_file(name))
    return open_model(name, [&](const std::string& note) { print_warning(name + ": " + note); });
  std::error_code absent;
  if (name != "-" && name.find_first_of("./\\") == std::string::npos &&
      !std::filesystem::exists(name, absent)) {
    throw Error(name + ": no such file, and no such ROM (see `vaquita roms`)");
  }
  return open_input(open_argument(name), program);
}

std::unique_ptr<Source> open_input(InputFile file, const ProgramFlags& program) {
  if (is_test_file(file.name)) {
    const SharedBytes text = file.whole();
    return open_test_input(TestFile(as_text(text), file.name), program);
  }
  if (console::is_executable(file)) return program.open(file.whole(), file.name);
  return open_stream(std::move(file));
}

CLI::Option* Input::declare(CLI::App& app, const std::string& console_help) {
  const auto place = [this](const std::string& text) {
    const std::size_t at = text.rfind('@');
    if (at == std::string::npos) throw Error("expected FILE@ADDRESS, not '" + text + "'");
    placements_.push_back({text.substr(0, at)});
    parse_value(text.substr(at + 1), placements_.back().address);
  };
  CLI::Option* input = add_value(app, "INPUT", name_,
                                 "A .dol, .elf, .gxtest, .dff, .gxs, .glb, .gltf or .obj file, a "
                                 "ROM's name, or - for standard input");
  app.add_flag("--raw", raw_, "INPUT holds bare command bytes");
  add_callback(app, "--memory", place, "With --raw: load a file into main memory")
      ->type_name("FILE@ADDRESS")
      ->take_all();
  console_needs_raw_ = console_help.empty();
  add_value(app, "--console", program.console,
            console_needs_raw_
                ? "For an executable, or with --raw (default: told from the code; wii)"
                : console_help);
  return input->required();
}

void Input::declare_program(CLI::App& app) {
  program.declare(app);
  program.declare_arguments(app);
}

std::unique_ptr<Source> Input::open() const {
  std::unique_ptr<Source> source = open_with_defaults();
  set_controls(*source, program.settings);
  return source;
}

std::unique_ptr<Source> Input::open_with_defaults() const {
  if (!raw_) {
    if (!placements_.empty()) throw Error("--memory needs --raw");
    std::unique_ptr<Source> source = open_input(name_, program);
    if (source->is_live()) return source;
    program.refuse_for(source->name());
    if (program.console && console_needs_raw_)
      throw Error("--console needs --raw or an executable");
    return source;
  }
  program.refuse_for(describe_argument(name_));
  std::vector<MemoryImage> images;
  images.reserve(placements_.size());
  for (const auto& [file, address] : placements_) {
    images.push_back({describe_argument(file), address, read_argument(file)});
  }
  return open_raw(read_argument(name_), describe_argument(name_),
                  program.console.value_or(Console::wii), images);
}

void declare_gpu_options(CLI::App& app, GpuOptions& gpu) {
  const auto take_threads = [&gpu](const std::string& text) {
    gpu.threads = static_cast<unsigned>(parse_natural(text, 0, GpuOptions::max_threads));
  };
  add_callback(app, "--threads", take_threads, "How many threads (default: one for each core)")
      ->type_name("N");
  add_value(app, "--simd", gpu.simd, "The SIMD target (default: the best)")->type_name("NAME");
}

void declare_frames(CLI::App& app, FrameRange& frames) {
  add_value(app, "--frames", frames, "Only these frames, counted from 0: A-B, A- or A");
}

FrameRange bounded(FrameRange frames, const Source& source, std::size_t length) {
  if (frames.last == FrameRange::open_end && !source.frame_count())
    frames.last = frames.first + std::min(length - 1, frames.last - frames.first);
  return frames;
}

std::optional<std::size_t> expected_frames(FrameRange frames, const Source& source) {
  return std::min(source.frame_count().value_or(SIZE_MAX), frames.last + 1);
}

}  // namespace vaquita::cli
