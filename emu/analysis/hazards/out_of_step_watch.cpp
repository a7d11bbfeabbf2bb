#include "analysis/hazards/out_of_step_watch.hpp"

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

/// How many vertices at the end of a draw make up no whole primitive.
u32 leftover_vertices(const command::Draw& draw) {
  // In the order of Primitive. Strips and fans have a use for every further vertex.
  constexpr std::array<u32, 8> vertices_per_primitive{4, 4, 3, 1, 1, 2, 1, 1};
  return draw.count % vertices_per_primitive[static_cast<u32>(draw.primitive)];
}

}  // namespace

void OutOfStepWatch::on_command(const Command& command) {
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
  last_draw_ = {log_.site(), opcode, draw.count, draw.layout->size};
  if (const std::optional<u32> vertex = first_vertex_that_is_a_command(draw)) {
    blame_last_draw(fmt::format("after {} of them come commands", *vertex));
  } else if (log_.site().offset < source_frame_start_ && !log_.site().list_address) {
    blame_last_draw("they run on past the end of the frame");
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
  const auto opcode = static_cast<Opcode>(bytes.empty() ? 0 : bytes[0]);
  if (opcode != Opcode::load_bp && opcode != Opcode::load_cp && opcode != Opcode::load_xf) return 0;
  const std::optional<Command> command = decoder_.decode(bytes);
  return command && is_plausible_load(*command) ? command->bytes.size() : 0;
}

/// A draw that announces too many vertices takes the next commands for its last ones. A float that
/// starts with a load's opcode is an absurd coordinate, so every vertex of floats is searched.
/// Integers can well start so, and are searched only in the vertices that make no whole primitive.
std::optional<u32> OutOfStepWatch::first_vertex_that_is_a_command(const command::Draw& draw) {
  const AttributeLayout& position = (*draw.layout)[Attribute::position];
  const bool opens_with_float = position.mode == AttributeMode::direct &&
                                position.type == ComponentType::float32 && position.offset == 0;
  constexpr std::array<u8, 7> padding{};
  for (u32 vertex = opens_with_float ? 0 : draw.count - leftover_vertices(draw);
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

void OutOfStepWatch::blame_last_draw(std::string_view symptom) {
  if (!last_draw_) return;
  log_.report_at(last_draw_->site, rules::out_of_step,
                 fmt::format("this draw announces {} vertices of {} bytes, but {}",
                             last_draw_->count, last_draw_->vertex_size, symptom));
  last_draw_.reset();
  is_out_of_step_ = true;
}

}  // namespace vaquita::hazards
