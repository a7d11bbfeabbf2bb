// The TEV's stages, compiled to a short list of steps. Each step loops over a whole batch of
// pixels, and works on planes: one 16-bit component for every pixel.
#pragma once

#include <vaquita/gx/registers.hpp>

#include "base/arena.hpp"
#include "gpu/handoff/batch.hpp"
#include "gpu/handoff/varyings.hpp"

namespace vaquita::core {

/// The number of a plane. Plane 0 receives results that nobody reads.
using Plane = u16;

enum class StepKind : u8 {
  constant,  ///< out[0] = constant number `argument`.
  color,     ///< out = the interpolated colour channel `argument`.
  texture,   ///< out = the texel of stage `argument`.
  bump,      ///< out = the bump alpha of stage `argument`.
  // Of the inputs a, b, c and d, to out[0]:
  low_byte,  ///< a mod 256.
  multiply,  ///< b * c.
  mix,       ///< From a to b by c.
  combine,   ///< The whole of a combiner's arithmetic mode.
  greater,   ///< 255 if a > b, or if a = b and c is 255; otherwise 0.
  equal,     ///< 255 if a = b and c is 255; otherwise 0.
  tap,       ///< Notes the inputs in a trace: value `argument` % 5 of stage `argument` / 5.
};

struct Arithmetic {
  TevBias bias{};
  bool subtract = false;
  bool clamp = false;
  TevScale scale{};
};

struct Step {
  StepKind kind{};
  u8 argument = 0;
  Arithmetic arithmetic{};
  std::array<Plane, 4> in{};
  std::array<Plane, 4> out{};
};

struct IndirectStep {
  bp::IndirectCommand command;
  bool offsets = false;  ///< A matrix applies, to the texels of an indirect stage that is enabled.
  std::array<std::array<s16, 3>, 2> matrix{};
  int exponent = 0;
};

/// How a stage comes by its texel.
struct StageLookup {
  u8 map = 0;
  u8 coord = 0;
  bool samples = false;  ///< If not, the stage only hands its coordinates to the next.
  bool direct = true;    ///< It uses its coordinates as they are, and hands nothing on.
  bool lod_follows_offset = false;
  bool normalized_bump = false;
  IndirectStep indirect;
};

struct IndirectLookup {
  u8 map = 0;
  u8 coord = 0;
  std::array<u8, 2> shift{};
};

/// The values that steps of kind `constant` name: the four registers, the four constants, and the
/// fixed fractions.
struct TevConstants {
  static constexpr u8 registers = 0;
  static constexpr u8 konsts = 16;
  static constexpr u8 eighths = 32;  ///< 8/8 down to 0/8.

  std::array<s16, 41> values{};

  explicit TevConstants(const Registers& state);
};

/// How much of the stages' work a program has to do.
enum class Fidelity : u8 {
  picture,  ///< Only what reaches the pixel.
  lookups,  ///< Every look-up too, for whoever counts them.
  trace,    ///< Everything, with taps.
};

struct Program {
  std::span<const Step> steps;
  std::span<const StageLookup> stages;
  std::array<IndirectLookup, 4> indirect_lookups{};
  u8 indirect_stages = 0;  ///< A bit for each that has to be sampled.
  u8 maps = 0;             ///< A bit for each texture map that is sampled.
  Varyings varyings;
  u32 stage_count = 0;
  /// The planes of the result. If it is the last step's ARGB unchanged, it never is in planes.
  std::array<Plane, 4> result{};
  bool passes_through = false;
  bool has_texel = false;          ///< The last sampled texel is there for a z texture.
  Argb missing_texel = 0;          ///< What a z texture gets if it is not.
  bool needs_whole_quads = false;  ///< Some LOD depends on the neighbours' texels.
};

const Program* compile_program(const Registers& registers, Fidelity fidelity, Arena& arena);

}  // namespace vaquita::core
