#include "gpu/command/state_compiler.hpp"

#include <utility>

#include "gpu/probes/raster_counters.hpp"

namespace vaquita::core {
namespace {

/// The parts of a DrawState that BP registers feed.
namespace feeds {
constexpr u8 transform = 1;
constexpr u8 setup = 2;
constexpr u8 program = 4;
constexpr u8 constants = 8;
constexpr u8 post_tev = 16;
constexpr u8 engine = 32;
constexpr u8 one_map = 64;
constexpr u8 every_map = 128;
}  // namespace feeds

template <Register... Sources>
constexpr void mark(std::array<u8, 256>& table, u8 parts) {
  for (const u32 address : addresses_of<Sources...>()) table[address] |= parts;
}

constexpr std::array<u8, 256> fed_by_bp = [] {
  using namespace bp;
  std::array<u8, 256> table{};
  mark<CoordScaleS, CoordScaleT>(table, feeds::transform);
  mark<GenMode, SamplePositions, ScissorTopLeft, ScissorBottomRight, ScissorOffset, LinePoint,
       FieldMask>(table, feeds::setup);
  for (const u32 address : program_registers) table[address] |= feeds::program;
  mark<TevRedAlpha, TevBlueGreen>(table, feeds::constants);
  mark<FogRange, FogRangeFactors, FogA, FogBMagnitude, FogBShift, FogMode, FogColor, AlphaTest,
       DepthTextureBias, DepthTexture>(table, feeds::post_tev);
  mark<GenMode, ZMode, BlendMode, ConstantAlpha, PixelControl>(table, feeds::engine);
  mark<TextureMode, TextureLod, TextureImage, TextureEvenRegion, TextureOddRegion, TextureAddress,
       TexturePalette>(table, feeds::one_map);
  mark<FieldMode>(table, feeds::every_map);
  return table;
}();

/// Each kind of texture register has maps 0 to 3 in a row, and maps 4 to 7 in a row 0x20 further
/// on.
constexpr u32 map_of_register(u32 address) {
  return address % 4 + (address >= bp::TextureMode::slot.address(4) ? 4 : 0);
}
static_assert(map_of_register(bp::TexturePalette::slot.address(3)) == 3 &&
              map_of_register(bp::TextureAddress::slot.address(6)) == 6);

Fidelity fidelity_for(const Watch& watch) {
  if (watch.pixel) return Fidelity::trace;
  return wants_counts(watch) ? Fidelity::lookups : Fidelity::picture;
}

}  // namespace

void StateCompiler::cp_changed(u32 address) {
  // The registers below these are the matrix indices and the counters, which fetching does not
  // read.
  if (address >= cp::VcdLow::slot.base) drop(parts_.fetch);
}

void StateCompiler::xf_changed(u32 first, u32 count) {
  const auto touches = [&](u32 from, u32 size) {
    return first < from + size && first + count > from;
  };
  if (general_rows_.forget(Matrices::general, first, count)) drop(parts_.matrices);
  if (normal_rows_.forget(Matrices::normal, first, count)) drop(parts_.normal_matrices);
  if (post_rows_.forget(Matrices::post, first, count)) drop(parts_.post_matrices);
  if (touches(xf::lights, 8 * xf::LightWords::size)) drop(parts_.lights);
  if (first + count <= xf::first_register) return;
  constexpr u32 viewport = xf::ViewportScale::slot.base;
  if (touches(xf::ClipDisable::slot.base, 1) ||
      touches(viewport, xf::ProjectionMode::slot.base + 1 - viewport))
    drop(parts_.setup);
  if (touches(xf::TexGenCount::slot.base, 1)) drop(parts_.program);
  drop(parts_.transform);
}

void StateCompiler::bp_changed(u32 address) {
  const u8 parts = fed_by_bp[address];
  if ((parts & feeds::transform) != 0) drop(parts_.transform);
  if ((parts & feeds::setup) != 0) drop(parts_.setup);
  if ((parts & feeds::program) != 0) drop(parts_.program);
  if ((parts & feeds::constants) != 0) drop(parts_.constants);
  if ((parts & feeds::post_tev) != 0) drop(parts_.post_tev);
  if ((parts & feeds::engine) != 0) drop(parts_.engine);
  if ((parts & feeds::one_map) != 0) textures_.registers_changed(map_of_register(address));
  if ((parts & feeds::every_map) != 0) {
    for (u32 map = 0; map < map_count; ++map) textures_.registers_changed(map);
  }
}

void StateCompiler::history_changed() {
  drop(parts_.transform);
  if (chip_.registers().get<bp::GenMode>().z_freeze) drop(parts_.setup);
}

const FetchState& StateCompiler::fetch(const command::Draw& draw) {
  if (std::exchange(vat_, draw.vat) != draw.vat) drop(parts_.fetch);
  return ensure(parts_.fetch, *draw.layout, chip_.registers(), memory_);
}

const Program& StateCompiler::program() {
  if (parts_.program == nullptr) {
    const ProgramCache::Entry entry = programs_.find(chip_.registers(), fidelity_for(watch_));
    parts_.program = entry.program;
    sampled_maps_ = entry.sampled_maps;
    if (parts_.transform != nullptr && parts_.transform->varyings != parts_.program->varyings)
      parts_.transform = nullptr;
  }
  return *parts_.program;
}

const TransformState& StateCompiler::transform() {
  const Varyings varyings = program().varyings;
  return ensure(parts_.transform, chip_.registers(), varyings, chip_.history.remembered());
}

void StateCompiler::compile_geometry() {
  const Registers& registers = chip_.registers();
  const auto ensure_rows = [&](const Matrices*& part, Matrices& rows, Matrices::Bank bank) {
    if (part == nullptr) rows.refresh(bank, registers, arena_);
    ensure(part, rows);
  };
  ensure_rows(parts_.matrices, general_rows_, Matrices::general);
  ensure_rows(parts_.normal_matrices, normal_rows_, Matrices::normal);
  ensure_rows(parts_.post_matrices, post_rows_, Matrices::post);
  ensure(parts_.lights, registers);
  ensure(parts_.setup, registers, chip_.depth_plane);
}

const DrawState& StateCompiler::compile_parts(BindingReport& report) {
  const Registers& registers = chip_.registers();
  transform();
  compile_geometry();
  ensure(parts_.constants, registers);
  ensure(parts_.post_tev, registers);
  ensure(parts_.engine, registers);
  parts_.samplers = textures_.prepare(sampled_maps_, parts_.program->maps, arena_, report);
  choose_shortcuts();
  whole_ = arena_.make<DrawState>(parts_);
  return *whole_;
}

/// Each shortcut saves work and gives the same pixels. Observers are told what the console would
/// have done, which rules some of them out.
void StateCompiler::choose_shortcuts() {
  const PostTevState& post_tev = *parts_.post_tev;
  const PixelEngine& engine = *parts_.engine;

  const bool is_counted = watch_.activity || watch_.tallies || watch_.layers || watch_.pixel;
  const bool order_matters = post_tev.can_discard || post_tev.replaces_depth() || is_counted;
  const bool early_z = chip_.registers().get<bp::PixelControl>().early_z;
  parts_.early_depth = engine.depth.enabled && (early_z || !order_matters);
  parts_.late_depth = engine.depth.enabled && !parts_.early_depth;
  parts_.depth_per_sample = parts_.late_depth && engine.samples > 1;

  const bool writes_all_it_shades = !post_tev.can_discard && !parts_.late_depth;
  parts_.opaque = writes_all_it_shades && engine.operation == ColorOperation::replace &&
                  engine.writes_whole_color();
  parts_.counted_when_shaded =
      watch_.tallies || watch_.layers || (wants_counts(watch_) && !writes_all_it_shades);
  // All that a tally learns from such a draw's shading is the LOD, which a later draw replaces.
  const bool counts_hidden =
      parts_.counted_when_shaded && (watch_.activity || watch_.layers || !writes_all_it_shades);
  parts_.skip_if_hidden = !counts_hidden && !(parts_.late_depth && engine.depth.write);
  parts_.shares_slots = !parts_.counted_when_shaded && !parts_.program->needs_whole_quads;
}

DrawState StateCompiler::compile_for_trace(const command::Draw& draw) {
  const Registers& registers = chip_.registers();
  fetch(draw);
  compile_geometry();
  DrawState state = parts_;
  state.transform = arena_.make<TransformState>(
      registers, Varyings::all(generated_coords(registers)), chip_.history.remembered());
  return state;
}

void StateCompiler::release() {
  arena_.release();
  textures_.release();
  programs_.trim();
  general_rows_ = normal_rows_ = post_rows_ = {};
  parts_ = {};
  whole_ = nullptr;
}

}  // namespace vaquita::core
