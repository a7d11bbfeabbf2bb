#include "texels.hpp"

namespace vaquita::test {
namespace {

struct OffsetMatrix {
  std::array<Point, 3> columns;
  int exponent = 17;

  void load(Script& script, u32 slot) const {
    for (u32 column = 0; column < 3; ++column) {
      script.set(bp::IndirectMatrixColumn{columns[column].x, columns[column].y,
                                          static_cast<u32>(exponent) >> 2 * column},
                 3 * slot + column);
    }
  }
};

/// The three bytes that an indirect sample supplies.
std::array<int, 3> offset_bytes(Rgba8 sample) { return {sample.a, sample.b, sample.g}; }

int bump_alpha(bp::IndirectCommand command, Rgba8 sample) {
  const int byte = offset_bytes(sample)[static_cast<u32>(command.bump_alpha) - 1];
  return std::array{byte / 8 * 8, byte % 8 * 32, byte % 16 * 16,
                    byte % 32 * 8}[static_cast<u32>(command.format)];
}

Point indirect_offset(bp::IndirectCommand command, Rgba8 sample, const OffsetMatrix& matrix,
                      Point own) {
  const std::array biased{command.bias_s, command.bias_t, command.bias_u};
  const int shift = std::array{0, 3, 4, 5}[static_cast<u32>(command.format)];
  std::array<s64, 3> values{};
  for (int c = 0; c < 3; ++c)
    values[c] = (offset_bytes(sample)[c] >> shift) + (!biased[c] ? 0 : shift == 0 ? -128 : 1);

  const auto axis = [&](int Point::*part) {
    s64 offset = 0;
    if (command.kind == IndirectMatrixKind::fixed) {
      for (int c = 0; c < 3; ++c) offset += matrix.columns[c].*part * values[c];
      offset >>= 3;
    } else {
      offset = own.*part * values[static_cast<u32>(command.kind) - 1] >> 8;
    }
    return static_cast<int>(offset * (s64{1} << matrix.exponent % 32) >> 17);
  };
  return {axis(&Point::x), axis(&Point::y)};
}

int indirect_wrap(IndirectWrap wrap, int coordinate) {
  const auto code = static_cast<int>(wrap);
  return code == 0 ? coordinate : code >= 6 ? 0 : coordinate & ((128 * 512 >> code) - 1);
}

/// Map 0 holds the picture, and map 1 the offsets.
struct IndirectRig : TextureRig {
  static constexpr bp::TextureMode smooth{Wrap::repeat, Wrap::repeat, Filter::linear,
                                          MipFilter::none, Filter::linear};

  IndirectRig() {
    set(smooth, 0);
    set(bp::IndirectSources{.map = {1, 1, 1, 1}});
    set(bp::IndirectMaps{0b10});
    change(&bp::GenMode::indirect_stages, 1);
  }
};

TEST_CASE_METHOD(IndirectRig, "Random chains of indirect commands") {
  const Image picture = random.image(512, 32);
  const Image offsets = random.image(16, 16);
  load_texture(0, {picture});
  load_texture(1, {offsets});
  set(smooth, 1);
  for (int round = 0; round < 800; ++round) {
    CAPTURE(round);
    const Point own{random.between(-40'000, 40'000), random.between(-40'000, 40'000)};
    std::array<OffsetMatrix, 3> matrices;
    for (u32 slot = 0; slot < 3; ++slot) {
      for (Point& column : matrices[slot].columns)
        column = {random.between(-1024, 1023), random.between(-1024, 1023)};
      matrices[slot].exponent = random.between(0, 63);
      matrices[slot].load(*this, slot);
    }
    std::array<Rgba8, 4> samples;
    for (u32 pair = 0; pair < 2; ++pair) {
      const bp::IndirectScale scale{{random.below(9), random.below(9)},
                                    {random.below(9), random.below(9)}};
      set(scale, pair);
      for (u32 half = 0; half < 2; ++half) {
        samples[2 * pair + half] =
            sample_level(offsets, smooth, {own.x >> scale.s[half], own.y >> scale.t[half]});
      }
    }

    const u32 stages = random.between(1, 4);
    const u32 lookups = random.between(1, 4);
    set(bp::GenMode{
        .tex_coords = 1, .channels = 1, .last_stage = stages - 1, .indirect_stages = lookups});
    Point sum;
    bp::IndirectCommand command;
    for (u32 stage = 0; stage < stages; ++stage) {
      command = random.fields<bp::IndirectCommand>();
      command.stage = random.below(lookups);
      command.kind = random.up_to(IndirectMatrixKind::dynamic_t);
      command.bump_alpha = static_cast<BumpAlpha>(random.between(1, 3));
      set(command, stage);
      const auto slot = static_cast<u32>(command.matrix);
      const Point offset =
          slot == 0 ? Point{}
                    : indirect_offset(command, samples[command.stage], matrices[slot - 1], own);
      if (!command.add_previous) sum = {};
      sum = {sign_extend(sum.x + offset.x % (1 << 24) + indirect_wrap(command.wrap_s, own.x), 24),
             sign_extend(sum.y + offset.y % (1 << 24) + indirect_wrap(command.wrap_t, own.y), 24)};
    }

    // Only the last stage samples. It shows its texel, with its bump alpha.
    const bool normalized = random.one_in(2);
    for (u32 pair = 0; pair < 3; ++pair) set(bp::TevOrder{}, pair);
    bp::TevOrder order;
    order.textured[(stages - 1) % 2] = true;
    order.raster[(stages - 1) % 2] =
        normalized ? RasterSource::bump_normalized : RasterSource::bump;
    set(order, (stages - 1) / 2);
    set(bp::TevColor{.d = ColorInput::tex}, stages - 1);
    set(bp::TevAlpha{.d = AlphaInput::ras}, stages - 1);

    Rgba8 expected = sample_level(picture, smooth, sum);
    const int bump = bump_alpha(command, samples[command.stage]);
    expected.a = static_cast<u8>(normalized ? bump + bump / 32 : bump);
    REQUIRE(shade_at(own) == expected);
  }
}

TEST_CASE_METHOD(IndirectRig, "A tile map") {
  const Image indices = make_image(4, 4, [&](int, int) {
    return Rgba8{0, 0, static_cast<u8>(random.below(8)), static_cast<u8>(random.below(8))};
  });
  load_texture(0, {ramp_image(256, 256)});
  load_texture(1, {indices});
  set(bp::TextureMode{});
  OffsetMatrix{{Point{32, 0}, Point{0, 32}}, 27}.load(*this, 0);
  set(bp::IndirectScale{{4}, {4}});
  set(bp::IndirectCommand{.matrix = IndirectMatrixSlot::m0,
                          .wrap_s = IndirectWrap::w16,
                          .wrap_t = IndirectWrap::w16,
                          .unmodified_lod = true});
  fill({0, 0, 64, 64}, white, {0, 0, 64, 64});
  const Image expected = make_image(64, 64, [&](int x, int y) {
    const Rgba8 index = indices.at(x / 16, y / 16);
    return Rgba8{static_cast<u8>(x % 16 + 32 * index.a), static_cast<u8>(y % 16 + 32 * index.b)};
  });
  CHECK(difference(gpu().color_buffer(expected.bounds()), expected) == "");
}

TEST_CASE_METHOD(IndirectRig, "An indirect stage that is not enabled gives no offset") {
  load_texture(0, {ramp_image(64, 64)});
  load_texture(1, {Image(1, 1, grey(200))});
  OffsetMatrix{{Point{64, 64}}}.load(*this, 0);
  set(bp::IndirectCommand{
      .stage = 2, .bias_s = true, .matrix = IndirectMatrixSlot::m0, .wrap_s = IndirectWrap::w16});
  CHECK(shade_at({128 * 21 + 64, 128 * 21 + 64}) == Rgba8{5, 21});
}

TEST_CASE_METHOD(IndirectRig, "A flag says which coordinate gives the LOD") {
  load_texture(0, {Image(4, 4, red), Image(2, 2, green)});
  set(bp::TextureMode{.mip = MipFilter::nearest});
  const bool unmodified = GENERATE(false, true);
  set(bp::IndirectCommand{
      .wrap_s = IndirectWrap::zero, .wrap_t = IndirectWrap::zero, .unmodified_lod = unmodified});
  fill({0, 0, 4, 4}, white, {0, 0, 16, 16});
  CHECK(pixel(1, 1) == (unmodified ? green : red));
}

}  // namespace
}  // namespace vaquita::test
