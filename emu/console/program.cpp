#include "console/program.hpp"

#include <vaquita/base/files.hpp>
#include <vaquita/stream/dff.hpp>

#include "base/file_system.hpp"
#include "base/output_guard.hpp"
#include "base/system_calls.hpp"
#include "console/machine.hpp"

namespace vaquita::console {
namespace {

/// Whether `part` starts inside `whole`, with the same bytes. A DOL pads its sections, so it may
/// run on past the end.
bool holds(const Executable::Section& whole, const Executable::Section& part) {
  const u32 start = physical_address(part.range.address) - physical_address(whole.range.address);
  if (start >= whole.bytes.size()) return false;
  const ByteSpan rest = whole.bytes.span().subspan(start);
  const std::size_t count = std::min(rest.size(), part.bytes.size());
  return std::ranges::equal(rest.first(count), part.bytes.span().first(count));
}

bool has_same_code(const Executable& dol, const Executable& elf) {
  for (const Executable::Section& section : dol.sections) {
    const auto holds_it = [&](const Executable::Section& whole) { return holds(whole, section); };
    if (section.is_code && std::ranges::none_of(elf.sections, holds_it)) return false;
  }
  return dol.entry == elf.entry;
}

}  // namespace

bool is_executable(const InputFile& file) {
  const SharedBytes head = file.head();
  if (is_dff(head)) return false;
  if (has_extension(file.name, ".dol") || has_extension(file.name, ".elf") || is_elf(head))
    return true;
  // A DOL has no magic number, so it takes the whole file to tell. It has to fit in memory.
  if (file.size() > Memory::largest_bank) return false;
  const SharedBytes bytes = file.whole();
  return looks_like_dol(bytes);
}

Program::Program(const SharedBytes& bytes, std::filesystem::path path, ProgramOptions options)
    : path_(std::move(path)),
      options_(std::move(options)),
      executable_(read_executable(bytes, name())) {
  start_.console = options_.console.value_or(executable_.console);
  find_symbols(bytes);
  find_card();
}

void Program::find_symbols(const SharedBytes& bytes) {
  if (is_elf(bytes)) {
    symbols_ = Symbols::read(bytes, name());
    return;
  }
  const std::filesystem::path beside = std::filesystem::path(path_).replace_extension(".elf");
  std::error_code absent;
  if (!std::filesystem::is_regular_file(beside, absent)) return;
  try {
    const SharedBytes elf = read_file(beside);
    // Symbols from another build would name the wrong lines, and watch the wrong instructions.
    if (!has_same_code(executable_, read_executable(elf, beside.string())))
      throw Error(beside.string() + ": it is not the build that " + path_.filename().string() +
                  " was made from");
    symbols_ = Symbols::read(elf, beside.string());
  } catch (const Error& error) {
    if (options_.warn) options_.warn(std::string(error.what()) + ", so there are no symbols");
  }
}

/// argv[0] is the program's place on the card, since its library makes that the current folder.
void Program::find_card() {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const fs::path file = real_path(absolute_path(path_).parent_path(), ignored) / path_.filename();
  const fs::path apps = file.parent_path().parent_path();
  // A card that is only inferred is often the project's own folder, where results are kept too.
  const FolderInputs inputs = options_.card ? FolderInputs::all : FolderInputs::assets;
  if (!options_.card && apps.filename() == "apps") options_.card = apps.parent_path();

  fs::path on_card = file.filename();
  if (options_.card) {
    if (!fs::is_directory(*options_.card, ignored))
      throw Error(options_.card->string() + ": an SD card must be a folder");
    note_input_folder(*options_.card, inputs);
    const fs::path inside = file.lexically_relative(real_path(*options_.card, ignored));
    if (!inside.empty() && *inside.begin() != "..") on_card = inside;
  }
  own_name_ = (start_.console == Console::wii ? "sd:/" : "carda:/") + on_card.generic_string();
}

std::unique_ptr<Feed> Program::run(const GpuOptions& options) {
  if (std::exchange(has_run_, true)) {
    options_.print = {};
    options_.warn = {};
    options_.on_finding = {};
  }
  stopped_ = false;
  exit_code_.reset();
  return std::make_unique<Machine>(*this, options);
}

}  // namespace vaquita::console
