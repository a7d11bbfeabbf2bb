#include "gpu/command/state_compiler.hpp"

#include <utility>

#include "gpu/probes/raster_counters.hpp"

namespace vaquita::core {
namespace {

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

/// Each shortcut saves work and gives the same pixels. Observers are told what the console would
/// have done, which rules some of them out.
PixelState with_shortcuts(const PixelParts& parts, const Watch& watch) {
  const PostTevState& post_tev = *parts.post_tev;
  const PixelEngine& engine = *parts.engine;
  PixelState state{parts};

  const bool is_counted = watch.activity || watch.tallies || watch.layers || watch.pixel;
  const bool order_matters = post_tev.can_discard || post_tev.replaces_depth() || is_counted;
  state.early_depth = engine.depth.enabled && (engine.early_z || !order_matters);
  state.late_depth = engine.depth.enabled && !state.early_depth;
  state.depth_per_sample = state.late_depth && engine.samples > 1;

  const bool writes_all_it_shades = !post_tev.can_discard && !state.late_depth;
  state.opaque = writes_all_it_shades && engine.operation == ColorOperation::replace &&
                 engine.writes_whole_color();
  state.counted_when_shaded =
      watch.tallies || watch.layers || (wants_counts(watch) && !writes_all_it_shades);
  // All that a tally learns from such a draw's shading is the LOD, which a later draw replaces.
  const bool counts_hidden =
      state.counted_when_shaded && (watch.activity || watch.layers || !writes_all_it_shades);
  state.skip_if_hidden = !counts_hidden && !(state.late_depth && engine.depth.write);
  state.shares_slots = !state.counted_when_shaded && !parts.program->needs_whole_quads;
  state.joins_rectangles = !wants_counts(watch) && !watch.pixel && engine.samples == 1;
  return state;
}

}  // namespace

void StateCompiler::xf_changed(u32 first, u32 count) {
  for (u32 address = std::max(first, xf::first_register); address < first + count; ++address)
    stale_ |= fed_by_xf[address];
  if (first >= xf::first_register) return;
  if (general_rows_.forget(Matrices::general, first, count)) stale_ |= part::matrices;
  if (normal_rows_.forget(Matrices::normal, first, count)) stale_ |= part::normal_matrices;
  if (post_rows_.forget(Matrices::post, first, count)) stale_ |= part::post_matrices;
  if (first < xf::lights + 8 * xf::LightWords::size && first + count > xf::lights)
    stale_ |= part::lights;
}

void StateCompiler::samplers_changed(u32 address) {
  if (fed_by_bp[address] == part::one_sampler)
    return textures_.registers_changed(map_of_register(address));
  for (u32 map = 0; map < map_count; ++map) textures_.registers_changed(map);
}

void StateCompiler::history_changed() {
  stale_ |= part::transform;
  if (chip_.registers().get<bp::GenMode>().z_freeze) stale_ |= part::setup;
}

const FetchState& StateCompiler::fetch(const command::Draw& draw) {
  if (std::exchange(vat_, draw.vat) != draw.vat) stale_ |= part::fetch;
  ensure(part::fetch, parts_.fetch, *draw.layout, chip_.registers(), memory_);
  return *parts_.fetch;
}

const Program& StateCompiler::program() {
  renew(part::program, [&] {
    const ProgramCache::Entry& entry = programs_.find(chip_.registers(), fidelity_for(watch_));
    pixel_parts_.program = entry.program;
    sampled_maps_ = entry.sampled_maps;
    if (parts_.transform != nullptr && parts_.transform->varyings != entry.program->varyings)
      stale_ |= part::transform;
  });
  return *pixel_parts_.program;
}

const TransformState& StateCompiler::transform() {
  const Varyings varyings = program().varyings;
  renew(part::transform, [&] {
    parts_.transform =
        arena_.make<TransformState>(chip_.registers(), varyings, chip_.history.remembered());
  });
  return *parts_.transform;
}

void StateCompiler::compile_geometry() {
  const Registers& registers = chip_.registers();
  const auto ensure_rows = [&](PartSet part, const Matrices*& rows, MatrixVersions& versions,
                               Matrices::Bank bank) {
    renew(part, [&] {
      versions.refresh(bank, registers, arena_);
      rows = arena_.make<Matrices>(versions.latest);
    });
  };
  ensure_rows(part::matrices, parts_.matrices, general_rows_, Matrices::general);
  ensure_rows(part::normal_matrices, parts_.normal_matrices, normal_rows_, Matrices::normal);
  ensure_rows(part::post_matrices, parts_.post_matrices, post_rows_, Matrices::post);
  ensure(part::transform_constants, parts_.constants, registers);
  ensure(part::lights, parts_.lights, registers);
  ensure(part::setup, parts_.setup, registers, chip_.depth_plane);
}

void StateCompiler::compile_pixels(BindingReport& report) {
  const Registers& registers = chip_.registers();
  pixel_parts_.setup = parts_.setup;
  ensure(part::tev_constants, pixel_parts_.constants, registers);
  ensure(part::post_tev, pixel_parts_.post_tev, registers);
  renew(part::engine, [&] {
    decltype(recent_engines_)::Key key;
    std::ranges::transform(engine_registers, key.begin(),
                           [&](u32 address) { return registers.bp[address]; });
    pixel_parts_.engine =
        recent_engines_.find(key, [&] { return arena_.make<PixelEngine>(registers); });
  });
  const MapSet maps = pixel_parts_.program->maps;
  pixel_parts_.samplers = textures_.prepare(sampled_maps_, maps, arena_, report);
  const auto& [setup, program, constants, post_tev, engine, samplers] = pixel_parts_;
  parts_.pixels = recent_pixel_states_.find(
      {key_word(setup), key_word(program), key_word(constants), key_word(post_tev),
       key_word(engine), key_word(samplers)},
      [&] { return arena_.make<PixelState>(with_shortcuts(pixel_parts_, watch_)); });
}

const DrawState& StateCompiler::compile_parts(BindingReport& report) {
  transform();
  compile_geometry();
  constexpr PartSet of_pixels =
      part::setup | part::program | part::tev_constants | part::post_tev | part::engine;
  if (((stale_ | remade_) & of_pixels) != 0 || textures_.changed()) compile_pixels(report);
  if (shared_ == nullptr || *shared_ != parts_) shared_ = arena_.make<DrawState>(parts_);
  remade_ = 0;
  return *shared_;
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
  recent_engines_.clear();
  recent_pixel_states_.clear();
  general_rows_ = normal_rows_ = post_rows_ = {};
  stale_ = part::all;
  parts_ = {};
  shared_ = nullptr;
}

}  // namespace vaquita::core
