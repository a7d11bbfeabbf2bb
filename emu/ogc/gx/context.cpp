#include "ogc/gx/context.hpp"

#include <fmt/format.h>

#include "base/overloaded.hpp"

namespace vaquita::ogc {

Context::Context(Host& console, const GpuOptions& options)
    : host(console), bridge(memory, options, [this](const Frame& pass) { host.on_pass(pass); }) {}

void Context::defer(Bus bus, u32 address) {
  const std::pair location{bus, address};
  if (std::ranges::find(deferred_, location) == deferred_.end()) deferred_.push_back(location);
}

void Context::send_deferred() {
  if (std::exchange(rescale_, false)) send_scales();
  Encoder& out = fifo();
  for (const auto& [bus, address] : deferred_)
    out.load(bus, address, shadow.registers.word(bus, address));
  deferred_.clear();
}

/// The sampler counts in texels, so each coordinate is scaled by the size of the map it is for.
void Context::send_scales() {
  const auto scale = [this](u32 coord, u32 map) {
    if ((shadow.manual_scales >> coord & 1) != 0) return;
    const auto image = get<bp::TextureImage>(map);
    const auto mode = get<bp::TextureMode>(map);
    edit_later<bp::CoordScaleS>(
        [&](auto& s) {
          s.size_minus_1 = image.width_minus_1;
          s.range_bias = mode.wrap_s == Wrap::repeat;
        },
        coord);
    edit_later<bp::CoordScaleT>(
        [&](auto& t) {
          t.size_minus_1 = image.height_minus_1;
          t.range_bias = mode.wrap_t == Wrap::repeat;
        },
        coord);
  };
  const auto mode = get<bp::GenMode>();
  const auto sources = get<bp::IndirectSources>();
  for (u32 stage = 0; stage < std::min(mode.indirect_stages, 4U); ++stage)
    scale(sources.coord[stage], sources.map[stage]);
  for (u32 stage = 0; stage <= mode.last_stage; ++stage) {
    const TevStageSetup setup = shadow.registers.tev_stage(stage);
    if ((shadow.scaled_stages >> stage & 1) != 0) scale(setup.coord, setup.map);
  }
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
  if (in_list() || fifo_.size() == 0) return;
  const std::vector<u8> bytes(fifo_.bytes().begin(), fifo_.bytes().end());
  fifo_.clear();
  const std::size_t length = bridge.run(bytes, origin);
  fifo_.append(ByteSpan(bytes).subspan(length));
  if (cpu_fifo.size > 0) {
    cpu_fifo.wrapped |= cpu_fifo.write_offset + length >= cpu_fifo.size;
    cpu_fifo.write_offset = static_cast<u32>((cpu_fifo.write_offset + length) % cpu_fifo.size);
    cpu_fifo.read_offset = cpu_fifo.write_offset;
  }
}

/// Handlers may call GX themselves, so they run only after the bridge has finished its commands.
void Context::deliver_events() {
  while (!bridge.events().empty()) {
    const GpuEvent event = bridge.events().front();
    bridge.events().pop_front();
    const auto interrupt = [this](auto handler, auto... arguments) {
      if (!handler) return;
      bridge.mirrors().note_gpu_finished();
      handler(arguments...);
    };
    std::visit(Overloaded{[&](DrawDoneSignal) { interrupt(on_draw_done); },
                          [&](TokenSignal signal) { interrupt(on_draw_sync, signal.token); },
                          [&](DisplayCopySignal) { host.after_display_copy(); }},
               event);
  }
}

void Context::wait_for_gpu() {
  submit();
  bridge.mirrors().note_gpu_finished();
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
  send_deferred();
  submit(site);
  draw_.open({primitive, vat, count, site, !in_list()},
             in_list() ? VertexLayout(shadow.registers, vat) : bridge.layout(vat));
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
  send_deferred();
  fifo_.pad();
  const Encoder commands = std::exchange(fifo_, std::move(list_->fifo));
  const std::span<u8> buffer = list_->buffer;
  if (lists_keep_state) shadow = list_->shadow;
  list_.reset();
  if (commands.size() > buffer.size()) {
    log().report_call(site, hazards::rules::list_overflow,
                      fmt::format("the display list needs {} bytes, but its buffer has {}",
                                  commands.size(), buffer.size()));
    return 0;
  }
  std::ranges::copy(commands.bytes(), buffer.begin());
  memory.wrote_through(buffer.first(commands.size()));
  return static_cast<u32>(commands.size());
}

void Context::redirect(u8* destination) {
  if (redirect_) {
    const ByteSpan written(redirect_->destination, redirect_->bytes.size());
    std::ranges::copy(redirect_->bytes.bytes(), redirect_->destination);
    memory.wrote_through(written);
    memory.declare_words(written, 1);
    redirect_.reset();
  }
  if (destination) redirect_ = Redirect{destination, {}};
}

}  // namespace vaquita::ogc
