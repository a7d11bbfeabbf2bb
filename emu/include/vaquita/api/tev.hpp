// The formulas of the stages of the texture environment (TEV), which works out each pixel's colour.
// A formula compiles only if one stage can compute it:
//
//   tex * ras                       mix(prev, tex, tex_alpha)
//   (prev + tex * konst).into(c0)   (c0 - tex).plus_half().doubled()
#pragma once

#include <vaquita/registers/bp_tev.hpp>

namespace vaquita::tev {

struct Variable;

/// (d +- mix(a, b, c) + bias) * scale, clamped to 0 to 1 and stored in `prev`.
struct Formula {
  bp::TevColor combiner;

  constexpr Formula plus_half() const { return with(&bp::TevColor::bias, TevBias::plus_half); }
  constexpr Formula minus_half() const { return with(&bp::TevColor::bias, TevBias::minus_half); }
  constexpr Formula doubled() const { return with(&bp::TevColor::scale, TevScale::x2); }
  constexpr Formula quadrupled() const { return with(&bp::TevColor::scale, TevScale::x4); }
  constexpr Formula halved() const { return with(&bp::TevColor::scale, TevScale::half); }
  /// Lets the result run from -4 to 4. A later stage sees that range only in its input d, which is
  /// the one that is added without being multiplied.
  constexpr Formula unclamped() const { return with(&bp::TevColor::clamp, false); }
  constexpr Formula into(const Variable& variable) const;

  template <class Field>
  constexpr Formula with(Field bp::TevColor::*field, Field value) const {
    Formula changed = *this;
    changed.combiner.*field = value;
    return changed;
  }
};

struct Input : Formula {
  constexpr explicit Input(ColorInput input) : Formula{{.d = input, .clamp = true}} {}
  constexpr ColorInput code() const { return combiner.d; }
};

/// One of the four registers in which stages leave their results.
struct Variable : Input {
  using Input::Input;
};

constexpr Formula Formula::into(const Variable& variable) const {
  return with(&bp::TevColor::dest, static_cast<TevRegister>(static_cast<u32>(variable.code()) / 2));
}

// In a formula for alpha, each of these stands for its alpha.
inline constexpr Variable prev{ColorInput::prev};  ///< Starts as the lit colour of the surface.
inline constexpr Variable c0{ColorInput::c0};      ///< These start as Material::variables.
inline constexpr Variable c1{ColorInput::c1};
inline constexpr Variable c2{ColorInput::c2};
inline constexpr Input tex{ColorInput::tex};      ///< The stage's texel.
inline constexpr Input ras{ColorInput::ras};      ///< The lit colour of the surface.
inline constexpr Input konst{ColorInput::konst};  ///< The stage's constant.
inline constexpr Input one{ColorInput::one};
inline constexpr Input half{ColorInput::half};
inline constexpr Input zero{ColorInput::zero};

inline constexpr Input prev_alpha{ColorInput::prev_a};
inline constexpr Input c0_alpha{ColorInput::c0_a};
inline constexpr Input c1_alpha{ColorInput::c1_a};
inline constexpr Input c2_alpha{ColorInput::c2_a};
inline constexpr Input tex_alpha{ColorInput::tex_a};
inline constexpr Input ras_alpha{ColorInput::ras_a};

struct Mix : Formula {};

/// From `a` where `c` is 0 to `b` where it is 1.
constexpr Mix mix(const Input& a, const Input& b, const Input& c) {
  return {{{.a = a.code(), .b = b.code(), .c = c.code(), .clamp = true}}};
}
constexpr Mix operator*(const Input& b, const Input& c) { return mix(zero, b, c); }

constexpr Formula operator+(const Input& d, const Mix& term) {
  return term.with(&bp::TevColor::d, d.code());
}
constexpr Formula operator+(const Mix& term, const Input& d) { return d + term; }
constexpr Formula operator+(const Input& d, const Input& a) { return d + mix(a, zero, zero); }
constexpr Formula operator-(const Input& d, const Mix& term) {
  return (d + term).with(&bp::TevColor::subtract, true);
}
constexpr Formula operator-(const Input& d, const Input& a) { return d - mix(a, zero, zero); }

/// `d`, plus `c` in each component where `a` is greater than `b`. It takes no bias or scale.
constexpr Formula if_greater(const Input& a, const Input& b, const Input& c,
                             const Input& d = zero) {
  return (d + mix(a, b, c))
      .with(&bp::TevColor::bias, TevBias::compare)
      .with(&bp::TevColor::scale, static_cast<TevScale>(TevComparison::each));
}

}  // namespace vaquita::tev
