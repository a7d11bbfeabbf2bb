// The parts of Gpu that look into the EFB and the texture maps, and the CPU's writes to the EFB.
#include <fmt/format.h>

#include "gpu/command/command_processor.hpp"

namespace vaquita {
namespace {

using namespace core;

void require_in_efb(Rect area) {
  if (area.empty() || area.intersect(efb_area) != area) {
    throw Error(fmt::format("{}x{} pixels at ({}, {}) do not lie inside the {}x{} EFB",
                            area.width(), area.height(), area.left, area.top, efb_width,
                            efb_height));
  }
}

Rect area_of(Point pixel) { return {pixel.x, pixel.y, pixel.x + 1, pixel.y + 1}; }

template <class Pixel>
Grid<Pixel> read_efb(CommandProcessor& processor, Rect area, bool is_depth, auto convert) {
  require_in_efb(area);
  const ChipState& state = processor.finish();
  const PixelEngine engine(state.registers());
  Grid<Pixel> grid(area.width(), area.height());
  std::array<Argb, efb_width> storage;
  const std::span<Argb> row = std::span(storage).first(area.width());
  for (int y = 0; y < area.height(); ++y) {
    processor.queue().kernels().read_row(state.efb, engine, is_depth, {area.left, area.top + y},
                                         row);
    std::ranges::transform(row, &grid.at(0, y), convert);
  }
  return grid;
}

void poke(CommandProcessor& processor, Point pixel, u32 value, bool is_depth,
          const PokeMode& mode) {
  require_in_efb(area_of(pixel));
  ChipState& state = processor.finish();
  const PixelEngine engine(state.registers(), mode);
  processor.queue().require_samples();
  processor.queue().kernels().poke(state.efb, engine, pixel, value, is_depth);
}

/// Copies part of a PixelMap out row by row. Its index is the sum of a part that depends only on x
/// and a part that depends only on y.
template <class T>
Grid<T> in_rows(CommandProcessor& processor, PixelMap<T>& map, Rect area) {
  require_in_efb(area);
  processor.finish();
  if (map.values.empty()) throw Error("no observer's Watch asks for this to be kept");
  std::array<u32, efb_width> columns;
  for (int x = 0; x < area.width(); ++x) columns[x] = PixelMap<T>::index_of({area.left + x, 0});
  Grid<T> grid(area.width(), area.height());
  for (int y = 0; y < area.height(); ++y) {
    const T* row = &map.at({0, area.top + y});
    std::transform(columns.begin(), columns.begin() + area.width(), &grid.at(0, y),
                   [row](u32 column) { return row[column]; });
  }
  return grid;
}

}  // namespace

Image Gpu::color_buffer(Rect area) {
  return read_efb<Rgba8>(*processor_, area, false, [](Argb color) { return to_rgba(color); });
}

DepthImage Gpu::depth_buffer(Rect area) {
  return read_efb<u32>(*processor_, area, true, [](u32 word) { return word & max_depth; });
}

Rect Gpu::take_drawn_area() {
  finish();
  return processor_->queue().take_drawn_area();
}

Rgba8 Gpu::peek_color(Point pixel) { return color_buffer(area_of(pixel)).pixels[0]; }

u32 Gpu::peek_depth(Point pixel) {
  const u32 depth = depth_buffer(area_of(pixel)).pixels[0];
  const PixelEngine engine(registers());
  return engine.depth.narrow ? engine.depth.codec.compress(depth) : depth;
}

void Gpu::poke_color(Point pixel, Rgba8 color, const PokeMode& mode) {
  poke(*processor_, pixel, to_argb(color), false, mode);
}

void Gpu::poke_depth(Point pixel, u32 depth, const PokeMode& mode) {
  poke(*processor_, pixel, depth & max_depth, true, mode);
}

Grid<u32> Gpu::last_writers(Rect area) {
  return in_rows(*processor_, processor_->queue().records().last_writers, area);
}

Grid<PixelTally> Gpu::tallies(Rect area) {
  return in_rows(*processor_, processor_->queue().records().tallies, area);
}

void Gpu::reset_tallies() {
  finish();
  std::ranges::fill(processor_->queue().records().tallies.values, PixelTally{});
}

Grid<PixelLayers> Gpu::layers(Rect area) {
  return in_rows(*processor_, processor_->queue().records().layers, area);
}

VertexTrace Gpu::trace_vertex(const command::Draw& draw, u32 vertex) {
  if (vertex >= draw.count)
    throw Error(fmt::format("the draw has {} vertices, so none is number {}", draw.count, vertex));
  return processor_->queue().trace_vertices(draw, vertex, 1).front();
}

std::vector<VertexTrace> Gpu::trace_vertices(const command::Draw& draw) {
  return processor_->queue().trace_vertices(draw, 0, draw.count);
}

std::vector<Image> Gpu::texture(u32 map) {
  if (map >= map_count)
    throw Error(fmt::format("there are 8 texture maps, so none is number {}", map));
  const ChipState& state = processor_->state();
  const TextureShape shape = TextureShape::of_map(registers(), map);
  const std::vector<u8> bytes = processor_->queue().textures().visible_bytes(map);
  std::vector<Image> levels;
  // The registers can name levels past the one of a single texel.
  const u32 count =
      std::min<u32>(shape.levels, std::bit_width(std::max(shape.width, shape.height)));
  for (u32 level = 0; level < count; ++level) {
    levels.push_back(decode_texture(shape, level, bytes, state.tmem.palette(registers(), map)));
  }
  return levels;
}

}  // namespace vaquita
