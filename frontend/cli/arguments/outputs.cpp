#include "cli/arguments/outputs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>
#include <fstream>
#include <sstream>
#include <vaquita/stream/dff.hpp>
#include <vaquita/stream/png.hpp>

#include "base/file_system.hpp"
#include "base/output_guard.hpp"
#include "base/require.hpp"
#include "stream/files/tpl.hpp"

namespace vaquita::cli {
namespace {

namespace fs = std::filesystem;

/// The start of a file that an output would replace.
struct OldFile {
  fs::path target;
  std::string head;

  explicit OldFile(const fs::path& path) : target(follow_links(path)), head(head_size, '\0') {
    // This is not an input of the run, so it does not go through read_file.
    std::ifstream file(path, std::ios::binary);
    head.resize(file.read(head.data(), head_size).gcount());
  }

  bool is_text() const { return !holds(std::string_view("\0", 1)); }
  bool holds(std::string_view text) const { return head.find(text) != std::string::npos; }

  static constexpr std::streamsize head_size = 0x1000;
};

/// Whether a header has nothing but comments and numbered macros, and so was not written by hand.
bool is_header_of_numbers(const OldFile& old) {
  std::istringstream lines(old.head);
  // The last line may have been cut off.
  for (std::string line; std::getline(lines, line) && !(lines.eof() && old.holds("\n"));) {
    std::istringstream words(line);
    std::string first;
    std::string name;
    unsigned number = 0;
    if (!(words >> first) || first == "#pragma" || first[0] == '/' || first[0] == '*') continue;
    if (first != "#define" || !(words >> name >> number)) return false;
  }
  return true;
}

struct OutputFormat {
  std::string_view what;
  std::vector<const char*> extensions;
  bool (*recognises)(const OldFile& old);
  OutputRole role = OutputRole::result;
};

/// The first is the one for a name with no extension.
std::vector<OutputFormat> formats_of(Output output) {
  using Old = const OldFile&;
  const OutputFormat dff{
      "a .dff capture", {".dff"}, [](Old old) { return is_dff(as_bytes(old.head)); }};
  // A .gxs need not start with its version.
  OutputFormat gxs{"a .gxs stream", {".gxs"}, [](Old old) {
                     return old.head.starts_with("gxs ") ||
                            (old.is_text() && has_extension(old.target, ".gxs"));
                   }};
  const OutputFormat png{"a PNG picture",
                         {".png"},
                         [](Old old) { return is_png(as_bytes(old.head)); },
                         OutputRole::asset};
  switch (output) {
    case Output::capture:
      return {dff, gxs};
    case Output::dff:
      return {dff};
    case Output::gxs:
      gxs.extensions.push_back(".txt");
      return {gxs};
    case Output::png:
    case Output::frames:
      return {png};
    case Output::frames_or_movie:
      return {png,
              {"a GIF picture", {".gif"}, [](Old old) { return old.head.starts_with("GIF8"); }},
              {"a Y4M video", {".y4m"}, [](Old old) { return old.head.starts_with("YUV4MPEG2"); }}};
    case Output::texture:
      return {{"a TPL file", {".tpl"}, [](Old old) { return is_tpl(as_bytes(old.head)); }},
              png,
              {"a BMP picture", {".bmp"}, [](Old old) { return old.head.starts_with("BM"); }}};
    case Output::header:
      return {{"a header of texture numbers", {".h", ".hpp", ".hh", ".inc"}, is_header_of_numbers}};
    case Output::depfile:
      return {{"a rule for make", {".d", ".dep", ".deps", ".mk"}, [](Old old) {
                 const bool has_recipe = old.holds("\n\t");
                 return old.is_text() && old.head.find(':') < old.head.find('\n') && !has_recipe;
               }}};
    case Output::html:
      return {{"an HTML page", {".html", ".htm"}, [](Old old) {
                 return old.holds("<!DOCTYPE html") || old.holds("<!doctype html");
               }}};
    case Output::junit:
      return {{"a JUnit report", {".xml"}, [](Old old) { return old.holds("<testsuite"); }}};
    case Output::trace:
      return {{"a trace", {".json"}, [](Old old) { return old.holds("\"traceEvents\""); }}};
  }
  return {};
}

bool has_any_extension(const fs::path& path, std::span<const char* const> extensions) {
  return std::ranges::any_of(extensions, [&](const char* one) { return has_extension(path, one); });
}

/// What follows the dot in run-1.5, or in a name from mktemp, says nothing of a format.
bool names_a_format(const fs::path& path) {
  const std::string extension = path.extension().string();
  return extension.size() <= std::string_view(".gxtest").size() &&
         std::ranges::any_of(extension, [](u8 letter) { return std::isalpha(letter) != 0; });
}

OutputFormat format_for(const fs::path& path, Output output) {
  const std::vector<OutputFormat> formats = formats_of(output);
  std::vector<const char*> usual;
  for (const OutputFormat& format : formats) {
    if (has_any_extension(path, format.extensions)) return format;
    usual.push_back(format.extensions.front());
  }
  require(!names_a_format(path) && output != Output::texture, "{}: expected a name that ends in {}",
          path.string(), fmt::format("{}", fmt::join(usual, " or ")));
  return formats.front();
}

void require_own_kind(const fs::path& path, const OutputFormat& format) {
  std::error_code absent;
  if (!fs::exists(path, absent) || fs::is_empty(path, absent)) return;
  require(format.recognises(OldFile(path)), "{}: it would replace a file that is not {}",
          path.string(), format.what);
}

/// The folder of frames that an earlier option has named, which other outputs may lie in.
fs::path& frames_folder() {
  static fs::path folder;
  return folder;
}

void check_file(const fs::path& path, Output output) {
  const bool can_be_piped =
      output == Output::dff || output == Output::gxs || output == Output::frames_or_movie;
  if (is_device(path) || (path == "-" && can_be_piped)) return;
  std::error_code absent;
  require(!fs::is_directory(path, absent) && path.has_filename(),
          "{}: cannot write: it is a folder", path.string());
  const OutputFormat format = format_for(path, output);
  claim_output(path, format.role);
  require_own_kind(path, format);

  const fs::path target = follow_links(path);
  require(target != frames_folder(), "{}: two outputs cannot be one file", path.string());
  const bool folder_is_made = output == Output::html || output == Output::junit ||
                              lies_in(frames_folder(), target.parent_path());
  require_room_for(path,
                   folder_is_made ? nearest_existing(target.parent_path()) : target.parent_path());
  // Replacing a file takes no permission of its own, but one that is read-only is meant to stay.
  if (fs::exists(path, absent)) OpenFile(path, OpenFile::Mode::write, path.string()).close();
}

bool is_frame_name(const fs::path& path) {
  const std::string name = path.filename().string();
  return name.starts_with("frame_") && name.ends_with(".png");
}

void check_folder_of_frames(const fs::path& folder, Output output) {
  // Any other name with a dot may well be meant for a folder.
  static constexpr std::array of_files{
      ".apng", ".avi",  ".avif",   ".bmp",  ".dds",  ".dff", ".dol",  ".elf",  ".exr",
      ".gif",  ".gxs",  ".gxtest", ".html", ".jpeg", ".jpg", ".json", ".mkv",  ".mov",
      ".mp4",  ".pdf",  ".ppm",    ".raw",  ".svg",  ".tga", ".tif",  ".tiff", ".tpl",
      ".txt",  ".webm", ".webp",   ".xml",  ".y4m",  ".zip"};
  std::error_code absent;
  require(fs::is_directory(folder, absent) || !has_any_extension(folder, of_files),
          "{}: expected a folder, or a name that ends in {}", folder.string(),
          output == Output::frames ? ".png" : ".png, .gif or .y4m");
  frames_folder() = follow_links(folder);
  require_room_for(folder, nearest_existing(frames_folder()));

  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    if (!is_frame_name(entry.path()) || is_device(entry.path())) continue;
    claim_output(entry.path(), OutputRole::frame);
    if (is_link(entry.path())) require_own_kind(entry.path(), formats_of(Output::png).front());
  }
}

}  // namespace

CLI::Option* add_output(CLI::App& app, const std::string& names, fs::path& path, Output output,
                        const std::string& help) {
  const bool takes_frames = output == Output::frames || output == Output::frames_or_movie;
  const auto take = [&path, output, takes_frames](const std::string& text) {
    parse_value(text, path);
    const bool is_folder = takes_frames && !is_one_picture(path) &&
                           !(output == Output::frames_or_movie && is_movie(path));
    is_folder ? check_folder_of_frames(path, output) : check_file(path, output);
  };
  return add_callback(app, names, take, help)->type_name(takes_frames ? "DIR" : "FILE");
}

bool is_movie(const fs::path& output) {
  std::error_code absent;
  const bool named_so = has_extension(output, ".gif") || has_extension(output, ".y4m");
  return output == "-" || (named_so && !fs::is_directory(output, absent));
}

bool is_one_picture(const fs::path& output) {
  std::error_code absent;
  return is_device(output) || (has_extension(output, ".png") && !fs::is_directory(output, absent));
}

void refuse_second_picture(const fs::path& output) {
  throw Error(output.string() +
              ": a PNG holds one frame; choose it with --frames N, or name a folder");
}

}  // namespace vaquita::cli
