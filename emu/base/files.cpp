#include <vaquita/base/files.hpp>

#include <fmt/format.h>

#include "base/draft_file.hpp"
#include "base/file_system.hpp"
#include "base/input_file.hpp"
#include "base/lower_case.hpp"
#include "base/output_guard.hpp"

namespace vaquita {
namespace {

namespace fs = std::filesystem;

void check_written(const fs::path& path, const std::error_code& error) {
  if (error) throw Error(fmt::format("{}: cannot write: {}", path.string(), error.message()));
}

}  // namespace

SharedBytes read_file(const fs::path& path, u64 limit) { return InputFile(path, limit).whole(); }

std::string read_text(const fs::path& path, u64 limit) {
  const SharedBytes bytes = read_file(path, limit);
  return std::string(as_text(bytes));
}

void write_file(const fs::path& path, ByteSpan bytes) {
  DraftFile file(path);
  file.write(bytes);
  file.commit();
}

void remove_file(const fs::path& path) {
  if (!identity_of(path)) return;
  note_replacement(path);
  std::error_code error;
  fs::remove(follow_links(path), error);
  check_written(path, error);
}

void require_room_for(const fs::path& file, const fs::path& folder) {
  // Only trying tells for sure, since permissions say nothing of a read-only file system.
  const DraftFile trial(folder / ".vaquita", file.string());
}

fs::path follow_links(const fs::path& path) {
  constexpr int most_links = 40;
  std::error_code error;
  fs::path target = absolute_path(path);
  // real_path cannot follow a link to a file that does not exist yet.
  for (int links = 0; links < most_links && fs::is_symlink(target, error); ++links)
    target = target.parent_path() / fs::read_symlink(target, error);
  const fs::path existing = fs::exists(target, error) ? target : nearest_existing(target);
  check_written(path, error);
  fs::path real = real_path(existing, error);
  check_written(path, error);

  auto part = std::mismatch(existing.begin(), existing.end(), target.begin(), target.end()).second;
  if (part != target.end() && !fs::is_directory(real, error))
    check_written(path, std::make_error_code(std::errc::not_a_directory));
  for (; part != target.end(); ++part) {
    // No path leads back out of a folder that does not exist.
    if (*part == "..")
      check_written(path, std::make_error_code(std::errc::no_such_file_or_directory));
    if (*part != ".") real /= *part;
  }
  return real;
}

std::string describe_link_target(const fs::path& link) {
  std::error_code error;  // MinGW's library cannot read links.
  const fs::path target = fs::read_symlink(link, error);
  return error ? "another place" : target.string();
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

fs::path nearest_existing(fs::path path) {
  std::error_code absent;
  while (!fs::exists(path, absent) && path.has_relative_path()) path = path.parent_path();
  return path;
}

fs::path portable_path(const fs::path& path) {
  // MinGW's generic_string would drop a slash from \\server\share.
  fs::path::string_type text = path.native();
  std::ranges::replace(text, fs::path::preferred_separator, '/');
  return text;
}

bool has_extension(const fs::path& path, const char* extension) {
  return lower_case(path.extension().string()) == extension;
}

void make_folder(const fs::path& path) {
  std::error_code error;
  if (!path.empty()) fs::create_directories(absolute_path(path), error);
  if (error) {
    throw Error(fmt::format("{}: cannot make the folder: {}", path.string(), error.message()));
  }
}

}  // namespace vaquita
