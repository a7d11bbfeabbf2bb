// The stages of the texture environment (TEV), compiled to a short list of instructions.
//
// The chip takes one pixel through all its stages. Here each instruction is a loop over a whole
// batch of pixels, and works on one component at a time, so deciding what to do is paid for once a
// batch. Operands are the batch's temporaries, each of which holds 16 bits for every pixel.
#pragma once

#include <vaquita/gx/registers.hpp>

#include "base/arena.hpp"
#include "gpu/handoff/batch.hpp"
#include "gpu/handoff/varyings.hpp"
#include "gpu/texture/indirect_offset.hpp"
#include "gx/sampled_maps.hpp"

namespace vaquita::core {

inline constexpr u32 max_tev_stages = bp::TevColor::slot.count;

enum class TevOperation : u8 {
  constant,  ///< out[0] = TevConstants::values[argument].
  color,     ///< out = the interpolated colour channel `argument`.
  texture,   ///< out = the texel of stage `argument`.
  bump,      ///< out = the bump alpha of stage `argument`.
  /// out = the latest texel times the latest colour, bump alpha or product, all four components at
  /// once. `argument` is a Weight.
  modulate,
  // These take the inputs a, b, c and d, and give out[0].
  low_byte,  ///< a mod 256.
  multiply,  ///< b * c.
  mix,       ///< From a to b by c.
  combine,   ///< The whole of a combiner's arithmetic mode.
  greater,   ///< 255 if a > b, or if a = b and c is 255; otherwise 0.
  equal,     ///< 255 if a = b and c is 255; otherwise 0.
  /// Copies its inputs into a pixel's trace. `argument` counts through the traced colours of stage
  /// 0, then those of stage 1, and so on.
  trace,
};

/// Which factor of a product is the input c, which the combiner stretches onto 0..256.
enum class Weight : u8 { color, texel };

/// A stage's operands a, b, c and d, and then its result.
inline constexpr u32 traced_colors_per_stage = 5;

/// What a combiner does besides mixing.
struct Arithmetic {
  TevBias bias{};
  bool subtract = false;
  bool clamp = false;
  TevScale scale{};

  friend bool operator==(Arithmetic, Arithmetic) = default;
};

/// Operand 0 marks an input that is not used, or an output that nothing reads.
template <class Operand>
struct BasicInstruction {
  TevOperation operation{};
  u8 argument = 0;
  Arithmetic arithmetic{};
  std::array<Operand, 4> in{};
  std::array<Operand, 4> out{};
};
using Instruction = BasicInstruction<Temporary>;

/// How a TEV stage comes by its texel.
struct StageLookup {
  u8 map = 0;
  u8 coord = 0;
  bool samples = false;  ///< If not, the stage only hands its coordinates to the next.
  bool direct = true;    ///< It uses its coordinates as they are, and hands nothing on.
  bool lod_follows_offset = false;
  bool normalized_bump = false;
  IndirectOffset indirect;
};

/// How an indirect stage comes by its texel.
struct IndirectLookup {
  u8 map = 0;
  u8 coord = 0;
  std::array<u8, 2> shift{};  ///< To the right, of s and of t.
};

/// How much of the stages' work a program has to do. All three give the same pixels.
enum class Fidelity : u8 {
  picture,  ///< Only what reaches the pixel.
  lookups,  ///< Every look-up too, for whoever counts them.
  trace,    ///< Everything, with instructions that fill in a trace.
};

struct Program {
  std::span<const Instruction> instructions;
  std::span<const StageLookup> stages;
  std::array<IndirectLookup, max_indirect_stages> indirect_lookups{};
  u8 indirect_stages = 0;  ///< A bit for each that has to be looked up.
  /// The maps that need a Sampler. They depend on the Fidelity, and so on who is watching, and must
  /// therefore decide nothing that lasts beyond the draw.
  MapSet maps;
  Varyings varyings;
  u32 stage_count = 0;
  /// The result is the last instruction's colour or texel unchanged, and needs no temporaries.
  bool passes_through = false;
  std::array<Temporary, 4> result{};  ///< Otherwise its red, green, blue and alpha are here.
  bool has_texel = false;             ///< The last sampled texel is there for a z texture.
  Argb missing_texel = 0;             ///< What a z texture gets if it is not.
  bool needs_whole_quads = false;     ///< Some LOD depends on the neighbours' texels.
};

const Program* compile_program(const Registers& registers, Fidelity fidelity, Arena& arena);

}  // namespace vaquita::core
