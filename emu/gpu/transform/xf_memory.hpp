// The parts of a DrawState that are copies of the transform unit's memory: matrices and lights.
#pragma once

#include <vaquita/gx/registers.hpp>

#include "base/arena.hpp"
#include "base/simd/block.hpp"

namespace vaquita::core {

/// One of the three matrix memories. A new version shares with the old every group of rows that has
/// not changed, so a program can load a matrix before each draw at little cost.
struct Matrices {
  static constexpr u32 group_rows = 4;
  using Group = std::array<Row, group_rows>;

  /// Which memory: where it starts, how many rows it has, and how many words each has.
  struct Bank {
    u32 address = 0;
    u32 rows = 0;
    u32 columns = 0;
  };
  static constexpr Bank general{xf::matrices, 64, 4};
  static constexpr Bank normal{xf::normal_matrices, 32, 3};
  static constexpr Bank post{xf::post_matrices, 64, 4};

  std::array<const Group*, 16> groups{};

  /// Row numbers wrap at the end of the memory.
  const Row& operator[](u32 row) const {
    return (*groups[row / group_rows % groups.size()])[row % group_rows];
  }
};

/// Makes each new version of one matrix memory.
struct MatrixVersions {
  Matrices latest;
  u32 stale_groups = ~0U;  ///< A bit for each.

  /// Marks as out of date the groups that hold any of `count` words from `address`, and says
  /// whether there were any.
  bool forget(Matrices::Bank bank, u32 address, u32 count) {
    const u32 first = std::max(address, bank.address);
    const u32 end = std::min(address + count, bank.address + bank.rows * bank.columns);
    if (first >= end) return false;
    const auto group_of = [&](u32 word) {
      return (word - bank.address) / (Matrices::group_rows * bank.columns);
    };
    stale_groups |= (2U << group_of(end - 1)) - (1U << group_of(first));
    return true;
  }
  /// Copies the groups that are out of date from the registers.
  void refresh(Matrices::Bank bank, const Registers& registers, Arena& arena);
};

struct Light {
  Row color;  ///< From 0 to 255.
  std::array<float, 3> angle_attenuation;
  std::array<float, 3> distance_attenuation;
  std::array<float, 3> position;
  std::array<float, 3> direction;
};

struct Lights {
  std::array<Light, 8> lights;

  explicit Lights(const Registers& registers);
};

}  // namespace vaquita::core
