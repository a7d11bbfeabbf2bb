#include "ogc/gx/context.hpp"

#include <fmt/format.h>

#include "base/overloaded.hpp"

namespace vaquita::ogc {

Context::Context(Host& console, const GpuOptions& options)
    : host(console), bridge(memory, options, [this](const Frame& pass) { host.on_pass(pass); }) {
  bridge.byte_order().on_doubt = [this](const std::string& message) { host.on_notice(message); };
}

Encoder& Context::fifo() {
  if (draw_.is_open()) close_draw(false);
  raw_commands_ = false;
  return fifo_;
}

void Context::submit() {
  fifo();
  submit(site);
  deliver_events();
}

void Context::submit(SourceLine origin) {
  if (is_recording() || fifo_.size() == 0) return;
  const std::vector<u8> bytes(fifo_.bytes().begin(), fifo_.bytes().end());
  fifo_.clear();
  const std::size_t length = bridge.run(bytes, origin);
  fifo_.append(ByteSpan(bytes).subspan(length));
  if (cpu_fifo.size > 0) {
    cpu_fifo.wrapped |= cpu_fifo.write_offset + length >= cpu_fifo.size;
    cpu_fifo.write_offset = static_cast<u32>((cpu_fifo.write_offset + length) % cpu_fifo.size);
    cpu_fifo.read_offset = cpu_fifo.write_offset;
    cpu_fifo.count = 0;
  }
}

/// Handlers may call GX themselves, so they run only after the bridge has finished its commands.
void Context::deliver_events() {
  while (!bridge.events().empty()) {
    const GpuEvent event = bridge.events().front();
    bridge.events().pop_front();
    const auto interrupt = [this](auto handler, auto... arguments) {
      if (!handler) return;
      bridge.note_wait(Awaited::latest_signal);
      handler(arguments...);
    };
    std::visit(Overloaded{[&](DrawDoneSignal) {
                            draw_done_came = true;
                            interrupt(on_draw_done);
                          },
                          [&](TokenSignal signal) { interrupt(on_draw_sync, signal.token); },
                          [&](DisplayCopySignal) { host.after_display_copy(); }},
               event);
  }
}

/// The write-gather pipe passes on only whole lines, so libogc pushes the rest out with a line of
/// NOPs. Those matter only where they take up the program's memory.
void Context::flush() {
  send_deferred();
  if (is_recording()) fifo_.append(std::array<u8, line_size>{});
  submit();
}

void Context::wait_for_gpu(Awaited awaited) {
  submit();
  bridge.note_wait(awaited);
}

void Context::abort() {
  draw_.discard();
  fifo_.clear();
}

void Context::load_indexed(command::LoadIndexed load) {
  fifo().load_indexed(load);
  submit();
}

void Context::begin(Primitive primitive, u32 vat, u64 count) {
  host.before_draw();
  send_deferred();
  submit(site);
  if (!is_recording()) bugs.check_draw();
  draw_.open({primitive, vat, count, site, !is_recording()},
             is_recording() ? VertexLayout(shadow.registers, vat) : bridge.layout(vat));
  drew_since_retrace = true;
}

/// GX_End does nothing on a console, so one that comes early does not end the draw.
void Context::end() {
  if (draw_.is_open() && draw_.is_full()) close_draw(true);
}

void Context::close_draw(bool ended) {
  draw_.close(fifo_, log(), ended);
  submit(draw_.site());
}

/// Vertices can follow a draw command that the program has written to the pipe by itself.
bool Context::accepts_outside_draw(VertexPart part) {
  if (part.role == Role::raw) raw_commands_ = true;
  if (raw_commands_ || redirect_) return true;
  log().report_call(site, hazards::rules::loose_vertices,
                    "vertex data after this call belongs to no draw");
  return false;
}

void Context::begin_list(std::span<u8> buffer) {
  if (in_list()) throw Error("GX_BeginDispList: a display list is already being recorded");
  send_deferred();
  submit();
  list_ = OpenList{buffer, shadow, std::exchange(fifo_, {})};
}

u32 Context::end_list() {
  if (!in_list()) throw Error("GX_EndDispList: no display list is being recorded");
  flush();
  const Encoder written = std::exchange(fifo_, std::move(list_->fifo));
  const ByteSpan commands = written.bytes().first(written.size() / line_size * line_size);
  const std::span<u8> buffer = list_->buffer;
  if (lists_keep_state) shadow = list_->shadow;
  list_.reset();
  // The write pointer wraps round when it passes the line that holds the buffer's last word, and
  // libogc takes that for an overflow, even if the list fits exactly.
  if (commands.size() + sizeof(u32) > buffer.size()) {
    log().report_call(site, hazards::rules::list_overflow,
                      fmt::format("the display list has {} bytes and needs a buffer of {}, but its "
                                  "buffer has {}",
                                  commands.size(), commands.size() + line_size, buffer.size()));
    return 0;
  }
  bridge.checks().write_from_pipe(BufferUse::recorded_list, buffer, commands, site);
  return static_cast<u32>(commands.size());
}

void Context::redirect(u8* destination) {
  if (redirect_) {
    fifo().pad();
    const Encoder bytes = std::exchange(fifo_, std::move(redirect_->fifo));
    const ByteSpan written(redirect_->destination, bytes.size());
    bridge.checks().write_from_pipe(BufferUse::redirected_pipe, written, bytes.bytes(), site);
    redirect_.reset();
  }
  if (destination) redirect_ = Redirect{destination, std::exchange(fifo(), {})};
}

}  // namespace vaquita::ogc
