// Matrices as values, so that a result can overwrite an operand.
#pragma once

#include <ogc/gu.h>

#include <algorithm>
#include <array>

namespace vaquita::ogc {

/// An affine matrix has 0 0 0 1 for its last row.
using Rows = std::array<std::array<f32, 4>, 4>;

inline constexpr Rows identity_rows{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

/// Reads `count` rows, which is 3 for an Mtx and 4 for an Mtx44.
inline Rows load_rows(const f32 (*matrix)[4], int count) {
  Rows rows = identity_rows;
  for (int row = 0; row < count; ++row) std::copy_n(matrix[row], 4, rows[row].begin());
  return rows;
}

inline void store_rows(const Rows& rows, f32 (*matrix)[4], int count) {
  for (int row = 0; row < count; ++row) std::ranges::copy(rows[row], matrix[row]);
}

}  // namespace vaquita::ogc
