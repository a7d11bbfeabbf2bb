#include <vaquita/analysis/inspect/draw_geometry.hpp>

#include "base/require.hpp"
#include "gx/faces.hpp"

namespace vaquita::inspect {
namespace {

/// The Gpu must have the registers of the draw.
DrawGeometry geometry_of(Gpu& gpu, const command::Draw& draw, CommandIndex command) {
  const Registers& registers = gpu.registers();
  DrawGeometry geometry{.command = command,
                        .primitive = draw.primitive,
                        .vertices = {},
                        .faces = {},
                        .projection = registers.get<xf::ProjectionMode>().kind,
                        .cull = registers.get<bp::GenMode>().cull};
  if (!(*draw.layout)[Attribute::position].present()) return geometry;

  const bool has_color = registers.get<xf::ChannelCount>().count > 0;
  const bool has_normal = (*draw.layout)[Attribute::normal].present();
  std::vector<u32> drawn;
  for (const VertexTrace& trace : gpu.trace_vertices(draw)) {
    const auto number = static_cast<u32>(geometry.vertices.size());
    const bool skipped = draw.layout->skips(draw.vertex(number));
    if (!skipped) drawn.push_back(number);
    geometry.vertices.push_back(
        {.skipped = skipped,
         .model = trace.position,
         .normal = has_normal ? trace.normal : std::array<float, 3>{},
         .eye = trace.eye,
         .eye_normal = has_normal ? trace.eye_normal : std::array<float, 3>{},
         .clip = trace.clip,
         .matrix_row = trace.matrix_row,
         .color = has_color ? trace.lit_colors[0] : Rgba8{255, 255, 255}});
  }
  for (u32 face = 0; face < face_count(draw.primitive, static_cast<u32>(drawn.size())); ++face) {
    const auto [a, b, c] = face_corners(draw.primitive, face);
    geometry.faces.push_back({drawn[a], drawn[b], drawn[c]});
  }
  return geometry;
}

class GeometryTracer : public Observer {
 public:
  explicit GeometryTracer(Inspector& inspector) : inspector_(inspector) {}

  void on_command(const CommandEvent& event) override {
    const auto* draw = event.command.as<command::Draw>();
    const std::vector<CommandIndex>& commands = inspector_.listing().draws;
    if (draw == nullptr || vertices_ >= max_traced_vertices || draws.size() == commands.size())
      return;
    vertices_ += std::max<u32>(draw->count, 1);
    draws.push_back(geometry_of(inspector_.gpu(), *draw, commands[draws.size()]));
  }

  std::vector<DrawGeometry> draws;

 private:
  Inspector& inspector_;
  std::size_t vertices_ = 0;
};

}  // namespace

std::vector<DrawGeometry> trace_geometry(Inspector& inspector) {
  GeometryTracer tracer(inspector);
  const ObserverHandle observing = inspector.observe(tracer);
  inspector.run(inspector.listing().commands.size());
  return std::move(tracer.draws);
}

DrawGeometry trace_geometry(Inspector& inspector, CommandIndex draw) {
  const command::Draw* command = inspector.draw_at(draw);
  require(command != nullptr, "command {} is no draw", draw);
  return geometry_of(inspector.seek(draw), *command, draw);
}

}  // namespace vaquita::inspect
