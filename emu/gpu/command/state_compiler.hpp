// Turns the registers into the DrawState that the kernels read.
//
// Drawing is deferred, so a queued draw cannot read the registers: they will have moved on. It gets
// an immutable DrawState instead. A DrawState is a set of pointers to parts, and a register write
// marks only the parts that it feeds as out of date. The next draw compiles those again and shares
// the rest, so a draw that follows a change of one matrix costs little more than the matrix.
//
// These things must hold:
//   - Every register that a part's constructor reads marks that part when it changes. See
//     stale_parts.hpp.
//   - Parts live in an arena until release(), which is called only while no draw is queued.
//   - Compiling a part again gives the same pixels, so release() may come between any two draws.
//     Whatever the chip remembers belongs in ChipState, not here.
//   - What observers ask for may change how a draw is carried out, but never what it leaves behind.
#pragma once

#include "gpu/command/chip_state.hpp"
#include "gpu/command/stale_parts.hpp"
#include "gpu/handoff/draw_state.hpp"
#include "gpu/pixel/pixel_engine.hpp"
#include "gpu/tev/constants.hpp"
#include "gpu/tev/post_tev.hpp"
#include "gpu/tev/program_cache.hpp"
#include "gpu/texture/texture_maps.hpp"
#include "gpu/transform/setup_state.hpp"
#include "gpu/transform/transform_constants.hpp"
#include "gpu/transform/transform_state.hpp"
#include "gpu/transform/xf_memory.hpp"

namespace vaquita::core {

class StateCompiler {
 public:
  StateCompiler(const ChipState& chip, const Memory& memory, TextureMaps& textures)
      : chip_(chip), memory_(memory), textures_(textures) {}

  // Call these after a write that changed something.
  void cp_changed(u32 address) {
    // The registers below these are the matrix indices and the counters, which fetching does not
    // read.
    if (address >= cp::VcdLow::slot.base) stale_ |= part::fetch;
  }
  void xf_changed(u32 first, u32 count);
  void bp_changed(u32 address) {
    const PartSet parts = fed_by_bp[address];
    stale_ |= parts & part::all;
    if (parts > part::all) samplers_changed(address);
  }
  void watch(const Watch& watch) { watch_ = watch; }

  // The parts that say whether a draw depends on what earlier draws leave behind.
  const FetchState& fetch(const command::Draw& draw);
  const TransformState& transform();
  /// Call it when the vertex history or the depth plane has changed.
  void history_changed();

  /// The whole state for a draw, whose textures it binds.
  const DrawState& compile(const command::Draw& draw, BindingReport& report) {
    fetch(draw);
    const bool up_to_date = (stale_ | remade_) == 0 && !textures_.changed();
    return up_to_date ? *shared_ : compile_parts(report);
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

  /// Calls `make` if the part is out of date.
  void renew(PartSet part, const auto& make) {
    if ((stale_ & part) == 0) return;
    make();
    stale_ ^= part;
    remade_ |= part;
  }
  template <class Part, class... Arguments>
  void ensure(PartSet part, const Part*& pointer, const Arguments&... arguments) {
    renew(part, [&] { pointer = arena_.make<Part>(arguments...); });
  }

  [[gnu::noinline]] void samplers_changed(u32 address);
  const DrawState& compile_parts(BindingReport& report);
  void compile_geometry();
  void compile_pixels(BindingReport& report);
  const Program& program();

  const ChipState& chip_;
  const Memory& memory_;
  TextureMaps& textures_;
  ProgramCache programs_;
  Watch watch_;
  Arena arena_;

  PartSet stale_ = part::all;
  PartSet remade_ = 0;  ///< Since shared_ was made.
  DrawState parts_;
  PixelParts pixel_parts_;
  const DrawState* shared_ = nullptr;  ///< The copy of parts_ that draws point to.
  MapSet sampled_maps_;                ///< As up to date as the program is.
  u32 vat_ = 0;                        ///< The vertex format that parts_.fetch is for.
  MatrixVersions general_rows_;
  MatrixVersions normal_rows_;
  MatrixVersions post_rows_;
  // Draws that share a part share its place in every core's cache, and those that share a
  // PixelState are shaded together.
  Recent<engine_registers.size(), const PixelEngine*> recent_engines_;
  Recent<sizeof(PixelParts) / sizeof(void*), const PixelState*> recent_pixel_states_;
};

}  // namespace vaquita::core
