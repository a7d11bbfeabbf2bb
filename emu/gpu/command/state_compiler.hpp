// Turns the registers into the DrawState that the kernels read.
//
// Drawing is deferred, so a queued draw cannot read the registers: they will have moved on. It gets
// an immutable DrawState instead. A DrawState is a set of pointers to parts, and a register write
// marks only the parts that it feeds as out of date. The next draw compiles those again and shares
// the rest, so a draw that follows a change of one matrix costs little more than the matrix.
//
// These things must hold:
//   - Every register that a part's constructor reads drops that part when it changes. See
//     fed_by_bp, xf_changed and cp_changed.
//   - Parts live in an arena until release(), which is called only while no draw is queued.
//   - Compiling a part again gives the same pixels, so release() may come between any two draws.
//     Whatever the chip remembers belongs in ChipState, not here.
//   - What observers ask for may change how a draw is carried out, but never what it leaves behind.
#pragma once

#include "gpu/command/chip_state.hpp"
#include "gpu/handoff/draw_state.hpp"
#include "gpu/pixel/pixel_engine.hpp"
#include "gpu/tev/constants.hpp"
#include "gpu/tev/post_tev.hpp"
#include "gpu/tev/program_cache.hpp"
#include "gpu/texture/texture_maps.hpp"
#include "gpu/transform/setup_state.hpp"
#include "gpu/transform/transform_state.hpp"
#include "gpu/transform/xf_memory.hpp"

namespace vaquita::core {

class StateCompiler {
 public:
  StateCompiler(const ChipState& chip, const Memory& memory, TextureMaps& textures)
      : chip_(chip), memory_(memory), textures_(textures) {}

  // Call these after a write that changed something.
  void cp_changed(u32 address);
  void xf_changed(u32 first, u32 count);
  void bp_changed(u32 address);
  void watch(const Watch& watch) { watch_ = watch; }

  // The parts that say whether a draw depends on what earlier draws leave behind.
  const FetchState& fetch(const command::Draw& draw);
  const TransformState& transform();
  /// Call it when the vertex history or the depth plane has changed.
  void history_changed();

  /// The whole state for a draw, whose textures it binds.
  const DrawState& compile(const command::Draw& draw, BindingReport& report) {
    fetch(draw);
    return whole_ != nullptr && !textures_.changed() ? *whole_ : compile_parts(report);
  }
  /// A state that computes every colour channel and coordinate of a vertex, and no more than that.
  DrawState compile_for_trace(const command::Draw& draw);

  /// States, and whatever else has to last as long, live here.
  Arena& arena() { return arena_; }
  /// Whether it is time for the queue to be drawn, and for release().
  bool full() const {
    return arena_.used() > most_arena_bytes || textures_.full() || programs_.full();
  }
  /// Ends the life of every state handed out.
  void release();

 private:
  static constexpr std::size_t most_arena_bytes = 8 << 20;

  template <class Part>
  void drop(const Part*& part) {
    part = nullptr;
    whole_ = nullptr;
  }
  template <class Part, class... Arguments>
  const Part& ensure(const Part*& part, const Arguments&... arguments) {
    if (part == nullptr) part = arena_.make<Part>(arguments...);
    return *part;
  }

  const DrawState& compile_parts(BindingReport& report);
  void compile_geometry();
  const Program& program();
  void choose_shortcuts();

  const ChipState& chip_;
  const Memory& memory_;
  TextureMaps& textures_;
  ProgramCache programs_;
  Watch watch_;
  Arena arena_;

  DrawState parts_;  ///< Null where a part is out of date.
  /// The copy of parts_ that draws share. Null if any part is out of date.
  const DrawState* whole_ = nullptr;
  MapSet sampled_maps_;  ///< As up to date as the program is.
  u32 vat_ = 0;          ///< The vertex format that parts_.fetch is for.
  // These remember which groups of rows a new version of a matrix memory can share.
  Matrices general_rows_;
  Matrices normal_rows_;
  Matrices post_rows_;
};

}  // namespace vaquita::core
