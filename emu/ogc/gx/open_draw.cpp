#include "ogc/gx/open_draw.hpp"

#include <fmt/format.h>

namespace vaquita::ogc {
namespace {

constexpr u32 most_vertices = command::Draw::max_count;

Role role_of(Attribute attribute) {
  if (attribute == Attribute::position) return Role::position;
  if (attribute == Attribute::normal) return Role::normal;
  return is_color(attribute) ? Role::color : Role::tex_coord;
}

std::string spell(const VertexPart& part) {
  constexpr std::array roles{"a matrix index", "a position",           "a normal",
                             "a colour",       "a texture coordinate", "raw data"};
  constexpr std::array types{"u8", "s8", "u16", "s16", "f32"};
  const char* role = roles[static_cast<u32>(part.role)];
  if (part.index) return fmt::format("{} as an index of {} bits", role, 8 * part.size());
  return fmt::format("{} of {} {}", role, part.count, types[static_cast<u32>(part.type)]);
}

/// How many vertices of one piece of a long draw open the next piece too.
u32 shared_vertices(Primitive primitive) {
  if (primitive == Primitive::triangle_strip) return 2;
  return primitive == Primitive::triangle_fan || primitive == Primitive::line_strip ? 1 : 0;
}

}  // namespace

void OpenDraw::open(const Header& header, const VertexLayout& layout) {
  open_ = true;
  header_ = header;
  layout_ = layout;
  parts_.clear();
  data_.clear();
  list_expected_parts();
}

void OpenDraw::list_expected_parts() {
  expected_.assign(std::popcount(layout_.matrix_indices),
                   {{Role::matrix, ComponentType::uint8, 1, true}});
  for (u32 number = 0; number < attribute_count; ++number) {
    const AttributeLayout& attribute = layout_.attributes[number];
    if (!attribute.present()) continue;
    const Role role = role_of(static_cast<Attribute>(number));
    ExpectedPart expected{{role, attribute.type, attribute.components}, &attribute};
    u32 repeats = 1;
    if (attribute.indexed()) {
      expected.type = attribute.index_size() == 2 ? ComponentType::uint16 : ComponentType::uint8;
      expected.count = 1;
      expected.index = true;
      repeats = attribute.indices;
    } else if (role == Role::color) {
      expected.count = attribute.data_size;
    } else if (role == Role::normal) {
      expected.count = 3;
      repeats = attribute.components / 3;
    }
    expected_.insert(expected_.end(), repeats, expected);
  }
}

std::size_t OpenDraw::first_mismatch() const {
  if (expected_.empty()) return 0;
  auto expected = expected_.begin();
  for (std::size_t number = 0; number < parts_.size(); ++number) {
    if (!parts_[number].fits(*expected)) return number;
    if (++expected == expected_.end()) expected = expected_.begin();
  }
  return parts_.size();
}

/// Programs also write with whichever call has the right types: a texture coordinate by
/// GX_Position2f32, say. That is no fault, unless it is just the right calls in the wrong order.
bool OpenDraw::fits_by_type() const {
  if (data_.size() != header_.count * layout_.size) return false;
  std::array<s64, 6> surplus{};
  s64 float_surplus = 0;
  const auto tally = [&](const VertexPart& part, s64 times) {
    surplus[static_cast<u32>(part.role)] += times;
    float_surplus += part.type == ComponentType::float32 ? times * part.count : 0;
  };
  for (const VertexPart& part : parts_) tally(part, 1);
  for (const ExpectedPart& expected : expected_) tally(expected, -static_cast<s64>(header_.count));
  return float_surplus == 0 && surplus != std::array<s64, 6>{};
}

void OpenDraw::close(Encoder& out, hazards::Log& log, bool ended) {
  open_ = false;
  const ByteSpan bytes = data_.bytes();
  const std::size_t mismatch = first_mismatch();
  if (mismatch == parts_.size()) return write_draws(bytes, layout_.size, out, log);

  if (!header_.format_is_final && header_.count > 0 && bytes.size() % header_.count == 0) {
    return write_draws(bytes, static_cast<u32>(bytes.size() / header_.count), out, log);
  }
  const bool raw = std::ranges::count(parts_, Role::raw, &VertexPart::role) > 0;
  if (raw && !ended && is_full()) {
    write_draws(bytes.first(header_.count * layout_.size), layout_.size, out, log);
    return out.append(bytes.subspan(header_.count * layout_.size));
  }
  if (raw || fits_by_type()) return write_draws(bytes, layout_.size, out, log);
  report_mismatch(mismatch, log);
  write_draws(rebuild(), layout_.size, out, log);
}

void OpenDraw::report_mismatch(std::size_t mismatch, hazards::Log& log) const {
  log.report_call(
      header_.site, hazards::rules::vertex_format,
      fmt::format("vertex {} after GX_Begin has {} where format {} wants {}",
                  expected_.empty() ? 0 : mismatch / expected_.size(), spell(parts_[mismatch]),
                  header_.vat,
                  expected_.empty() ? "nothing" : spell(expected_[mismatch % expected_.size()])));
}

/// Builds vertices in the right format, by putting each part in the next free place for its role. A
/// surplus part is dropped, and a missing one stays as in the vertex before.
std::vector<u8> OpenDraw::rebuild() const {
  std::vector<u8> vertex;
  for (const ExpectedPart& expected : expected_)
    vertex.insert(vertex.end(), expected.size(),
                  expected.role == Role::color && !expected.index ? 0xFF : 0);
  const Role opening = parts_.front().role;
  std::vector<u8> vertices;
  std::vector<bool> filled(expected_.size());
  bool has_position = false;
  const u8* bytes = data_.bytes().data();
  for (const VertexPart& part : parts_) {
    if (has_position && (part.role == opening || part.role == Role::position)) {
      vertices.insert(vertices.end(), vertex.begin(), vertex.end());
      filled.assign(expected_.size(), false);
      has_position = false;
    }
    has_position |= part.role == Role::position;
    for (std::size_t number = 0, offset = 0; number < expected_.size(); ++number) {
      const ExpectedPart& expected = expected_[number];
      if (expected.role == part.role && !filled[number]) {
        Encoder converted;
        if (convert_part(part, bytes, expected, expected.attribute, converted))
          std::ranges::copy(converted.bytes(), &vertex[offset]);
        filled[number] = true;
        break;
      }
      offset += expected.size();
    }
    bytes += part.size();
  }
  if (has_position) vertices.insert(vertices.end(), vertex.begin(), vertex.end());
  return vertices;
}

void OpenDraw::write_draws(ByteSpan vertices, u32 vertex_size, Encoder& out,
                           hazards::Log& log) const {
  const std::size_t count = vertex_size == 0 ? 0 : vertices.size() / vertex_size;
  if (header_.count > most_vertices) {
    log.report_call(header_.site, hazards::rules::vertex_count_overflow,
                    fmt::format("GX_Begin is given {} vertices, but its count holds 65535 at most",
                                header_.count));
  } else if (count != header_.count || vertices.size() != count * vertex_size) {
    log.report_call(
        header_.site, hazards::rules::vertex_count,
        fmt::format("GX_Begin announces {} vertices, but {}{} are written", header_.count, count,
                    vertices.size() == count * vertex_size ? "" : " and a part"));
  }
  constexpr std::size_t piece = command::Draw::split_count;
  for (std::size_t first = 0;; first += piece - shared_vertices(header_.primitive)) {
    const std::size_t size =
        count - first <= (first == 0 ? most_vertices : piece) ? count - first : piece;
    const bool repeat_hub = header_.primitive == Primitive::triangle_fan && first > 0;
    out.begin_draw(header_.primitive, header_.vat, static_cast<u16>(size + (repeat_hub ? 1 : 0)));
    if (repeat_hub) out.append(vertices.first(vertex_size));
    out.append(vertices.subspan(first * vertex_size, size * vertex_size));
    if (first + size == count) return;
  }
}

}  // namespace vaquita::ogc
