// The registers here are made by libogc's formulas, written out afresh.
#include <cmath>
#include <map>
#include <numbers>

#include "scenes.hpp"

namespace vaquita::test {
namespace {

using inspect::Quantity;

/// The arguments of a program's calls, by the quantity that each should read as.
using Arguments = std::map<Quantity, float>;

float radians_of(float degrees) { return degrees * std::numbers::pi_v<float> / 180; }

void put_floats(Registers& registers, u32 address, std::initializer_list<float> values) {
  for (const float value : values) registers.load_xf(address++, std::bit_cast<u32>(value));
}

/// guFrustum or guOrtho, GX_SetViewport with depths from 0 to 1, and GX_SetFog.
Registers with_view(ProjectionKind kind, std::array<float, 4> edges, Arguments& given) {
  const auto [l, r, b, t] = edges;
  const float n = given[Quantity::near_plane];
  const float f = given[Quantity::far_plane];
  const float start = given[Quantity::fog_start];
  const float span = given[Quantity::fog_end] - start;
  Registers registers;
  registers.set(xf::ProjectionMode{kind});
  registers.set(xf::ViewportScale{16777215}, 2);
  registers.set(xf::ViewportOffset{16777215}, 2);
  if (kind == ProjectionKind::orthographic) {
    put_floats(registers, xf::Projection::slot.base,
               {2 / (r - l), -(r + l) / (r - l), 2 / (t - b), -(t + b) / (t - b), -1 / (f - n),
                -f / (f - n)});
    registers.set(bp::FogA{(f - n) / span});
    registers.set(bp::FogMode{(start - n) / span, kind, FogCurve::linear});
    return registers;
  }
  put_floats(registers, xf::Projection::slot.base,
             {2 * n / (r - l), (r + l) / (r - l), 2 * n / (t - b), (t + b) / (t - b), -n / (f - n),
              -f * n / (f - n)});
  // B lies between 1 and 2 here, so its mantissa is half of it, and the shift is 2.
  registers.set(bp::FogA{f * n / ((f - n) * span) / 4});
  registers.set(bp::FogBMagnitude{static_cast<u32>(8388638 * (f / (f - n) / 2))});
  registers.set(bp::FogBShift{2});
  registers.set(bp::FogMode{start / span, kind, FogCurve::linear});
  return registers;
}

Registers by_perspective(Arguments given) {
  const float top =
      given[Quantity::near_plane] * std::tan(radians_of(given[Quantity::field_of_view] / 2));
  const float right = top * given[Quantity::aspect];
  return with_view(ProjectionKind::perspective, {-right, right, -top, top}, given);
}

Registers by_ortho(Arguments given) {
  using enum Quantity;
  return with_view(ProjectionKind::orthographic,
                   {given[left], given[right], given[bottom], given[top]}, given);
}

constexpr u32 light_under_test = 5;
constexpr u32 its_words = xf::lights + light_under_test * xf::LightWords::size;

Registers lit(AttenuationKind kind) {
  Registers registers;
  registers.set(xf::ChannelCount{1});
  registers.set(xf::ChannelControl{
      .lighting = true, .attenuate = true, .attenuation = kind, .lights4to7 = 2});
  return registers;
}

std::array<float, 3> shining(Arguments& given) {
  const float yaw = radians_of(given[Quantity::light_yaw]);
  const float pitch = radians_of(given[Quantity::light_pitch]);
  return {std::cos(pitch) * std::sin(yaw), std::sin(pitch), -std::cos(pitch) * std::cos(yaw)};
}

/// GX_InitLightSpot with the shapes from GX_SP_FLAT on, and GX_InitLightDir. The last shape is
/// that of a light of the C++ API that is brighter than white. GX_SP_SHARP has the division that
/// libogc leaves out.
Registers by_spot(int shape, Arguments given) {
  const float c = std::cos(radians_of(given[Quantity::spot_cutoff]));
  const float d = (1 - c) * (1 - c);
  const std::array<std::array<float, 3>, 7> curves{{{-1000 * c, 1000, 0},
                                                    {-c / (1 - c), 1 / (1 - c), 0},
                                                    {0, -c / (1 - c), 1 / (1 - c)},
                                                    {c * (c - 2) / d, 2 / d, -1 / d},
                                                    {-4 * c / d, 4 * (1 + c) / d, -4 / d},
                                                    {1 - 2 * c * c / d, 4 * c / d, -2 / d},
                                                    {-3 * c / (1 - c), 3 / (1 - c), 0}}};
  Registers registers = lit(AttenuationKind::spot);
  const auto [a0, a1, a2] = curves.at(shape);
  const auto [x, y, z] = shining(given);
  put_floats(registers, its_words + xf::LightWords::angle_attenuation, {a0, a1, a2});
  put_floats(registers, its_words + xf::LightWords::direction, {-x, -y, -z});
  return registers;
}

/// GX_InitSpecularDir.
Registers by_specular(Arguments given) {
  Registers registers = lit(AttenuationKind::specular);
  const auto [x, y, z] = shining(given);
  const float half = std::hypot(x, y, 1 - z);
  put_floats(registers, its_words + xf::LightWords::position,
             {x * -1e18F, y * -1e18F, z * -1e18F, -x / half, -y / half, (1 - z) / half});
  return registers;
}

/// Each argument must read back, and a change of one must give the library's own registers.
void check_both_ways(const std::function<Registers(Arguments)>& library, const Arguments& given) {
  for (const auto& [quantity, value] : given) {
    INFO(static_cast<int>(quantity) << " at " << value);
    Registers registers = library(given);
    const bool is_fog = quantity >= Quantity::fog_start;
    CHECK(read_quantity(registers, quantity, light_under_test).value() ==
          Approx(value).epsilon(is_fog ? 2e-3 : 5e-4));

    Arguments changed = given;
    changed[quantity] = value * 0.75F;
    const Registers expected = library(changed);
    for (const auto& write : write_quantity(registers, quantity, value * 0.75F, light_under_test))
      registers.load(write.bus, write.address, write.value);
    const auto numbers = [&](const Registers& from) {
      std::vector<float> all;
      for (u32 word = 0; word < xf::LightWords::size; ++word)
        all.push_back(from.xf_float(its_words + word));
      for (u32 term = 0; term < 6; ++term) all.push_back(from.get<xf::Projection>(term).value);
      if (is_fog) all.insert(all.end(), {from.get<bp::FogA>().value, from.get<bp::FogMode>().c});
      return all;
    };
    CHECK_THAT(numbers(registers), Catch::Matchers::Approx(numbers(expected)).epsilon(2e-3F));
  }
}

}  // namespace

TEST_CASE("Projections and fog read as the arguments that made them, and can be set") {
  using enum Quantity;
  for (const float near_z : {0.1F, 10.0F}) {
    check_both_ways(by_perspective, {{field_of_view, 60},
                                     {aspect, 1.33F},
                                     {near_plane, near_z},
                                     {far_plane, 3000},
                                     {fog_start, 200},
                                     {fog_end, 2500}});
  }
  check_both_ways(by_ortho, {{left, -20},
                             {right, 640},
                             {bottom, 480},
                             {top, 8},
                             {near_plane, -5},
                             {far_plane, 300},
                             {fog_start, 20},
                             {fog_end, 90}});
}

TEST_CASE("Lights read as the arguments that made them, and can be set") {
  using enum Quantity;
  for (int shape = 0; shape < 7; ++shape) {
    for (const float cutoff : {12.0F, 45.0F, 89.0F}) {
      INFO("shape " << shape);
      check_both_ways([&](const Arguments& given) { return by_spot(shape, given); },
                      {{spot_cutoff, cutoff}, {light_yaw, -130}, {light_pitch, 25}});
    }
  }
  check_both_ways(by_specular, {{light_yaw, 40}, {light_pitch, -70}});
}

TEST_CASE("A view that is off centre has its true angle, and what cannot be is refused") {
  using enum Quantity;
  Arguments given{{near_plane, 1}, {far_plane, 100}, {fog_start, 0}, {fog_end, 50}};
  Registers registers = with_view(ProjectionKind::perspective, {-1, 1, 0, 1}, given);
  CHECK(read_quantity(registers, field_of_view).value() == Approx(45));
  CHECK(read_quantity(registers, fog_start) == 0.0F);
  for (const auto& write : write_quantity(registers, field_of_view, 30))
    registers.load(write.bus, write.address, write.value);
  CHECK(read_quantity(registers, field_of_view).value() == Approx(30));

  for (const auto& [quantity, value] : Arguments{{field_of_view, 180},
                                                 {aspect, NAN},
                                                 {left, 1},
                                                 {near_plane, 0},
                                                 {far_plane, 0.5F},
                                                 {spot_cutoff, 20},
                                                 {light_yaw, 0},
                                                 {fog_end, 0}})
    CHECK(write_quantity(registers, quantity, value).empty());
}

}  // namespace vaquita::test
