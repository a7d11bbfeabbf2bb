#include "console/graphics/uploads.hpp"

#include <vaquita/gx/texture_layout.hpp>

#include "gx/sampled_maps.hpp"
#include "gx/tmem_layout.hpp"

namespace vaquita::console {
namespace {

using hazards::BufferUse;

}  // namespace

void Uploads::send_inputs(const Command& command, const Registers& registers, u64 offset) {
  if (const auto* draw = command.as<command::Draw>()) {
    if (draw->count == 0) return;
    send_vertices(*draw, registers, offset);
    send_textures(*draw, registers, offset);
  } else if (const auto* load = command.as<command::LoadIndexed>()) {
    const u32 address = registers.get<cp::ArrayBase>(load->array).address +
                        load->index * registers.get<cp::ArrayStride>(load->array).bytes;
    send({address, 4 * load->words, BufferUse::xf_array, offset});
  } else if (const auto* write = command.as<command::LoadBp>()) {
    if (write->address == bp::PaletteLoad::slot.base) {
      const RamInput palette{
          gpu_memory_.physical(registers.get<bp::PaletteSource>().line * line_size),
          registers.get<bp::PaletteLoad>().lines * line_size, BufferUse::palette, offset};
      send_first_judged(palette, static_cast<u32>(checks.rules.meant_size(palette.access())));
    } else if (write->address == bp::Preload::slot.base) {
      const auto preload = registers.get<bp::Preload>();
      const u32 lines = preload.tiles * (preload.kind == PreloadKind::bits32 ? 2 : 1);
      send({registers.get<bp::PreloadSource>().line * line_size, lines * line_size,
            BufferUse::texture, offset});
    }
  }
}

void Uploads::send_vertices(const command::Draw& draw, const Registers& registers, u64 offset) {
  for (u32 array = 0; array < attribute_count; ++array) {
    const AttributeLayout& attribute = draw.layout->attributes[array];
    if (!attribute.indexed()) continue;
    u32 lowest = UINT32_MAX;
    u32 highest = 0;
    for (u32 vertex = 0; vertex < draw.count; ++vertex) {
      if (draw.layout->skips(draw.vertex(vertex))) continue;
      for (u32 which = 0; which < attribute.indices; ++which) {
        const u32 index = attribute.index(draw.vertex(vertex), which);
        lowest = std::min(lowest, index);
        highest = std::max(highest, index);
      }
    }
    if (lowest > highest) return;
    const u32 stride = registers.get<cp::ArrayStride>(array).bytes;
    send({registers.get<cp::ArrayBase>(array).address + lowest * stride,
          (highest - lowest) * stride + attribute.data_size, BufferUse::vertex_array, offset});
  }
}

void Uploads::send_textures(const command::Draw& draw, const Registers& registers, u64 offset) {
  const MapSet maps = sampled_maps(registers);
  for (u32 map = 0; map < map_count; ++map) {
    if (!maps[map] || registers.get<bp::TextureEvenRegion>(map).preloaded) continue;
    const TextureShape shape = TextureShape::of_map(registers, map);
    const bool judged = checks.is_on() && !hazards::covers_nothing(draw);
    send_first_judged({texture_address(registers, map), shape.size(), BufferUse::texture, offset},
                      judged ? hazards::stored_levels(shape).size() : 0);
  }
}

/// Sends all of an input, of which the program answers only for the first bytes.
void Uploads::send_first_judged(const RamInput& input, u32 judged_size) {
  checks.check_input(in_memory({input.address, judged_size, input.use, input.offset}));
  upload(in_memory(input));
}

ByteSpan Uploads::send_list(command::CallList call, u64 offset) {
  const u32 address = gpu_memory_.physical(call.address / line_size * line_size);
  const auto size = static_cast<u32>(
      std::min<std::size_t>(call.size / line_size * line_size, gpu_memory_.from(address).size()));
  send({address, size, BufferUse::called_list, offset});
  return ram_.view(address, size);
}

void Uploads::send(const RamInput& input) { send_first_judged(input, input.size); }

/// Gives an input its physical address, and cuts it off at the end of memory.
RamInput Uploads::in_memory(RamInput input) const {
  input.address = gpu_memory_.physical(input.address);
  input.size =
      static_cast<u32>(std::min<std::size_t>(input.size, gpu_memory_.from(input.address).size()));
  return input;
}

void Uploads::upload(const RamInput& input) {
  if (input.size == 0) return;

  const std::size_t start = ram_.index_of(input.address, input.size);
  const std::size_t first_line = start / Ram::line_size;
  const std::size_t end_line = (start + input.size - 1) / Ram::line_size + 1;
  const u8* marks = ram_.line_marks();
  const auto is_changed = [](u8 mark) { return (mark & Ram::changed) != 0; };

  for (std::size_t page = first_line / Ram::lines_per_page; page * Ram::lines_per_page < end_line;
       ++page) {
    if (ram_.page_marks()[page] == 0) continue;
    const u8* page_start = marks + page * Ram::lines_per_page;
    const u8* end = std::min(page_start + Ram::lines_per_page, marks + end_line);
    for (const u8* run = std::max(page_start, marks + first_line);
         (run = std::find_if(run, end, is_changed)) != end;) {
      const u8* run_end = std::find_if_not(run, end, is_changed);
      upload_lines(input, run - marks, run_end - marks);
      run = run_end;
    }
    ram_.page_marks()[page] =
        std::any_of(page_start, page_start + Ram::lines_per_page, is_changed) ? 1 : 0;
  }
}

void Uploads::upload_lines(const RamInput& input, std::size_t first, std::size_t end) {
  for (std::size_t line = first; line < end; ++line) ram_.line_marks()[line] &= ~Ram::changed;
  const auto address = static_cast<u32>(input.address + first * Ram::line_size -
                                        ram_.index_of(input.address, input.size));
  const ByteSpan bytes = ram_.view(address, (end - first) * Ram::line_size);
  stream_.add(MemoryUpdate{.address = address, .data = SharedBytes({bytes.begin(), bytes.end()})});
}

void Uploads::take_copy(const CopyPlan& copy, u64 offset) {
  checks.check_copy(copy, offset);
  for (u32 row = 0; row < copy.rows; ++row) {
    const u32 address = gpu_memory_.physical(copy.address + row * copy.stride);
    const ByteSpan rest = gpu_memory_.from(address);
    const ByteSpan bytes = rest.first(std::min<std::size_t>(copy.row_bytes, rest.size()));
    if (bytes.empty()) continue;
    // Both memories now hold the same bytes, so this write is not marked as a change.
    const std::size_t start = ram_.index_of(address, bytes.size());
    std::ranges::copy(bytes, ram_.bytes() + start);
    for (u8& mark :
         std::span(ram_.line_marks() + start / Ram::line_size, bytes.size() / Ram::line_size))
      mark &= Ram::loaded;
  }
}

}  // namespace vaquita::console
