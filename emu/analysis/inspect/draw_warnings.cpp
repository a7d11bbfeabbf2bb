#include "analysis/inspect/draw_warnings.hpp"

#include <fmt/format.h>

#include "analysis/inspect/format_guess.hpp"
#include "base/names.hpp"
#include "gx/sampled_maps.hpp"
#include "gx/tmem_layout.hpp"
#include "gx/vertex_inputs.hpp"

namespace vaquita::inspect {
namespace {

using WarningKind = DrawWarning::Kind;

bool all_xf_floats(const Registers& registers, u32 first, u32 count, auto&& test) {
  for (u32 address = first; address < first + count; ++address) {
    if (!test(registers.xf_float(address))) return false;
  }
  return true;
}

bool are_finite(const Registers& registers, u32 first, u32 count) {
  return all_xf_floats(registers, first, count, [](float value) { return std::isfinite(value); });
}

/// The first rows of the position matrices that a draw uses.
std::vector<u32> position_rows(const command::Draw& draw, const Registers& registers) {
  constexpr u32 matrix_rows = 64;
  if ((draw.layout->matrix_indices & 1) == 0) return {registers.get<xf::MatrixIndexA>().position};
  std::vector<u32> rows;
  for (u32 vertex = 0; vertex < draw.count; ++vertex) {
    const u32 row = draw.vertex(vertex)[0] % matrix_rows;
    if (std::ranges::find(rows, row) == rows.end()) rows.push_back(row);
  }
  return rows;
}

std::string cause_of_nan_positions(const command::Draw& draw, const Registers& registers) {
  for (const u32 row : position_rows(draw, registers)) {
    if (!are_finite(registers, xf::matrices + 4 * row, 12))
      return fmt::format("the position matrix (matrix[{}]) holds a NaN or an infinity", row);
  }
  if (!are_finite(registers, xf::Projection::slot.base, xf::Projection::slot.count))
    return "the projection holds a NaN or an infinity";
  return "a vertex holds a NaN or a huge number";
}

std::string cause_of_nan_normals(const command::Draw& draw, const Registers& registers) {
  constexpr u32 normal_rows = 32;
  for (const u32 position_row : position_rows(draw, registers)) {
    const u32 row = position_row % normal_rows;
    const u32 first = xf::normal_matrices + 3 * row;
    const bool is_zero = all_xf_floats(registers, first, 9, [](float value) { return value == 0; });
    if (is_zero || !are_finite(registers, first, 9)) {
      return fmt::format("the normal matrix (normal_matrix[{}]) {}", row,
                         is_zero ? "is all zeros" : "holds a NaN or an infinity");
    }
  }
  return normal_count(*draw.layout) == 0 ? "the vertices have no normals"
                                         : "a normal is zero, or the normal matrix flattens it";
}

/// A spot light with no diffuse term shines whichever way a surface faces.
bool lights_read_normals(const Registers& registers) {
  for (u32 number = 0; number < xf::ChannelControl::slot.count; ++number) {
    const auto control = registers.get<xf::ChannelControl>(number);
    const bool specular = control.attenuate && control.attenuation == AttenuationKind::specular;
    if (number % 2 < registers.get<xf::ChannelCount>().count && active_lights(control) != 0 &&
        (specular || control.diffuse != DiffuseFunction::none))
      return true;
  }
  return false;
}

/// Whether any command from `first` up to `end` loads a matrix or a projection.
bool moves_objects(const Listing& listing, CommandIndex first, CommandIndex end) {
  return std::any_of(
      &listing.commands[first], &listing.commands[end], [](const CommandRecord& record) {
        return (record.xf_write.size() > 0 && record.xf_write.address < xf::normal_matrices) ||
               record.writes(Bus::xf, xf::Projection::slot.base);
      });
}

/// Tells a room, whose normals point inwards, from a solid. A room's near walls are culled on
/// purpose, so that a camera outside can see in.
class RoomFinder final : public Observer {
 public:
  /// The objects must be in the order of their draws.
  RoomFinder(Inspector& inspector, std::span<ObjectDraws> objects)
      : inspector_(inspector), objects_(objects) {}

  void on_command(const CommandEvent& event) override {
    const auto* draw = event.command.as<command::Draw>();
    const u64 number = event.draw - inspector_.start().draw;
    if (draw == nullptr || objects_.empty() || number < objects_.front().first) return;
    constexpr u32 samples_per_draw = 16;
    const u32 samples =
        normal_count(*draw->layout) > 0 ? std::min<u32>(draw->count, samples_per_draw) : 0;
    for (u32 sample = 0; sample < samples; ++sample) {
      const u32 vertex = sample * draw->count / samples;
      if (draw->layout->skips(draw->vertex(vertex))) continue;
      const VertexTrace trace = inspector_.gpu().trace_vertex(*draw, vertex);
      samples_.push_back({trace.position, trace.normal});
    }
    if (number + 1 < objects_.front().end) return;
    objects_.front().is_room = points_inwards();
    objects_ = objects_.subspan(1);
    samples_.clear();
  }

 private:
  struct Sample {
    std::array<float, 3> position;
    std::array<float, 3> normal;
  };

  bool points_inwards() const {
    std::array<float, 3> centre{};
    for (const Sample& sample : samples_) {
      for (u32 axis = 0; axis < 3; ++axis)
        centre[axis] += sample.position[axis] / static_cast<float>(samples_.size());
    }
    std::size_t inwards = 0;
    for (const auto& [position, normal] : samples_) {
      float toward_centre = 0;
      for (u32 axis = 0; axis < 3; ++axis)
        toward_centre += normal[axis] * (centre[axis] - position[axis]);
      if (toward_centre > 0) ++inwards;
    }
    return 2 * inwards > samples_.size();
  }

  Inspector& inspector_;
  std::span<ObjectDraws> objects_;
  std::vector<Sample> samples_;
};

}  // namespace

WarningFinder::WarningFinder(Inspector& inspector, std::vector<DrawFunnel>& draws)
    : inspector_(inspector), draws_(draws), evidence_(draws.size()) {}

void WarningFinder::on_command(const CommandEvent& event) {
  const auto* draw = event.command.as<command::Draw>();
  if (draw == nullptr || draw->count == 0) return;
  const MapSet maps = sampled_maps(inspector_.gpu().registers());
  for (u32 map = 0; map < map_count; ++map) {
    if (maps[map]) check_texture(draws_.at(event.draw - inspector_.start().draw), map);
  }
}

void WarningFinder::check_texture(DrawFunnel& draw, u32 map) {
  const Registers& registers = inspector_.gpu().registers();
  const TextureFormat format = registers.get<bp::TextureImage>(map).format;
  if (name_of(format).empty()) {
    return draw.warnings.push_back(
        {WarningKind::texture_format,
         fmt::format("map {} has texture format {}, which does not exist", map,
                     static_cast<u32>(format))});
  }
  if (registers.get<bp::TextureEvenRegion>(map).preloaded) return;

  const Memory& memory = inspector_.gpu().memory();
  const TextureShape shape = TextureShape::of_map(registers, map);
  const u32 address = memory.physical(texture_address(registers, map));
  const auto [entry, is_new] = guesses_.try_emplace(address);
  Guess& guess = entry->second;
  if (is_new || guess.shape != shape ||
      memory.changed_since(guess.memory_version, address, shape.size()))
    guess = {shape, memory.version(), likelier_format(shape, memory.from(address))};
  if (!guess.likelier) return;
  draw.warnings.push_back(
      {WarningKind::texture_format,
       fmt::format("the texture format is probably wrong: map {} is read as {}, but its bytes look "
                   "like {}",
                   map, name_of(format), name_of(*guess.likelier))});
}

void WarningFinder::on_triangle(const TriangleTrace& triangle) {
  Evidence& evidence = evidence_.at(triangle.draw - inspector_.start().draw);
  evidence.facing.add(triangle);
  // A NaN does no harm in a triangle that is never drawn.
  if (triangle.fate != TriangleFate::rasterized) return;
  evidence.nan_normal |= triangle.nan_normal;
  evidence.nan_tex_coord |= triangle.nan_tex_coord;
}

bool WarningFinder::is_inside_out(const ObjectDraws& object, u64 screen_pixels) const {
  Facing facing;
  u64 opaque = 0;
  u64 seen = 0;
  for (u32 number = object.first; number < object.end; ++number) {
    const DrawFunnel& draw = draws_[number];
    // What fills the screen is a room or a sky, which is meant to be seen from within.
    if (draw.fragments >= screen_pixels) return false;
    facing.add(evidence_[number].facing);
    opaque += draw.fragments - draw.failed_alpha - draw.transparent;
    seen += draw.visible + draw.in_textures;
  }
  // An outline is a larger copy of its object, drawn inside out on purpose and nearly all hidden.
  return facing.is_inside_out() && 4 * seen >= opaque;
}

void WarningFinder::warn_of_inside_out(std::vector<ObjectDraws> objects) {
  const Rect screen = inspector_.displayed_area();
  const u64 screen_pixels = static_cast<u64>(screen.width()) * screen.height();
  std::erase_if(objects,
                [&](const ObjectDraws& object) { return !is_inside_out(object, screen_pixels); });
  if (objects.empty()) return;
  RoomFinder rooms(inspector_, objects);
  const ObserverHandle observing = inspector_.observe(rooms);
  inspector_.run(inspector_.listing().commands.size());
  for (const auto& [first, end, cull, is_room] : objects) {
    if (is_room) continue;
    const std::string text = fmt::format(
        "the cull mode or the winding is probably wrong: cull={} removes the object's near side, "
        "so it is seen inside out",
        name_of(cull));
    for (u32 number = first; number < end; ++number)
      draws_[number].warnings.push_back({WarningKind::inside_out, text});
  }
}

void WarningFinder::finish() {
  const Listing& listing = inspector_.listing();
  RegisterWalk walk(inspector_);
  std::vector<ObjectDraws> objects;
  u32 object_row = 0;
  for (u32 number = 0; number < draws_.size(); ++number) {
    const CommandIndex command = listing.draws[number];
    const Registers& registers = walk.after(command);
    const Cull cull = registers.get<bp::GenMode>().cull;
    const u32 row = registers.get<xf::MatrixIndexA>().position;
    if (number == 0 || cull != objects.back().cull || row != object_row ||
        moves_objects(listing, listing.draws[number - 1], command))
      objects.push_back({number, number, cull});
    ++objects.back().end;
    object_row = row;

    const command::Draw& draw = *inspector_.draw_at(command);
    std::vector<DrawWarning>& warnings = draws_[number].warnings;
    if (draws_[number].count(TriangleFate::not_finite) > 0) {
      warnings.push_back({WarningKind::nan_position, cause_of_nan_positions(draw, registers) +
                                                         ", so triangles have no position"});
    }
    if (evidence_[number].nan_normal && lights_read_normals(registers)) {
      warnings.push_back({WarningKind::nan_normal, cause_of_nan_normals(draw, registers) +
                                                       ", so the lights get normals that are NaN"});
    }
    if (evidence_[number].nan_tex_coord) {
      warnings.push_back({WarningKind::nan_tex_coord,
                          "texture coordinates are NaN: a texture matrix holds one, or a texgen "
                          "normalises a zero vector"});
    }
  }
  warn_of_inside_out(std::move(objects));
}

}  // namespace vaquita::inspect
