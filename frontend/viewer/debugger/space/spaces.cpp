#include "viewer/debugger/space/spaces.hpp"

namespace vaquita::viewer {
namespace {

/// Larger numbers would overflow when they are squared for a length.
constexpr float farthest_shown = 1e18F;

std::optional<Vec3> if_showable(Vec3 point) {
  const bool fits = std::abs(point.x) + std::abs(point.y) + std::abs(point.z) < farthest_shown;
  return fits ? std::optional(point) : std::nullopt;
}

Matrix position_matrix(const Registers& registers, u32 first_row) {
  constexpr u32 row_count = 64;
  Matrix matrix;
  for (u32 row = 0; row < 3; ++row) {
    for (u32 column = 0; column < 4; ++column)
      matrix.rows[row][column] =
          registers.xf_float(xf::matrices + 4 * ((first_row + row) % row_count) + column);
  }
  return matrix;
}

}  // namespace

std::optional<Vec3> after_divide(const std::array<float, 4>& clip) {
  const auto [x, y, z, w] = clip;
  if (!(w > 0)) return {};
  return if_showable({x / w, y / w, -1 - 2 * z / w});
}

SpaceMap::SpaceMap(const Registers& registers, u32 matrix_row, Space space)
    : space_(space), projection_(registers.get<xf::ProjectionMode>().kind) {
  for (u32 term = 0; term < terms_.size(); ++term)
    terms_[term] = registers.get<xf::Projection>(term).value;
  const Matrix model_to_eye = position_matrix(registers, matrix_row);
  if (std::isnormal(model_to_eye.determinant())) eye_to_model_ = model_to_eye.inverse();

  // The usual viewport flips y and nothing else, since the screen's y runs downwards.
  mirrors_ =
      registers.get<xf::ViewportScale>(0).value * registers.get<xf::ViewportScale>(1).value > 0;
  if (space != Space::clip) mirrors_ ^= terms_[0] * terms_[2] < 0;
  if (space == Space::model) mirrors_ ^= model_to_eye.determinant() < 0;
}

std::optional<Vec3> SpaceMap::from_eye(Vec3 eye) const {
  if (space_ == Space::eye) return if_showable(eye);
  if (space_ == Space::model)
    return eye_to_model_ ? if_showable(eye_to_model_->point(eye)) : std::nullopt;
  const auto& p = terms_;
  const bool perspective = projection_ == ProjectionKind::perspective;
  const float shear = perspective ? eye.z : 1;
  return after_divide({p[0] * eye.x + p[1] * shear, p[2] * eye.y + p[3] * shear,
                       p[4] * eye.z + p[5], perspective ? -eye.z : 1});
}

std::optional<Vec3> SpaceMap::place_of(const inspect::PlacedVertex& vertex, bool is_own) const {
  if (vertex.skipped) return {};
  if (space_ == Space::clip) return after_divide(vertex.clip);
  if (space_ == Space::model && is_own) return if_showable(as_vector(vertex.model));
  return from_eye(as_vector(vertex.eye));
}

std::optional<Vec3> SpaceMap::on_plane(Vec3 divided) const {
  if (space_ == Space::clip) return after_divide({divided.x, divided.y, divided.z, 1});
  const auto& p = terms_;
  if (projection_ == ProjectionKind::orthographic) {
    return from_eye(
        {(divided.x - p[1]) / p[0], (divided.y - p[3]) / p[2], (divided.z - p[5]) / p[4]});
  }
  const float w = p[5] / (divided.z + p[4]);
  return from_eye({(divided.x + p[1]) * w / p[0], (divided.y + p[3]) * w / p[2], -w});
}

}  // namespace vaquita::viewer
