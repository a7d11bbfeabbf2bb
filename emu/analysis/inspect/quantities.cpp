#include <vaquita/analysis/inspect/quantities.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "base/trigonometry.hpp"
#include "gx/light_use.hpp"
#include "gx/spot_curve.hpp"

namespace vaquita::inspect {
namespace {

using Writes = std::vector<RegisterWrite>;
using Triple = std::array<double, 3>;

double sine_of(double degrees) { return trig::sin_degrees(degrees); }
double cosine_of(double degrees) { return trig::sin_degrees(90 - degrees); }

double degrees_of(double y, double x) {
  if (!std::isfinite(static_cast<float>(x) + static_cast<float>(y))) return NAN;
  return trig::atan2(static_cast<float>(y), static_cast<float>(x)) * 180 / std::numbers::pi;
}

/// Sets floats in XF, or nothing at all if one of them would not be finite.
Writes xf_writes(std::initializer_list<std::pair<u32, double>> words) {
  Writes writes;
  for (const auto& [address, value] : words) {
    if (!(std::abs(value) <= std::numeric_limits<float>::max())) return {};
    writes.push_back({Bus::xf, address, std::bit_cast<u32>(static_cast<float>(value))});
  }
  return writes;
}

/// The projection. With d as the distance along the line of sight, which is -z, it gives:
///
///   perspective:   (p0 x / d - p1,  p2 y / d - p3,  p5 / d - p4)
///   orthographic:  (p0 x + p1,      p2 y + p3,      p5 - p4 d)
///
/// The first two run from -1 to 1 across the view. The third runs from -1 at the near plane to 0 at
/// the far one.
class Lens {
 public:
  explicit Lens(const Registers& registers)
      : perspective_(registers.get<xf::ProjectionMode>().kind == ProjectionKind::perspective) {
    for (u32 term = 0; term < p_.size(); ++term)
      p_[term] = registers.get<xf::Projection>(term).value;
  }

  double depth_at(double distance) const {
    return perspective_ ? p_[5] / distance - p_[4] : p_[5] - p_[4] * distance;
  }
  double distance_at(double depth) const {
    if (!perspective_) return (p_[5] - depth) / p_[4];
    return depth + p_[4] == 0 ? INFINITY : p_[5] / (depth + p_[4]);
  }

  std::optional<double> read(Quantity quantity) const {
    if (quantity == Quantity::near_plane) return distance_at(-1);
    if (quantity == Quantity::far_plane) return distance_at(0);
    if (perspective_ != (quantity <= Quantity::aspect)) return {};
    if (quantity == Quantity::aspect) return std::abs(p_[2] / p_[0]);
    if (quantity == Quantity::field_of_view)
      return degrees_of(p_[3] + 1, std::abs(p_[2])) - degrees_of(p_[3] - 1, std::abs(p_[2]));
    return edge(first_term(quantity), is_lower_edge(quantity) ? -1 : 1);
  }

  Writes write(Quantity quantity, double value) const {
    if (quantity == Quantity::near_plane) return with_planes(value, distance_at(0));
    if (quantity == Quantity::far_plane) return with_planes(distance_at(-1), value);
    if (quantity == Quantity::field_of_view) return with_field_of_view(value);
    if (quantity == Quantity::aspect)
      return value > 0 ? xf_writes({{address(0), std::copysign(p_[2] / value, p_[0])}}) : Writes{};
    const u32 term = first_term(quantity);
    const double low = is_lower_edge(quantity) ? value : edge(term, -1);
    const double high = is_lower_edge(quantity) ? edge(term, 1) : value;
    return xf_writes(
        {{address(term), 2 / (high - low)}, {address(term + 1), (high + low) / (low - high)}});
  }

 private:
  static u32 address(u32 term) { return xf::Projection::slot.address(term); }
  static u32 first_term(Quantity side) { return side <= Quantity::right ? 0 : 2; }
  static bool is_lower_edge(Quantity side) {
    return side == Quantity::left || side == Quantity::bottom;
  }
  double edge(u32 term, double side) const { return (side - p_[term + 1]) / p_[term]; }

  Writes with_planes(double near_z, double far_z) const {
    const double depth = far_z - near_z;
    if (!perspective_) return xf_writes({{address(4), -1 / depth}, {address(5), -far_z / depth}});
    if (!(near_z > 0 && depth > 0)) return {};
    // This form of -far * near / depth also holds for a far plane at infinity.
    return xf_writes({{address(4), -near_z / depth}, {address(5), near_z / (near_z / far_z - 1)}});
  }

  Writes with_field_of_view(double degrees) const {
    if (!(degrees > 0 && degrees < 180)) return {};
    // For a centred view, whose p3 is 0, this is the cotangent of half the angle.
    const double sine = sine_of(degrees);
    const double scale = (cosine_of(degrees) + std::sqrt(1 - p_[3] * p_[3] * sine * sine)) / sine;
    if (!(scale > 0)) return {};
    const double zoom = scale / std::abs(p_[2]);
    return xf_writes({{address(0), p_[0] * zoom}, {address(2), p_[2] * zoom}});
  }

  bool perspective_;
  std::array<double, 6> p_{};
};

/// The amount of fog is A u - C, where u is the screen depth z, from 0 to 1, or in perspective is
/// 1 / (B - z). It is 0 where the fog starts, and 1 where it ends.
class FogSpan {
 public:
  explicit FogSpan(const Registers& registers)
      : lens_(registers),
        mode_(registers.get<bp::FogMode>()),
        perspective_(mode_.projection == ProjectionKind::perspective),
        shift_(perspective_ ? static_cast<int>(registers.get<bp::FogBShift>().value) : 0),
        a_(std::ldexp(double{registers.get<bp::FogA>().value}, shift_)),
        b_(std::ldexp(registers.get<bp::FogBMagnitude>().value, shift_ - depth_bits)),
        z_scale_(std::ldexp(registers.get<xf::ViewportScale>(2).value, -depth_bits)),
        z_offset_(std::ldexp(registers.get<xf::ViewportOffset>(2).value, -depth_bits)) {
    // B is meant to be the screen depth of infinity, and libogc misses that by 4 parts in a
    // million. Far from the eye, so small an error would show in the distances.
    constexpr double rounding = 1e-5;
    if (const double meant = z_at(INFINITY); std::abs(b_ - meant) < rounding * b_) b_ = meant;
  }

  std::optional<double> read(Quantity quantity) const {
    if (mode_.curve == FogCurve::off || !std::isnormal(a_)) return {};
    return distance_of(quantity == Quantity::fog_start ? 0 : 1);
  }

  Writes write(Quantity quantity, double value) const {
    const double start = u_at(quantity == Quantity::fog_start ? value : distance_of(0));
    const double end = u_at(quantity == Quantity::fog_end ? value : distance_of(1));
    const double a = 1 / (end - start);
    const bp::FogA a_word{rounded(std::ldexp(a, -shift_))};
    const bp::FogMode mode{rounded(a * start), mode_.projection, mode_.curve};
    if (!std::isnormal(a_word.value) || !std::isfinite(mode.c)) return {};
    return {{Bus::bp, bp::FogA::slot.base, pack(a_word)},
            {Bus::bp, bp::FogMode::slot.base, pack(mode)}};
  }

 private:
  static constexpr int depth_bits = 24;

  /// To the 12 significant bits that the registers hold, which packing would cut off instead.
  static float rounded(double value) {
    constexpr int significant_bits = 12;
    int exponent = 0;
    const double mantissa = std::round(std::ldexp(std::frexp(value, &exponent), significant_bits));
    return std::ldexp(static_cast<float>(mantissa), exponent - significant_bits);
  }

  double z_at(double distance) const { return z_offset_ + z_scale_ * lens_.depth_at(distance); }
  double u_at(double distance) const {
    return perspective_ ? 1 / (b_ - z_at(distance)) : z_at(distance);
  }
  double distance_of(double amount) const {
    const double u = (amount + mode_.c) / a_;
    return lens_.distance_at(((perspective_ ? b_ - 1 / u : u) - z_offset_) / z_scale_);
  }

  Lens lens_;
  bp::FogMode mode_;
  bool perspective_;
  int shift_;
  double a_;
  double b_;
  double z_scale_;
  double z_offset_;
};

struct Cone {
  SpotShape shape{};
  double edge = 0;  ///< The cosine of the cutoff.
  double gain = 1;
};

/// Finds which of the libraries' curves has these terms, if one has.
std::optional<Cone> cone_of(const Triple& terms) {
  const auto [a0, a1, a2] = terms;
  // The C++ API brightens a light beyond white by scaling its curve, which is always `cos`.
  for (const Cone cone :
       {Cone{SpotShape::flat, -a0 / a1}, Cone{SpotShape::cos, -a0 / a1, a0 + a1},
        Cone{SpotShape::cos2, 1 - 1 / a2}, Cone{SpotShape::sharp, 1 - std::sqrt(-1 / a2)},
        Cone{SpotShape::ring1, 1 - std::sqrt(-4 / a2)},
        Cone{SpotShape::ring2, 1 - std::sqrt(-2 / a2)}}) {
    if (!(cone.edge >= -1 && cone.edge < 1 && cone.gain > 0)) continue;
    const std::array<float, 3> curve = spot_curve(cone.shape, static_cast<float>(cone.edge));
    // A narrow cone's size is very sensitive to the rounding of its edge, but its proportions are
    // not, so the two are compared apart.
    const u32 leading = a2 != 0 ? 2 : 1;
    const double scale = terms[leading] / curve[leading];
    const double tolerance = 1e-5 * std::abs(terms[leading]);
    const auto agrees = [&](u32 term) {
      return std::abs(scale * curve[term] - terms[term]) <= tolerance;
    };
    if (std::abs(scale / cone.gain - 1) < 1e-3 && agrees(0) && agrees(1) && agrees(2)) return cone;
  }
  return {};
}

/// One light. What its words mean depends on the channel that uses it.
class LightAim {
 public:
  LightAim(const Registers& registers, u32 light)
      : registers_(registers), base_(xf::lights + light % 8 * Words::size) {
    const LightUse use(registers);
    const u32 bit = 1U << light % 8;
    specular_ = (use.as_specular & bit) != 0;
    if ((use.as_spot & bit) == 0) return;
    const Triple terms = triple(Words::angle_attenuation);
    spot_ = terms[1] != 0 || terms[2] != 0;
    cone_ = cone_of(terms);
  }

  std::optional<double> read(Quantity quantity) const {
    if (quantity == Quantity::spot_cutoff) {
      if (!cone_) return {};
      return degrees_of(std::sqrt(1 - cone_->edge * cone_->edge), cone_->edge);
    }
    // GX has no directional light, so programs put a point light far away.
    constexpr double distant = 1e4;
    const Triple back = triple(aiming_word());
    if (!(length_of(back) > (spot_ || specular_ ? 0 : distant))) return {};
    return quantity == Quantity::light_yaw ? yaw() : pitch();
  }

  Writes write(Quantity quantity, double value) const {
    if (quantity == Quantity::spot_cutoff) return with_cutoff(cone_.value(), value);
    if (quantity == Quantity::light_yaw) return aimed(value, pitch());
    return std::abs(value) <= 90 ? aimed(yaw(), value) : Writes{};
  }

 private:
  using Words = xf::LightWords;

  static double length_of(const Triple& v) {
    return std::sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
  }
  Triple triple(u32 word) const {
    return {registers_.xf_float(base_ + word), registers_.xf_float(base_ + word + 1),
            registers_.xf_float(base_ + word + 2)};
  }
  Writes with_triple(u32 word, const Triple& v, double scale) const {
    const u32 first = base_ + word;
    return xf_writes({{first, v[0] * scale}, {first + 1, v[1] * scale}, {first + 2, v[2] * scale}});
  }

  /// Both of these vectors point back towards where the light comes from.
  u32 aiming_word() const { return spot_ ? Words::direction : Words::position; }
  double yaw() const {
    const auto [x, y, z] = triple(aiming_word());
    return x == 0 && z == 0 ? 0 : degrees_of(0 - x, z);
  }
  double pitch() const {
    const auto [x, y, z] = triple(aiming_word());
    return degrees_of(-y, length_of({x, 0, z}));
  }

  Writes with_cutoff(const Cone& cone, double degrees) const {
    if (!(degrees >= 1 && degrees <= (cone.shape == SpotShape::cos ? 180 : 90))) return {};
    const auto [a0, a1, a2] = spot_curve(cone.shape, static_cast<float>(cosine_of(degrees)));
    return with_triple(Words::angle_attenuation, {a0, a1, a2}, cone.gain);
  }

  Writes aimed(double to_right, double upwards) const {
    const double level = cosine_of(upwards);
    const Triple back{-level * sine_of(to_right), -sine_of(upwards), level * cosine_of(to_right)};
    Writes writes = with_triple(aiming_word(), back, length_of(triple(aiming_word())));
    if (specular_ && !spot_) {
      // A highlight also needs the vector that is halfway between the light and the eye.
      const Triple half{back[0], back[1], back[2] + 1};
      const double length = length_of(half);
      const Writes more = with_triple(Words::direction, half, length > 0 ? 1 / length : 0);
      writes.insert(writes.end(), more.begin(), more.end());
    }
    return writes;
  }

  const Registers& registers_;
  u32 base_;
  bool specular_ = false;
  bool spot_ = false;  ///< Its brightness depends on the angle, though it may have no known cone.
  std::optional<Cone> cone_;
};

/// Calls `use` with the one of the three classes above that knows this quantity.
auto with_owner(const Registers& registers, Quantity quantity, u32 light, auto&& use) {
  if (quantity <= Quantity::far_plane) return use(Lens(registers));
  if (quantity <= Quantity::light_pitch) return use(LightAim(registers, light));
  return use(FogSpan(registers));
}

}  // namespace

std::optional<float> read_quantity(const Registers& registers, Quantity quantity, u32 light) {
  const std::optional<double> value = with_owner(
      registers, quantity, light, [&](const auto& owner) { return owner.read(quantity); });
  if (!value || std::isnan(*value)) return {};
  return *value == 0 ? 0 : static_cast<float>(*value);  // Nobody wants to read "-0".
}

std::vector<RegisterWrite> write_quantity(const Registers& registers, Quantity quantity,
                                          float value, u32 light) {
  if (!std::isfinite(value) || !read_quantity(registers, quantity, light)) return {};
  return with_owner(registers, quantity, light,
                    [&](const auto& owner) { return owner.write(quantity, value); });
}

}  // namespace vaquita::inspect
