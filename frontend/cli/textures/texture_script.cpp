#include "cli/textures/texture_script.hpp"

#include <cctype>
#include <iomanip>
#include <sstream>
#include <vaquita/base/files.hpp>
#include <vaquita/gx/texture_encoder.hpp>

#include "base/lower_case.hpp"
#include "base/parse.hpp"
#include "base/require.hpp"
#include "base/text_lines.hpp"
#include "cli/output/terminal.hpp"

namespace vaquita::cli {
namespace {

constexpr u8 highest_lod = 10;

template <class Enum>
Enum parse_code(const std::string& text) {
  const auto value = static_cast<Enum>(parse_natural(text, 0, 15));
  if (name_of(value).empty()) throw Error("there is no number " + text);
  return value;
}

/// Returns false for a key that gxtexconv does not read.
bool set_attribute(ScriptTag& tag, const std::string& key, std::string value) {
  const auto lod = [&] { return static_cast<u8>(parse_natural(value, 0, highest_lod)); };
  const auto side = [&] { return static_cast<int>(parse_natural(value, 1, max_texture_size)); };
  if (key == "filepath") {
    std::ranges::replace(value, '\\', '/');
    parse_value(value, tag.picture);
  } else if (key == "id") {
    tag.id = value;
  } else if (key == "colfmt") {
    tag.format = parse_code<TextureFormat>(value);
  } else if (key == "palfmt") {
    tag.palette_format = parse_code<PaletteFormat>(value);
  } else if (key == "mipmap") {
    tag.mipmaps = lower_case(value) == "yes";
    return tag.mipmaps || lower_case(value) == "no";
  } else if (key == "minlod") {
    tag.min_lod = lod();
  } else if (key == "maxlod") {
    tag.max_lod = lod();
  } else if (key == "remaplod") {
    tag.remap_lod = lod();
  } else if (key == "xsize") {
    tag.width = side();
  } else if (key == "ysize") {
    tag.height = side();
  } else {
    return false;
  }
  return true;
}

/// Takes what stands between "<" and "/>".
ScriptTag parse_tag(std::string_view attributes, const std::string& place) {
  ScriptTag tag;
  tag.place = place;
  std::istringstream in{std::string(attributes)};
  while (!(in >> std::ws).eof()) {
    std::string key;
    while (in.peek() != EOF && in.peek() != '=' && std::isspace(in.peek()) == 0)
      key += static_cast<char>(in.get());
    std::string value;
    if ((in >> std::ws).peek() == '=') in.ignore() >> std::quoted(value, '"', '\0');
    try {
      if (!set_attribute(tag, lower_case(key), value))
        print_warning(
            fmt::format("{}: {}={} is ignored, as gxtexconv ignores it", place, key, value));
    } catch (const Error& error) {
      throw Error(key + ": " + error.what());
    }
  }
  require(!tag.picture.empty(), "the tag has no filepath");
  if (tag.width.has_value() != tag.height.has_value())
    print_warning(place + ": xsize and ysize are ignored unless both are given");
  if (!tag.mipmaps && tag.min_lod + tag.max_lod + tag.remap_lod > 0) {
    print_warning(place + ": minlod, maxlod and remaplod are ignored without mipmap=yes");
    tag.min_lod = tag.max_lod = tag.remap_lod = 0;
  }
  return tag;
}

/// A tag may run over several lines. Outside tags, the rest of a line is a comment, whatever it
/// starts with.
class ScriptReader {
 public:
  explicit ScriptReader(const std::filesystem::path& path) : path_(path) {}

  void read_line(std::string_view line, int number) {
    while (!line.empty()) {
      if (open_tag_.empty()) {
        line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
        if (!line.starts_with('<')) return;
        place_ = fmt::format("{}:{}", path_.string(), number);
        ending_ = line.starts_with("<!--") ? comment_ending : ">";
      }
      const std::size_t end = line.find(ending_);
      open_tag_.append(line.substr(0, end));
      if (end == line.npos) break;
      close_tag();
      line.remove_prefix(end + ending_.size());
    }
    if (!open_tag_.empty()) open_tag_ += ' ';
  }

  std::vector<ScriptTag> finish() {
    require(open_tag_.empty(), "{}: the tag is never closed", place_);
    require(!tags_.empty(), "{}: the script names no picture", path_.string());
    return std::move(tags_);
  }

 private:
  static constexpr std::string_view comment_ending = "-->";

  void close_tag() {
    std::string attributes = std::exchange(open_tag_, {}).substr(1);
    if (ending_ == comment_ending) return;
    if (attributes.empty() || attributes.find('/') != attributes.size() - 1) {
      print_warning(place_ +
                    ": gxtexconv would skip this tag; it needs \"/>\" at the end, and no "
                    "other \"/\"");
    }
    if (attributes.ends_with('/')) attributes.pop_back();
    ScriptTag& tag = tags_.emplace_back(parse_tag(attributes, place_));
    tag.picture = path_.parent_path() / tag.picture;
  }

  const std::filesystem::path& path_;
  std::vector<ScriptTag> tags_;
  std::string open_tag_;  ///< From its "<" on.
  std::string place_;
  std::string_view ending_;
};

}  // namespace

std::vector<ScriptTag> read_texture_script(const std::filesystem::path& path) {
  const SharedBytes bytes = read_file(path);
  ScriptReader reader(path);
  for_each_line(as_text(bytes), path.string(),
                [&](std::string_view line, int number) { reader.read_line(line, number); });
  return reader.finish();
}

}  // namespace vaquita::cli
