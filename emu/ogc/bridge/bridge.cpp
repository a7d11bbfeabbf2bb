#include "ogc/bridge/bridge.hpp"

#include <fmt/format.h>

#include <vaquita/gx/texture_layout.hpp>

#include "gx/frame_counter.hpp"
#include "ogc/linux/page_traps.hpp"

namespace vaquita::ogc {
namespace {

template <Register R>
bool is_a(u32 address) {
  for (u32 index = 0; index < R::slot.count; ++index) {
    if (R::slot.address(index) == address) return true;
  }
  return false;
}

}  // namespace

Bridge::Bridge(HostMemory& host, const GpuOptions& options,
               std::function<void(const Frame&)> on_pass)
    : host_(host),
      on_pass_(std::move(on_pass)),
      player_({.console = Console::wii, .memory_size = {}, .tmem = {}}, options) {}

std::size_t Bridge::run(ByteSpan bytes, SourceLine site) {
  log().source = site_ = site;
  const std::size_t length =
      program_.scan(bytes, [this](const Command& command, std::size_t, bool) { run(command); });
  feed_gpu();
  return length;
}

void Bridge::note_wait(Awaited awaited) {
  mirrors_.note_gpu_finished();
  checks_.note_wait(awaited);
}

void Bridge::check_copy_to_screen(double seconds_since_retrace, bool drew_since_retrace,
                                  SourceLine site) {
  checks_.rules.check_copy_to_displayed_xfb(
      {.use = BufferUse::framebuffer, .call = site},
      {seconds_since_retrace, drew_since_retrace, gpu_.draw_count() > 0, display_copies_});
}

const VertexLayout& Bridge::layout(u32 vat) {
  const std::array<u8, 3> empty_draw{static_cast<u8>(static_cast<u32>(Opcode::draw) | vat)};
  return *program_.decode(empty_draw)->as<command::Draw>()->layout;
}

void Bridge::run(const Command& command) {
  if (command.as<command::Unknown>()) {
    log().report_call(
        site_, hazards::rules::unknown_opcode,
        fmt::format("{:#04x} is no opcode, and would hang a console", command.bytes[0]));
  } else if (const auto* call = command.as<command::CallList>()) {
    run_list(*call);
  } else if (const auto* bp_load = command.as<command::LoadBp>()) {
    load_bp(command, bp_load->address);
  } else if (const auto* cp_load = command.as<command::LoadCp>()) {
    if (!is_a<cp::ArrayBase>(cp_load->address)) forward(command);
  } else {
    prepare(command);
    forward(command);
  }
}

void Bridge::run_list(command::CallList call) {
  if (call.size < line_size) return;
  feed_gpu();
  if (in_list_)
    return log().report_call(site_, hazards::rules::nested_list, "a display list calls another");
  const HostArray source =
      block(BufferUse::called_list, call.address, call.size / line_size * line_size);
  if (source.size == 0) return;
  // The list is mirrored only to be watched, so its updates stay out of the frame.
  const std::vector<MemoryUpdate> changes =
      mirrors_.read({source, only_element, {}, BufferUse::called_list, site_}).updates;
  for (const MemoryUpdate& change : changes) memory_.write(change.address, change.data);
  // A copy in the list may write over the list, so it runs from bytes of its own.
  const std::vector<u8> list = exchanged({source.data, source.size}, source.word);
  if (!changes.empty() && is_of_unknown_order(source))
    byte_order_.check_list(list, program_.registers(), site_);
  in_list_ = true;
  const std::size_t length = run(list, site_);
  in_list_ = false;
  if (length == list.size()) return;
  log().report_call(
      site_, hazards::rules::unfinished_command,
      "the display list ends inside a command, or was written for another vertex format");
}

void Bridge::load_bp(const Command& command, u32 address) {
  if (is_a<bp::TextureAddress>(address) || is_a<bp::CopyDestination>(address) ||
      is_a<bp::PaletteSource>(address) || is_a<bp::PreloadSource>(address)) {
    return;
  }
  if (is_a<bp::Copy>(address)) return copy(command);
  if (is_a<bp::TextureInvalidate>(address)) in_cache_.clear();
  if (is_a<bp::PaletteLoad>(address) || is_a<bp::Preload>(address)) prepare(command);
  forward(command);
}

/// The program finds the result in its own memory, as it would on a console.
void Bridge::copy(const Command& command) {
  const CopyPlan plan(program_.registers());
  const bool to_xfb = plan.control.to_xfb;
  HostArray target =
      block(to_xfb ? BufferUse::framebuffer : BufferUse::texture_copy, plan.address, plan.extent());
  const ByteSpan written(target.data, target.size);
  u32 start = 0;
  u32 end = target.size;
  const ByteSpan framebuffer = framebuffers_.find(target.data);
  if (to_xfb && !framebuffer.empty()) {
    start = static_cast<u32>(target.data - framebuffer.data());
    end = std::min(start + target.size, static_cast<u32>(framebuffer.size()));
    target.data -= start;
  }
  if (to_xfb) {
    // With room for the largest copy, every pass of a picture finds the same mirror.
    constexpr u32 framebuffer_room = 2 << 20;
    target.size = std::max(framebuffer_room, start + plan.extent());
    target.padding = 0;
    remove_traps(written);
  } else {
    checks_.before_texture_copy(written, plan, site_);
  }
  const u32 address = mirrors_.place_for_writing(
      target, plan.rows * plan.row_bytes == target.size + target.padding);
  send_address(bp::CopyDestination{(address + start) / line_size});
  const bool marked = to_xfb && mark_pass(plan, target.data, start);
  forward(command);
  feed_gpu();

  for (u32 row = 0, offset = start; row < plan.rows && offset < end; ++row, offset += plan.stride) {
    const ByteSpan bytes =
        memory_.from(address + offset).first(std::min(plan.row_bytes, end - offset));
    copy_words(bytes, target.data + offset, target.word);
    host_.wrote_through({target.data + offset, bytes.size()});
    if (to_xfb) on_xfb_line(row, target.data + offset, bytes);
  }
  mirrors_.note_gpu_write({target.data, end});
  if (to_xfb) {
    end_pass();
  } else {
    checks_.after_texture_copy(written, plan, site_);
  }
  if (marked) out_.set(program_.registers().get<bp::ScissorOffset>());
}

/// Copies into different lines of one framebuffer are passes of a picture. The program has said so,
/// but its commands may not, as when each half of a split screen is drawn at the top of the EFB.
/// The scissor offset has no effect on a copy, so for the copy alone it is set to where the pass
/// belongs. Returns whether it was.
bool Bridge::mark_pass(const CopyPlan& plan, const u8* framebuffer, u32 start) {
  auto offset = program_.registers().get<bp::ScissorOffset>();
  const bool is_further_pass = framebuffer != nullptr && framebuffer == last_pass_.framebuffer &&
                               start != last_pass_.start && plan.stride != 0 &&
                               player_.frames().is_open();
  if (is_further_pass) {
    const s64 lines = (s64{start} - last_pass_.start) / plan.stride;
    const s64 screen_row = last_pass_.screen_row + lines * plan.source.height() / plan.height;
    offset.half_y = static_cast<u32>((screen_row - plan.source.top) / 2);
    out_.set(offset);
  }
  last_pass_ = {framebuffer, start, plan.source.top + 2 * s64{offset.half_y}};
  return is_further_pass;
}

void Bridge::forward(const Command& command) { out_.append(command.bytes); }

void Bridge::feed_gpu() {
  const std::size_t start = std::exchange(fed_, out_.size());
  if (start < fed_) gpu_.write(out_.bytes().subspan(start));
}

Frame Bridge::take_commands() {
  fed_ = 0;
  return {SharedBytes(out_.take()), std::exchange(updates_, {})};
}

void Bridge::end_pass() {
  ++display_copies_;
  byte_order_.end_pass();
  on_pass_(take_commands());
  events_.emplace_back(DisplayCopySignal{});
}

void Bridge::on_draw_done() {
  checks_.rules.note_signal();
  events_.emplace_back(DrawDoneSignal{});
}

void Bridge::on_token(u16 token, bool interrupt) {
  checks_.rules.note_signal();
  if (interrupt) events_.emplace_back(TokenSignal{token});
}

}  // namespace vaquita::ogc
