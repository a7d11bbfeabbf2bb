#include "api/meshes/obj_file.hpp"

#include <algorithm>
#include <cmath>

#include "base/parse.hpp"
#include "base/require.hpp"
#include "base/text_lines.hpp"

namespace vaquita::api {
namespace {

constexpr std::string_view blanks = " \t\f\v";

/// Removes the next word from `text` and returns it. It is empty at the end.
std::string_view take_word(std::string_view& text) {
  // string_view's own searches would call memchr for every character.
  const auto is_blank = [](char c) { return c <= ' ' && std::ranges::count(blanks, c) != 0; };
  text.remove_prefix(std::ranges::find_if_not(text, is_blank) - text.begin());
  const std::string_view word(text.begin(), std::ranges::find_if(text, is_blank));
  text.remove_prefix(word.size());
  return word;
}

float parse_coordinate(std::string_view word) {
  require(word.find(',') == word.npos, "'{:.40}' has a comma, where OBJ needs a decimal point",
          word);
  double value = 0;
  parse_value(std::string(word.substr(word.starts_with('+') ? 1 : 0)), value);
  require(std::abs(value) <= std::numeric_limits<float>::max(), "'{:.40}' is too large", word);
  return static_cast<float>(value);
}

/// An index counts from 1, or back from the last element so far if it is negative.
u32 parse_index(std::string_view word, std::size_t count_so_far, std::string_view what) {
  if (!word.starts_with('-'))
    return static_cast<u32>(parse_natural(word, 1, ObjFile::Corner::absent) - 1);
  const u64 back = parse_natural(word.substr(1), 1);
  require(back <= count_so_far, "the face counts back past the first {}", what);
  return static_cast<u32>(count_so_far - back);
}

class ObjReader {
 public:
  explicit ObjReader(ObjContent content) : content_(content) {}

  void read_line(std::string_view line, int number) {
    // 3ds Max names its materials "Material #1", so there a '#' starts no comment.
    if (std::string_view words = line; take_word(words) != "usemtl")
      line = line.substr(0, line.find('#'));
    line = line.substr(0, line.find_last_not_of(blanks) + 1);
    if (statement_.empty()) statement_line_ = number;
    statement_ += line;
    if (line.ends_with('\\')) {
      statement_.back() = ' ';
      return;
    }
    read_statement(statement_);
    statement_.clear();
  }

  ObjFile finish(std::string_view name) {
    require(statement_.empty(), "{}:{}: the file ends in a continued line", name, statement_line_);
    // A face may come before its vertices, so only now can its indices be judged.
    const auto check_face = [&](const ObjFile::Face& face) {
      const auto check = [&](u32 index, std::size_t count, std::string_view what) {
        require(index == ObjFile::Corner::absent || index < count,
                "{}:{}: the face names {} {}, and the file has {}", name, face.line, what,
                u64{index} + 1, count);
      };
      for (const ObjFile::Corner& corner : file_.corners_of(face)) {
        check(corner.position, file_.positions.size(), "vertex");
        check(corner.uv, file_.uvs.size(), "texture coordinate");
        check(corner.normal, file_.normals.size(), "normal");
      }
    };
    for (const auto* faces : {&file_.faces, &file_.lines, &file_.points})
      std::ranges::for_each(*faces, check_face);
    file_.has_colors = std::ranges::count(file_.colors, Vec3{1, 1, 1}) != std::ssize(file_.colors);
    return std::move(file_);
  }

 private:
  void read_statement(std::string_view words) {
    const std::string_view keyword = take_word(words);
    if (keyword == "v") {
      const std::span numbers = read_numbers(words, 3);
      file_.positions.push_back({numbers[0], numbers[1], numbers[2]});
      file_.colors.push_back(numbers.size() >= 6 ? Vec3{numbers[3], numbers[4], numbers[5]}
                                                 : Vec3{1, 1, 1});
    } else if (keyword == "vt") {
      const std::span numbers = read_numbers(words, 1);
      file_.uvs.push_back({numbers[0], numbers.size() > 1 ? numbers[1] : 0});
    } else if (keyword == "vn") {
      // Exporters write "nan" for the normal of a face with no area.
      const std::span numbers = read_numbers(words.find("nan") == words.npos ? words : "0 0 0", 3);
      file_.normals.push_back({numbers[0], numbers[1], numbers[2]});
    } else if (keyword == "f") {
      file_.faces.push_back(read_face(words));
    } else if (keyword == "s") {
      read_smoothing_group(take_word(words));
    } else if (content_ == ObjContent::everything) {
      read_other_statement(keyword, words);
    }
  }

  void read_other_statement(std::string_view keyword, std::string_view words) {
    words.remove_prefix(std::min(words.find_first_not_of(blanks), words.size()));
    if (keyword == "l") file_.lines.push_back(read_face(words));
    if (keyword == "p") file_.points.push_back(read_face(words));
    if (keyword == "usemtl") file_.materials.emplace_back(words);
    if (keyword == "mtllib") file_.libraries.emplace_back(words);
    if (keyword == "curv" || keyword == "surf") file_.has_curves = true;
  }

  std::span<const float> read_numbers(std::string_view words, std::size_t fewest) {
    numbers_.clear();
    for (std::string_view word; !(word = take_word(words)).empty();)
      numbers_.push_back(parse_coordinate(word));
    require(numbers_.size() >= fewest, "there are {} numbers, and there must be {}",
            numbers_.size(), fewest);
    return numbers_;
  }

  ObjFile::Face read_face(std::string_view words) {
    const std::size_t first = file_.corners.size();
    for (std::string_view word; !(word = take_word(words)).empty();)
      file_.corners.push_back(parse_corner(word));
    return {first, file_.corners.size() - first, smoothing_group_, statement_line_,
            static_cast<u32>(file_.materials.size() - 1)};
  }

  /// "position", "position/uv", "position//normal" or "position/uv/normal".
  ObjFile::Corner parse_corner(std::string_view word) const {
    const auto take_part = [&] {
      const std::string_view part = word.substr(0, word.find('/'));
      word.remove_prefix(std::min(part.size() + 1, word.size()));
      return part;
    };
    ObjFile::Corner corner{parse_index(take_part(), file_.positions.size(), "vertex")};
    if (const std::string_view uv = take_part(); !uv.empty())
      corner.uv = parse_index(uv, file_.uvs.size(), "texture coordinate");
    if (!word.empty()) corner.normal = parse_index(word, file_.normals.size(), "normal");
    return corner;
  }

  void read_smoothing_group(std::string_view word) {
    if (word == "off" || word == "null" || word.empty()) {
      smoothing_group_ = ObjFile::Face::flat;
    } else {
      parse_value(std::string(word == "on" ? "1" : word), smoothing_group_);
    }
  }

  ObjContent content_;
  ObjFile file_;
  std::string statement_;  ///< With its continued lines so far.
  int statement_line_ = 0;
  std::vector<float> numbers_;
  u32 smoothing_group_ = 1;  ///< Scans and old models, which name no group, are meant to be smooth.
};

}  // namespace

ObjFile parse_obj(std::string_view text, std::string_view name, ObjContent content) {
  ObjReader reader(content);
  for_each_line(text, name,
                [&](std::string_view line, int number) { reader.read_line(line, number); });
  return reader.finish(name);
}

}  // namespace vaquita::api
