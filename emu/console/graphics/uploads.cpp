#include "console/graphics/uploads.hpp"

#include <fmt/format.h>

#include <vaquita/gx/texture_layout.hpp>

#include "gx/sampled_maps.hpp"
#include "gx/tmem_layout.hpp"

namespace vaquita::console {
namespace {

constexpr std::size_t lines_per_page = Ram::page_size / Ram::line_size;
constexpr std::size_t most_inputs_in_flight = 1 << 16;
constexpr std::size_t most_unawaited_copies = 16;

}  // namespace

void Uploads::send_inputs(const Command& command, const Registers& registers, u64 offset) {
  if (const auto* draw = command.as<command::Draw>()) {
    if (draw->count == 0) return;
    send_vertices(*draw, registers, offset);
    send_textures(registers, offset);
  } else if (const auto* load = command.as<command::LoadIndexed>()) {
    const u32 address = registers.get<cp::ArrayBase>(load->array).address +
                        load->index * registers.get<cp::ArrayStride>(load->array).bytes;
    send({address, 4 * load->words, "an array of matrices or lights", offset});
  } else if (const auto* write = command.as<command::LoadBp>()) {
    if (write->address == bp::PaletteLoad::slot.base) {
      send({registers.get<bp::PaletteSource>().line * line_size,
            registers.get<bp::PaletteLoad>().lines * line_size, "a palette", offset});
    } else if (write->address == bp::Preload::slot.base) {
      const auto preload = registers.get<bp::Preload>();
      const u32 lines = preload.tiles * (preload.kind == PreloadKind::bits32 ? 2 : 1);
      send({registers.get<bp::PreloadSource>().line * line_size, lines * line_size, "a texture",
            offset});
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
          (highest - lowest) * stride + attribute.data_size, "a vertex array", offset});
  }
}

void Uploads::send_textures(const Registers& registers, u64 offset) {
  const MapSet maps = sampled_maps(registers);
  for (u32 map = 0; map < map_count; ++map) {
    if (!maps[map] || registers.get<bp::TextureEvenRegion>(map).preloaded) continue;
    send({texture_address(registers, map), TextureShape::of_map(registers, map).size(), "a texture",
          offset});
  }
}

ByteSpan Uploads::send_list(command::CallList call, u64 offset) {
  const u32 address = gpu_memory_.physical(call.address / line_size * line_size);
  const auto size = static_cast<u32>(
      std::min<std::size_t>(call.size / line_size * line_size, gpu_memory_.from(address).size()));
  send({address, size, "a display list", offset});
  return ram_.view(address, size);
}

void Uploads::send(Input input) {
  input.address = gpu_memory_.physical(input.address);
  input.size =
      static_cast<u32>(std::min<std::size_t>(input.size, gpu_memory_.from(input.address).size()));
  if (input.size == 0) return;

  const std::size_t start = ram_.index_of(input.address, input.size);
  const std::size_t first_line = start / Ram::line_size;
  const std::size_t end_line = (start + input.size - 1) / Ram::line_size + 1;
  const u8* marks = ram_.line_marks();
  const auto is_changed = [](u8 mark) { return (mark & Ram::changed) != 0; };
  bool checked = !report;

  for (std::size_t page = first_line / lines_per_page; page * lines_per_page < end_line; ++page) {
    if (ram_.page_marks()[page] == 0) continue;
    const u8* page_start = marks + page * lines_per_page;
    const u8* end = std::min(page_start + lines_per_page, marks + end_line);
    for (const u8* run = std::max(page_start, marks + first_line);
         (run = std::find_if(run, end, is_changed)) != end;) {
      if (const auto earlier = in_flight_.find(input.address);
          !std::exchange(checked, true) && earlier != in_flight_.end())
        check_unchanged(earlier->second);
      const u8* run_end = std::find_if_not(run, end, is_changed);
      send_lines(input, run - marks, run_end - marks);
      run = run_end;
    }
    ram_.page_marks()[page] =
        std::any_of(page_start, page_start + lines_per_page, is_changed) ? 1 : 0;
  }
  if (report && in_flight_.size() < most_inputs_in_flight)
    in_flight_.try_emplace(input.address, input);
}

/// A line that an input shares with other variables may be dirty because of those, and so proves
/// nothing.
bool Uploads::has_whole_line(const Input& input, std::size_t line) const {
  const std::size_t start = ram_.index_of(input.address, input.size);
  return line * Ram::line_size >= start && (line + 1) * Ram::line_size <= start + input.size;
}

bool Uploads::differs_from_gpus(const Input& input, std::size_t line) const {
  const auto address = static_cast<u32>(input.address + line * Ram::line_size -
                                        ram_.index_of(input.address, input.size));
  return !std::ranges::equal(ram_.view(address, Ram::line_size),
                             gpu_memory_.from(address).first(Ram::line_size));
}

void Uploads::send_lines(const Input& input, std::size_t first, std::size_t end) {
  bool unflushed = false;
  for (std::size_t line = first; line < end; ++line) {
    u8& mark = ram_.line_marks()[line];
    mark &= ~Ram::changed;
    unflushed = unflushed || (report && (mark & Ram::unflushed) != 0 &&
                              has_whole_line(input, line) && differs_from_gpus(input, line));
  }
  if (unflushed) {
    report({ProgramHazard::Kind::unflushed_data,
            fmt::format("the GPU reads {} that was never flushed from the CPU's cache", input.what),
            input.offset});
  }

  const auto address = static_cast<u32>(input.address + first * Ram::line_size -
                                        ram_.index_of(input.address, input.size));
  const ByteSpan bytes = ram_.view(address, (end - first) * Ram::line_size);
  stream_.add(MemoryUpdate{.address = address, .data = SharedBytes({bytes.begin(), bytes.end()})});
}

void Uploads::take_copy(const CopyPlan& copy, u64 offset) {
  if (report && !copy.control.to_xfb) watch_result(copy, offset);
  bool over_cached_data = false;
  for (u32 row = 0; row < copy.rows; ++row) {
    const u32 address = gpu_memory_.physical(copy.address + row * copy.stride);
    const ByteSpan rest = gpu_memory_.from(address);
    const ByteSpan bytes = rest.first(std::min<std::size_t>(copy.row_bytes, rest.size()));
    if (bytes.empty()) continue;
    // Both memories now hold the same bytes, so this write is not marked as a change.
    const std::size_t start = ram_.index_of(address, bytes.size());
    std::ranges::copy(bytes, ram_.bytes() + start);
    const std::span marks(ram_.line_marks() + start / Ram::line_size,
                          bytes.size() / Ram::line_size);
    over_cached_data = over_cached_data || (report && std::ranges::any_of(marks, [](u8 mark) {
                                              return (mark & Ram::unflushed) != 0;
                                            }));
    std::ranges::fill(marks, 0);
  }
  // An XFB is written anew for each frame, so a stale line spoils it only for a moment.
  if (!over_cached_data || copy.control.to_xfb) return;
  report({ProgramHazard::Kind::copy_over_cached_data,
          "a copy writes memory that the CPU's cache holds unflushed data for, which may later "
          "overwrite it",
          offset});
}

void Uploads::watch_result(const CopyPlan& copy, u64 offset) {
  if (unawaited_copies_.size() == most_unawaited_copies) return;
  // What lies between the rows of a copy with gaps is not the copy's, so only its first is watched.
  const u32 rows = copy.stride == copy.row_bytes ? copy.rows : 1;
  unawaited_copies_.push_back(
      {gpu_memory_.physical(copy.address), rows * copy.row_bytes, "a copy", offset});
  watch_loads_from(std::ranges::min(unawaited_copies_, {}, &Input::address).address);
}

void Uploads::note_load(u32 address) {
  const auto copy = std::ranges::find_if(unawaited_copies_, [&](const Input& result) {
    return address - result.address < result.size;
  });
  if (copy == unawaited_copies_.end()) return;
  report({ProgramHazard::Kind::copy_read_early,
          "the CPU reads what this copy writes, without having waited for the GPU", copy->offset});
  unawaited_copies_.erase(copy);
}

void Uploads::check_unchanged(const Input& input) {
  const std::size_t start = ram_.index_of(input.address, input.size);
  for (std::size_t line = start / Ram::line_size; line * Ram::line_size < start + input.size;
       ++line) {
    if (ram_.page_marks()[line / lines_per_page] == 0) {
      line += lines_per_page - 1 - line % lines_per_page;
    } else if ((ram_.line_marks()[line] & Ram::changed) != 0 && has_whole_line(input, line) &&
               differs_from_gpus(input, line)) {
      return report({ProgramHazard::Kind::changed_early,
                     fmt::format("{} that is read here was changed before draw-done, when the GPU "
                                 "may not have read it yet",
                                 input.what),
                     input.offset});
    }
  }
}

void Uploads::note_gpu_finished() {
  unawaited_copies_.clear();
  watch_loads_from(UINT32_MAX);

  // In the order of the stream, so that findings do not depend on a hash table's.
  std::vector<Input> inputs;
  for (const auto& [address, input] : std::exchange(in_flight_, {})) inputs.push_back(input);
  std::ranges::sort(inputs, {},
                    [](const Input& input) { return std::pair(input.offset, input.address); });
  for (const Input& input : inputs) check_unchanged(input);
}

}  // namespace vaquita::console
