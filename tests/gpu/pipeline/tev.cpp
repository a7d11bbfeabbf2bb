#include "support/gpu_test.hpp"

namespace vaquita::test {
namespace {

/// A random TEV program, which can be sent to a GPU and can also run itself.
class RandomProgram {
 public:
  explicit RandomProgram(Random& random)
      : stages_(random.one_in(3) ? random.between(1, 16) : random.between(1, 3)) {
    // Small values make equality likely, and keep results away from saturation.
    const int range = random.pick({2, 255, 1023});
    for (Channels& value : registers_)
      for (int& channel : value) channel = random.between(range == 1023 ? -1024 : 0, range);
    for (Rgba8& konst : konsts_) konst = random.color();
    for (Rgba8& color : rasters_) color = random.color();
    for (auto& table : swaps_)
      for (Component& source : table) source = random.up_to(Component::a);

    const bool sparse = random.one_in(2);
    u32 texture_swap = 0;
    for (TevStageSetup& stage : stages_) {
      stage = {
          .color = random.fields<bp::TevColor>(),
          .alpha = random.fields<bp::TevAlpha>(),
          .indirect = {},
          .map = random.below(2),
          .textured = !random.one_in(4),
          .raster = random.pick({RasterSource::color0, RasterSource::color1, RasterSource::zero}),
          .konst_color = random.up_to(Konst::k3_a),
          .konst_alpha = random.up_to(Konst::k3_a)};
      if (sparse) simplify(random, stage);
      // Which table applies to a texel that an earlier stage sampled is unknown.
      if (stage.textured) texture_swap = stage.alpha.texture_swap;
      stage.alpha.texture_swap = texture_swap;
    }
  }

  void send(Rig& rig) const {
    std::array<bp::TevOrder, 8> orders{};
    std::array<bp::TevKonstSelect, 8> selects{};
    for (u32 number = 0; number < stages_.size(); ++number) {
      const TevStageSetup& stage = stages_[number];
      rig.set(stage.color, number);
      rig.set(stage.alpha, number);
      orders[number / 2].map[number % 2] = stage.map;
      orders[number / 2].textured[number % 2] = stage.textured;
      orders[number / 2].raster[number % 2] = stage.raster;
      selects[number / 2].color[number % 2] = stage.konst_color;
      selects[number / 2].alpha[number % 2] = stage.konst_alpha;
    }
    for (u32 pair = 0; pair < 8; ++pair) {
      selects[pair].swap = {swaps_[pair / 2][pair % 2 * 2], swaps_[pair / 2][pair % 2 * 2 + 1]};
      rig.set(orders[pair], pair);
      rig.set(selects[pair], pair);
    }
    for (u32 index = 0; index < 4; ++index) {
      const Channels& value = registers_[index];
      rig.set(bp::TevRedAlpha{value[0], value[3]}, index);
      rig.set(bp::TevBlueGreen{value[2], value[1]}, index);
      rig.tev_konst(index, konsts_[index]);
    }
    for (u32 channel = 0; channel < 2; ++channel) {
      const Rgba8 color = rasters_[channel];
      rig.set(xf::MaterialColor{color.r, color.g, color.b, color.a}, channel);
    }
    rig.stage_count(static_cast<u32>(stages_.size()));
  }

  Rgba8 run(const std::array<Rgba8, 2>& texels) const {
    std::array<Channels, 4> registers = registers_;
    Rgba8 texel = white;
    Channels result{};
    for (const TevStageSetup& stage : stages_) {
      if (stage.textured) texel = texels[stage.map];
      result = combine(stage, registers, texel);
      std::copy_n(result.begin(), 3, registers[static_cast<u32>(stage.color.dest)].begin());
      registers[static_cast<u32>(stage.alpha.dest)][3] = result[3];
    }
    return make_color([&](int c) { return result[c]; });
  }

 private:
  /// Real programs are full of zeros and ones, which is where an optimiser can go wrong.
  static void simplify(Random& random, TevStageSetup& stage) {
    for (ColorInput* input : {&stage.color.a, &stage.color.b, &stage.color.c, &stage.color.d})
      *input = random.pick({*input, *input, ColorInput::zero, ColorInput::zero, ColorInput::one});
    for (AlphaInput* input : {&stage.alpha.a, &stage.alpha.b, &stage.alpha.c, &stage.alpha.d})
      *input = random.pick({*input, AlphaInput::zero});
    const auto plain = [&](auto& combiner) {
      if (!random.one_in(4)) combiner.bias = TevBias::zero;
      if (!random.one_in(4)) combiner.scale = TevScale::x1;
      if (!random.one_in(4)) combiner.subtract = false;
      if (random.one_in(2)) combiner.dest = TevRegister::prev;
    };
    plain(stage.color);
    plain(stage.alpha);
  }

  Channels swapped(Rgba8 color, u32 table) const {
    return channels(
        make_color([&](int c) { return channels(color)[static_cast<u32>(swaps_[table][c])]; }));
  }

  Channels combine(const TevStageSetup& stage, const std::array<Channels, 4>& registers,
                   Rgba8 texel) const {
    const Rgba8 raster = stage.raster == RasterSource::zero
                             ? Rgba8{0, 0, 0, 0}
                             : rasters_[static_cast<u32>(stage.raster)];
    const std::array sources{registers[0],
                             registers[1],
                             registers[2],
                             registers[3],
                             swapped(texel, stage.alpha.texture_swap),
                             swapped(raster, stage.alpha.raster_swap)};
    const auto operand = [&](ColorInput color_input, AlphaInput alpha_input) {
      const auto color = static_cast<u32>(color_input);
      const auto alpha = static_cast<u32>(alpha_input);
      Channels value{};
      for (int c = 0; c < 3; ++c) {
        value[c] = color < 12 ? sources[color / 2][color % 2 == 1 ? 3 : c]
                              : std::array{255, 128, konst_value(stage.konst_color, konsts_, c),
                                           0}[color - 12];
      }
      value[3] = alpha < 6    ? sources[alpha][3]
                 : alpha == 6 ? konst_value(stage.konst_alpha, konsts_, 3)
                              : 0;
      return value;
    };
    const Channels a = operand(stage.color.a, stage.alpha.a);
    const Channels b = operand(stage.color.b, stage.alpha.b);
    const Channels c = operand(stage.color.c, stage.alpha.c);
    const Channels d = operand(stage.color.d, stage.alpha.d);

    const auto channel = [&](const auto& combiner, int i) {
      if (combiner.bias != TevBias::compare)
        return tev_arithmetic(combiner, a[i], b[i], c[i], d[i]);
      const auto key = [&](const Channels& value) {
        const auto mode = static_cast<int>(combiner.scale);
        const u32 joined = (value[2] & 255) << 16 | (value[1] & 255) << 8 | (value[0] & 255);
        return mode == 3 ? value[i] & 255U : joined & low_bits(8 * (mode + 1));
      };
      const bool passes = combiner.subtract ? key(a) == key(b) : key(a) > key(b);
      return tev_saturate(d[i] + (passes ? c[i] & 255 : 0), combiner.clamp);
    };
    return {channel(stage.color, 0), channel(stage.color, 1), channel(stage.color, 2),
            channel(stage.alpha, 3)};
  }

  std::vector<TevStageSetup> stages_;
  std::array<Channels, 4> registers_{};
  std::array<Rgba8, 4> konsts_;
  std::array<Rgba8, 2> rasters_;
  std::array<std::array<Component, 4>, 4> swaps_{};
};

TEST_CASE_METHOD(Rig, "Random TEV programs") {
  constexpr Rect area{0, 0, 8, 4};
  Random random(1);
  const std::array images{random.image(8, 4), random.image(8, 4)};
  for (u32 map = 0; map < 2; ++map) load_texture(map, {images[map]});
  for (u32 control = 0; control < 4; ++control) set(xf::ChannelControl{}, control);
  channel_count(2);
  texgen_count(1);
  for (int round = 0; round < 3000; ++round) {
    CAPTURE(round);
    const RandomProgram program(random);
    program.send(*this);
    const auto check = [&](bp::BlendMode blend, auto&& shown) {
      blend.color_write = true;
      set(blend);
      fill(area, white, {0, 0, 8, 4});
      const Image expected = make_image(8, 4, [&](int x, int y) {
        return shown(program.run({images[0].at(x, y), images[1].at(x, y)}));
      });
      REQUIRE(difference(gpu().color_buffer(area), expected) == "");
    };
    check({}, opaque);

    // No stage may be left to show alpha with, so it darkens a white background instead.
    set(bp::BlendMode{.logic = true, .color_write = true, .logic_op = LogicOp::set});
    fill(area);
    check({.blend = true, .dst = BlendFactor::src_alpha},
          [](Rgba8 color) { return grey(255 * weight(color.a) / 256); });
  }
}

TEST_CASE_METHOD(Rig, "Every alpha test") {
  Random random(1);
  load_texture(0, {make_image(256, 1, [](int x, int) {
                 return Rgba8{255, 255, 255, static_cast<u8>(x)};
               })});
  show_texture();
  for (u32 setting = 0; setting < 256; ++setting) {
    const bp::AlphaTest test{static_cast<Compare>(setting % 8),
                             random.pick<u8>({0, 255, random.byte(), random.byte()}),
                             static_cast<AlphaLogic>(setting / 64),
                             static_cast<Compare>(setting / 8 % 8), random.byte()};
    const Image expected = make_image(256, 1, [&](int alpha, int) {
      const bool first = holds(test.func0, alpha, test.ref0);
      const bool second = holds(test.func1, alpha, test.ref1);
      const std::array results{first && second, first || second, first != second, first == second};
      return results[static_cast<u32>(test.logic)] ? white : black;
    });
    const Rect row{0, static_cast<int>(setting), 256, static_cast<int>(setting) + 1};
    set(test);
    fill(row, white, {0, 0, 256, 1});
    CAPTURE(pack(test));
    REQUIRE(difference(gpu().color_buffer(row), expected) == "");
  }
}

}  // namespace
}  // namespace vaquita::test
