#include "support/gpu_test.hpp"

namespace vaquita::test {
namespace {

/// A jittered grid of triangles in perspective, `reach` times as wide as the view. Each vertex lies
/// at its own distance, which moves it nowhere on the screen.
std::vector<Vertex> random_mesh(Random& random, int cells, float reach) {
  const float cell = 2 * reach / static_cast<float>(cells);
  Grid<Vertex> grid(cells + 1, cells + 1);
  for (int row = 0; row <= cells; ++row) {
    for (int column = 0; column <= cells; ++column) {
      const float distance = random.real(1.5F, 9);
      const auto place = [&](int line) {
        const float jitter = line % cells == 0 ? 0 : random.real(-0.2F, 0.2F);
        return ((static_cast<float>(line) + jitter) * cell - reach) * distance;
      };
      grid.at(column, row) = {place(column), place(row), -distance};
    }
  }

  std::vector<Vertex> triangles;
  for (int row = 0; row < cells; ++row) {
    for (int column = 0; column < cells; ++column) {
      std::array corners{grid.at(column, row), grid.at(column + 1, row),
                         grid.at(column + 1, row + 1), grid.at(column, row + 1)};
      std::rotate(corners.begin(), corners.begin() + random.below(4), corners.end());
      if (random.one_in(2)) std::ranges::reverse(corners);
      for (const int corner : {0, 1, 2, 0, 2, 3}) triangles.push_back(corners[corner]);
    }
  }
  return triangles;
}

TEST_CASE("Random meshes have no cracks and no double hits") {
  constexpr Rect view{0, 0, 200, 150};
  const bool antialiased = GENERATE(false, true);
  Rig rig({.threads = 2});
  if (antialiased) rig.antialias();
  rig.viewport(0, 0, view.right, view.bottom);
  rig.scissor(view);
  rig.projection(ProjectionKind::perspective, {1, 0, 1, 0, -1.0F / 9, -10.0F / 9});
  rig.set(bp::ZMode{});
  // Each hit inverts, so a sample ends up white only if it is hit an odd number of times.
  rig.set(bp::BlendMode{.logic = true, .color_write = true, .logic_op = LogicOp::invert});

  Random random(1);
  for (int round = 0; round < 40; ++round) {
    // Few cells and a long reach bring in the guard band and the clipper.
    const int cells = random.pick({2, 3, 5, 12, 48});
    const float reach = cells > 12 ? 1.1F : random.pick({1.1F, 1.9F, 4.0F, 30.0F});
    rig.start_copy(view, {.clear = true});
    rig.draw(Primitive::triangles, random_mesh(random, cells, reach));
    CAPTURE(antialiased, round, cells, reach);
    REQUIRE(difference(rig.gpu().color_buffer(view), Image(view.right, view.bottom, white)) == "");
  }
}

}  // namespace
}  // namespace vaquita::test
