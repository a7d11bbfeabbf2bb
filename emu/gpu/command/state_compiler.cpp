#include "gpu/command/state_compiler.hpp"

#include <utility>

#include "gx/tmem_layout.hpp"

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
constexpr u8 samplers = 64;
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
  mark<FieldMode, TextureMode, TextureLod, TextureImage, TextureEvenRegion, TextureOddRegion,
       TextureAddress, TexturePalette>(table, feeds::samplers);
  return table;
}();

}  // namespace

void StateCompiler::cp_changed(u32 address) {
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
  if ((parts & feeds::samplers) != 0) invalidate_textures();
}

void StateCompiler::tmem_changed() {
  textures_.note_tmem_changed();
  invalidate_textures();
}

void StateCompiler::invalidate_textures() {
  for (Binding& binding : chip_.bindings) binding.texture.reset();
  parts_.samplers = {};
  whole_ = nullptr;
}

void StateCompiler::memory_may_have_changed() {
  if (std::exchange(memory_version_, memory_.version()) == memory_.version()) return;
  for (u32 map = 0; map < 8; ++map) {
    if (chip_.bindings[map].texture && !chip_.bindings[map].resident) {
      chip_.bindings[map].texture.reset();
      drop(parts_.samplers[map]);
    }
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
    const Fidelity fidelity = watch_.pixel                        ? Fidelity::trace
                              : watch_.activity || watch_.tallies ? Fidelity::lookups
                                                                  : Fidelity::picture;
    parts_.program = programs_.find(chip_.registers(), fidelity).program;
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

bool StateCompiler::is_resident(u32 map) const {
  const Registers& registers = chip_.registers();
  const TmemExtent region = cache_region(registers.get<bp::TextureEvenRegion>(map));
  if (cached_size(TextureShape::of_map(registers, map)) > region.size) return false;
  for (u32 other = 0; other < 8; ++other) {
    if (other == map || !parts_.program->maps[other]) continue;
    if (cache_region(registers.get<bp::TextureEvenRegion>(other)).overlaps(region)) return false;
  }
  return true;
}

const Sampler* StateCompiler::compile_sampler(u32 map, u64& work,
                                              std::vector<MemoryRange>& overruns) {
  const Registers& registers = chip_.registers();
  const TextureShape shape = TextureShape::of_map(registers, map);
  Binding& binding = chip_.bindings[map];
  if (!binding.texture) {
    const MemoryRange range{registers.get<bp::TextureAddress>(map).line * line_size, shape.size()};
    if (!registers.get<bp::TextureEvenRegion>(map).preloaded &&
        !memory_.contains(range.address, range.size))
      overruns.push_back(range);
    binding = {textures_.find(registers, chip_.tmem, map, work), is_resident(map)};
  }
  if (held_textures_.insert(binding.texture).second)
    held_texture_bytes_ += binding.texture->size_in_bytes();

  Sampler sampler{binding.texture.get(), shape, registers.get<bp::TextureMode>(map),
                  registers.get<bp::TextureLod>(map),
                  registers.get<bp::FieldMode>().half_height_lod};
  const auto built_in = DecodedTextureCache::built_in_wraps(registers, map);
  if (built_in[0] != Wrap::clamp) sampler.mode.wrap_s = Wrap::repeat;
  if (built_in[1] != Wrap::clamp) sampler.mode.wrap_t = Wrap::repeat;
  return arena_.make<Sampler>(sampler);
}

const DrawState& StateCompiler::compile_parts(u64& work, std::vector<MemoryRange>& overruns) {
  const Registers& registers = chip_.registers();
  transform();
  compile_geometry();
  ensure(parts_.constants, registers);
  const Program& shading = *parts_.program;
  const PostTevState& post_tev = ensure(parts_.post_tev, registers);
  const PixelEngine& engine = ensure(parts_.engine, registers);
  for (auto maps = shading.maps.to_ulong(); maps != 0; maps &= maps - 1) {
    const u32 map = std::countr_zero(maps);
    if (parts_.samplers[map] == nullptr)
      parts_.samplers[map] = compile_sampler(map, work, overruns);
  }

  // Observers are told what the console would have done, which rules out some short cuts.
  const bool metered = watch_.activity || watch_.tallies;
  const bool order_matters =
      post_tev.can_discard || post_tev.replaces_depth() || metered || watch_.pixel;
  parts_.early_depth =
      engine.depth.enabled && (registers.get<bp::PixelControl>().early_z || !order_matters);
  parts_.late_depth = engine.depth.enabled && !parts_.early_depth;
  parts_.depth_per_sample = parts_.late_depth && engine.samples > 1;
  const bool certain = !post_tev.can_discard && !parts_.late_depth;
  const bool needs_counting = watch_.tallies || (watch_.activity && !certain);
  parts_.opaque =
      certain && engine.operation == ColorOperation::replace && engine.writes_whole_color();
  parts_.skip_if_hidden = !needs_counting && !(parts_.late_depth && engine.depth.write);
  parts_.shares_slots = !needs_counting && !shading.needs_whole_quads;
  parts_.counted_when_shaded = needs_counting;
  whole_ = arena_.make<DrawState>(parts_);
  return *whole_;
}

DrawState StateCompiler::compile_for_trace(const command::Draw& draw) {
  const Registers& registers = chip_.registers();
  fetch(draw);
  compile_geometry();
  const u32 coords = std::min(registers.get<xf::TexGenCount>().count, 8U);
  DrawState state = parts_;
  state.transform = arena_.make<TransformState>(
      registers, Varyings{3, static_cast<u8>(low_bits(static_cast<int>(coords)))},
      chip_.history.remembered());
  return state;
}

void StateCompiler::restart() {
  release();
  textures_.note_tmem_changed();
  memory_version_ = ~u64{0};
}

void StateCompiler::release() {
  arena_.release();
  held_textures_.clear();
  held_texture_bytes_ = 0;
  programs_.trim();
  general_rows_ = normal_rows_ = post_rows_ = {};
  parts_ = {};
  whole_ = nullptr;
}

}  // namespace vaquita::core
