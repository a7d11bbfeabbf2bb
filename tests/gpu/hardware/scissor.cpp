#include "console.hpp"

namespace vaquita::test {
namespace {

constexpr Rgba8 scissor_blue{0, 0, 128};

/// One axis of the scissor, before its values are cut to the width of their fields.
struct ScissorAxis {
  int first = 0;
  int last = 0;
  int offset = 0;

  ScissorAxis plus(int bias) const { return {first + bias, last + bias, offset + bias}; }

  /// The EFB positions that a primitive covering the whole viewport reaches.
  std::vector<bool> reached(int size) const {
    std::vector<bool> positions(1024);
    for (int screen = screen_origin; screen < screen_origin + size; ++screen) {
      if ((first & 2047) <= screen && screen <= (last & 2047))
        positions[(screen - offset / 2 * 2) & 1023] = true;
    }
    return positions;
  }
};

constexpr ScissorAxis all_columns{0, efb_width - 1};
constexpr ScissorAxis all_rows{0, efb_height - 1};

struct ScissorRig : ConsoleRig {
  ScissorRig() {
    viewport(0, 0, efb_width, efb_height);
    projection(ProjectionKind::orthographic, {2, -1, -2, 1, 0, -0.5F});
    set(xf::ClipDisable{.cutting = true});
  }

  /// Each value has one bit more than its field, to show that the top one does nothing.
  Image draw_through(ScissorAxis x, ScissorAxis y) {
    display(whole_efb);  // It clears, and starts the count of work afresh.
    load_bp(bp::ScissorTopLeft::slot.base, (x.first & 4095) << 12 | (y.first & 4095));
    load_bp(bp::ScissorBottomRight::slot.base, (x.last & 4095) << 12 | (y.last & 4095));
    load_bp(bp::ScissorOffset::slot.base, (y.offset / 2 & 1023) << 10 | (x.offset / 2 & 1023));
    fill({-1, -1, 2, 2}, black);
    fill({0, 0, 1, 1}, scissor_blue);
    return gpu().color_buffer();
  }

  void check(ScissorAxis x, ScissorAxis y) {
    CAPTURE(x.first, x.last, x.offset, y.first, y.last, y.offset);
    const std::vector<bool> columns = x.reached(efb_width);
    const std::vector<bool> rows = y.reached(efb_height);
    const Image expected = make_image(efb_width, efb_height, [&](int column, int row) {
      return rows[row] && columns[column] ? scissor_blue : black;
    });
    REQUIRE(difference(draw_through(x, y), expected) == "");
  }

  /// Applies a change to x, to y and to both, and adds `bias` to all six values.
  void check_axes(int bias, auto&& changed) {
    check(changed(all_columns).plus(bias), all_rows.plus(bias));
    check(all_columns.plus(bias), changed(all_rows).plus(bias));
    check(changed(all_columns).plus(bias), changed(all_rows).plus(bias));
  }

  void check_sweeps(Sweep extent) {
    for (const int bias : {0, screen_origin}) {
      for (const int half : sweep(extent, 0, 1023, 5))
        check_axes(bias, [&](ScissorAxis a) { return ScissorAxis{0, a.last, 2 * half}; });
      for (const int first : sweep(extent, 0, 4095, 6))
        check_axes(bias, [&](ScissorAxis a) { return ScissorAxis{first, a.last}; });
      for (const int first : {0, 256}) {
        for (const int last : sweep(extent, 0, 4095, 4))
          check_axes(bias, [&](ScissorAxis) { return ScissorAxis{first, last}; });
      }
    }
    for (const int sense : {1, -1}) {
      for (const int shift : sweep(extent, 0, 4095, 5)) {
        check_axes(0, [&](ScissorAxis a) {
          return ScissorAxis{sense * shift, a.last + sense * shift, shift};
        });
      }
    }
  }
};

TEST_CASE_METHOD(ScissorRig, "The scissor offset wraps, and the box does not") {
  draw_through(all_columns, all_rows);
  CHECK(drawn_area() == Rect{342, 342, 640, 528});

  const Image wrapped = draw_through({342, 981, 2 * 471}, {342, 869, 342});
  const Image expected = make_image(
      efb_width, efb_height, [](int x, int) { return x < 40 || x >= 424 ? scissor_blue : black; });
  CHECK(difference(wrapped, expected) == "");
}

TEST_CASE_METHOD(ScissorRig, "Scissor boxes and offsets") { check_sweeps(Sweep::sampled); }
TEST_CASE_METHOD(ScissorRig, "Scissor boxes and offsets, all of them", "[.full]") {
  check_sweeps(Sweep::full);
}

}  // namespace
}  // namespace vaquita::test
