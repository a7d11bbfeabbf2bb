#include "analysis/hazards/out_of_step_watch.hpp"

#include <utility>

#include "gx/catalog.hpp"

namespace vaquita::hazards {
namespace {

/// The first byte of every float from 0.5 to 2. A console takes it for a command with no effect.
constexpr u8 float_opening = 0x3F;
/// Read as a draw, a negative float nearly always gives a count of zero, or one above this.
constexpr u32 most_likely_vertices = 0xFFF;
/// Every float from 2 to 8 starts with the opcode of a display list's call. A call of more bytes
/// than this is taken for such a float.
constexpr u32 longest_likely_list = 0x100'0000;
/// The bytes from 1 to this are commands with no effect. No library sends them, but small integers
/// do.
constexpr u8 last_small_nop = 0x07;
constexpr std::string_view more_vertex_data = "what follows looks like more vertex data";

/// The upper 12 bits of an XF load's length are unused, and programs leave them zero.
bool has_clean_header(const Command& xf_load) { return read_big_endian<2>(&xf_load.bytes[1]) < 16; }

/// A write to something that exists, which garbage seldom is. Small integers do decode to writes to
/// the first CP registers, so those do not count.
bool is_plausible_load(const Command& command) {
  if (const auto* load = command.as<command::LoadBp>())
    return find_register(Bus::bp, load->address).has_value();
  if (const auto* load = command.as<command::LoadCp>())
    return load->address >= cp::MatrixIndexA::slot.base && find_register(Bus::cp, load->address);
  const auto* load = command.as<command::LoadXf>();
  return load != nullptr && has_clean_header(command) && load->address < xf::address_count;
}

/// What vertex data often decodes to, and programs have no reason to send.
bool is_odd(const Command& command) {
  return command.as<command::LoadXf>() != nullptr ? !has_clean_header(command)
                                                  : command.bytes[0] == float_opening;
}

bool opens_with_float(const command::Draw& draw) {
  const AttributeLayout& position = (*draw.layout)[Attribute::position];
  return position.mode == AttributeMode::direct && position.type == ComponentType::float32 &&
         position.offset == 0;
}

bool is_register_load(u8 first_byte) {
  const auto opcode = static_cast<Opcode>(first_byte);
  return opcode == Opcode::load_bp || opcode == Opcode::load_cp || opcode == Opcode::load_xf;
}

/// How many vertices at the end of a draw make up no whole primitive.
u32 leftover_vertices(const command::Draw& draw) {
  // In the order of Primitive. Strips and fans have a use for every further vertex.
  constexpr std::array<u32, 8> vertices_per_primitive{4, 4, 3, 1, 1, 2, 1, 1};
  return draw.count % vertices_per_primitive[static_cast<u32>(draw.primitive)];
}

}  // namespace

/// An opcode is a large index of 8 bits, and the start of a huge one of 16.
bool OutOfStepWatch::IndexRange::add(u32 index, AttributeMode mode) {
  constexpr u64 fewest_to_judge_by = 4;
  constexpr u32 usual_step = 15;
  const u32 factor = mode == AttributeMode::index16 ? 8 : 2;
  const bool leaps = count++ >= fewest_to_judge_by && index > factor * highest + usual_step;
  highest = std::max(highest, index);
  return leaps;
}

void OutOfStepWatch::on_command(const Command& command) {
  if (command.bytes[0] <= last_small_nop) return on_nop(command.bytes[0]);
  if (const auto swallowed = std::exchange(swallowed_, {});
      swallowed && swallowed->missing_bytes == zeros_)
    blame_swallowing(swallowed->vertex);
  if (const auto* load = command.as<command::LoadCp>()) {
    const u32 array = load->address - cp::ArrayBase::slot.base;
    if (array < attribute_count) indices_[array] = {};
  }

  if (const auto* draw = command.as<command::Draw>()) return on_draw(*draw, command.bytes[0]);
  if (is_plausible_load(command)) return regain_step();
  if (is_odd(command)) return on_odd_command();
  if (const auto* call = command.as<command::CallList>(); call && call->size > longest_likely_list)
    return blame_last_draw(more_vertex_data);
  if (command.as<command::Unknown>() == nullptr || is_out_of_step_) return;
  const std::string opcode = fmt::format("{:#04x}", command.bytes[0]);
  blame_last_draw("what follows runs into the unknown opcode " + opcode);
  log_.report(rules::unknown_opcode, {}, opcode + " is no opcode, and would hang a console");
  is_out_of_step_ = true;
}

void OutOfStepWatch::on_truncated_command(u64 offset, ByteSpan bytes, const std::string& cause) {
  if (is_out_of_step_) return;
  const Site site = log_.site_at(offset);
  const bool is_draw = bytes.size() >= 3 && bytes[0] >= static_cast<u8>(Opcode::draw);
  const u32 count = is_draw ? read_big_endian<2>(&bytes[1]) : 0;
  if (is_draw && odd_commands_ == 0 && is_likely_draw(bytes[0], count)) {
    return log_.report_at(site, rules::out_of_step,
                          fmt::format("this draw announces {} vertices, but the stream ends after "
                                      "{} bytes of them",
                                      count, bytes.size() - 3));
  }
  if (is_draw || odd_commands_ > 0) blame_last_draw("what follows is no whole command");
  if (!is_out_of_step_) log_.report_at(site, rules::unfinished_command, cause);
}

bool OutOfStepWatch::is_likely_draw(u8 opcode, u32 count) const {
  return count > 0 && (count <= most_likely_vertices ||
                       (last_draw_ ? opcode == last_draw_->opcode : !is_out_of_step_));
}

void OutOfStepWatch::on_draw(const command::Draw& draw, u8 opcode) {
  if (!is_likely_draw(opcode, draw.count)) {
    if (odd_commands_ > 0) on_odd_command();
    return;
  }
  if (is_out_of_step_) return;
  regain_step();
  last_draw_ = {log_.site(), opcode, draw.count, draw.layout->size, opens_with_float(draw)};
  zeros_ = 0;
  swallowed_ = find_commands_among_indices(draw, opcode);
  if (const std::optional<u32> vertex = first_vertex_that_is_a_command(draw)) {
    blame_swallowing(*vertex);
  } else if (swallowed_ && (swallowed_->missing_bytes == 0 || leftover_vertices(draw) != 0)) {
    blame_swallowing(swallowed_->vertex);
  } else if (log_.site().offset < source_frame_start_ && !log_.site().list_address) {
    blame_last_draw("they run on past the end of the frame");
  }
}

/// Small indices and integers that are left over from a draw decode to these, and to nothing worse.
void OutOfStepWatch::on_nop(u8 opcode) {
  if (opcode == static_cast<u8>(Opcode::nop)) {
    ++zeros_;
  } else if (swallowed_ && last_draw_) {
    blame_swallowing(swallowed_->vertex);
  } else if (last_draw_ && !last_draw_->opens_with_float) {
    blame_last_draw(more_vertex_data);
  }
}

void OutOfStepWatch::on_odd_command() {
  if (last_draw_ && ++odd_commands_ == 2) blame_last_draw(more_vertex_data);
}

void OutOfStepWatch::regain_step() {
  last_draw_.reset();
  odd_commands_ = 0;
  is_out_of_step_ = false;
}

std::size_t OutOfStepWatch::plausible_load_size(ByteSpan bytes) {
  if (bytes.empty() || !is_register_load(bytes[0])) return 0;
  const std::optional<Command> command = decoder_.decode(bytes);
  return command && is_plausible_load(*command) ? command->bytes.size() : 0;
}

/// A draw that announces too many vertices takes the next commands for its last ones. A float that
/// starts with a load's opcode is an absurd coordinate, so every vertex of floats is searched.
/// Integers can well start so, and are searched only in the vertices that make no whole primitive.
std::optional<u32> OutOfStepWatch::first_vertex_that_is_a_command(const command::Draw& draw) {
  constexpr std::array<u8, 7> padding{};
  for (u32 vertex = opens_with_float(draw) ? 0 : draw.count - leftover_vertices(draw);
       vertex < draw.count; ++vertex) {
    const ByteSpan bytes = draw.vertices.subspan(vertex * draw.layout->size);
    const ByteSpan after = bytes.subspan(plausible_load_size(bytes));
    if (after.size() == bytes.size()) continue;
    // libogc follows a draw-done command with zeros, and not with another load.
    const bool padded = bytes[1] == bp::DrawDone::slot.base && after.size() >= padding.size() &&
                        std::ranges::equal(after.first(padding.size()), padding);
    if (padded || plausible_load_size(after) != 0) return vertex;
  }
  return {};
}

/// Indices can have any value, so they are taken for commands only where one leaps out of its
/// array's range, and all the rest of the draw, from about there, reads as sound commands.
std::optional<OutOfStepWatch::SwallowedCommands> OutOfStepWatch::find_commands_among_indices(
    const command::Draw& draw, u8 opcode) {
  // The first bytes of a load may well pass for indices.
  constexpr u32 most_bytes_before_leap = 8;
  constexpr u32 likely_excess = 32;
  const VertexLayout& layout = *draw.layout;
  // Only a vertex's first index is followed, since an opcode would come in its place.
  const auto attribute = std::ranges::find_if(layout.attributes, &AttributeLayout::indexed);
  if (attribute == layout.attributes.end()) return {};
  IndexRange& range = indices_[attribute - layout.attributes.begin()];

  // No leap is needed where a primitive is unfinished, if the commands end just with the draw.
  for (u32 vertex = draw.count - std::min<u32>(draw.count, likely_excess);
       leftover_vertices(draw) != 0 && vertex < draw.count; ++vertex) {
    const ByteSpan rest = draw.vertices.subspan(vertex * layout.size);
    if (overhang_of_commands(rest, opcode, layout.size) == 0U) return SwallowedCommands{vertex};
  }
  for (u32 leap = 0; leap < draw.count; ++leap) {
    const IndexRange before = range;
    if (!range.add(attribute->index(draw.vertex(leap)), attribute->mode)) continue;
    // A draw's own first vertex is never suspected.
    const u32 first = leap - std::min(leap, most_bytes_before_leap / layout.size);
    for (u32 vertex = std::max(first, 1U); vertex <= leap; ++vertex) {
      const ByteSpan rest = draw.vertices.subspan(vertex * layout.size);
      if (const auto overhang = overhang_of_commands(rest, opcode, layout.size)) {
        range = before;
        return SwallowedCommands{vertex, *overhang};
      }
    }
  }
  return {};
}

/// If the bytes read as loads, padding and draws of the same format as `opcode`, how many more the
/// last of those needs.
std::optional<std::size_t> OutOfStepWatch::overhang_of_commands(ByteSpan bytes, u8 opcode,
                                                                u32 vertex_size) {
  constexpr u8 primitive_bits = 0x38;
  std::size_t next = 0;
  while (next < bytes.size()) {
    // Zeros stand for the bytes past the end. Any others there would give the draw away themselves.
    std::array<u8, 5 + 4 * command::LoadXf::max_words> command{};
    std::copy_n(&bytes[next], std::min(command.size(), bytes.size() - next), command.begin());
    std::size_t size = plausible_load_size(command);
    if ((command[0] & ~primitive_bits) == (opcode & ~primitive_bits)) {
      const u32 count = read_big_endian<2>(&command[1]);
      const bool count_is_cut_off = next + 3 > bytes.size();
      if ((count > 0 || count_is_cut_off) && count <= most_likely_vertices)
        size = 3 + count * vertex_size;
    }
    if (command[0] == static_cast<u8>(Opcode::nop) && next > 0) size = 1;
    if (size == 0) return {};
    next += size;
  }
  return next - bytes.size();
}

void OutOfStepWatch::blame_swallowing(u32 vertex) {
  blame_last_draw(fmt::format("after {} of them come commands", vertex));
}

void OutOfStepWatch::blame_last_draw(std::string_view symptom) {
  if (!last_draw_) return;
  log_.report_at(last_draw_->site, rules::out_of_step,
                 fmt::format("this draw announces {} vertices of {} bytes, but {}",
                             last_draw_->count, last_draw_->vertex_size, symptom));
  last_draw_.reset();
  is_out_of_step_ = true;
}

}  // namespace vaquita::hazards
