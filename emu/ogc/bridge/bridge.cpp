#include "ogc/bridge/bridge.hpp"

#include <fmt/format.h>

#include <vaquita/gx/texture_layout.hpp>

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

Bridge::Bridge(HostMemory& host, Findings& findings, const GpuOptions& options)
    : host_(host), findings_(findings), gpu_(memory_, options) {
  gpu_.add_observer(*this);
  checker_.on_finding = [this](const Finding& finding) {
    if (finding.severity == Severity::note) return;
    findings_.report(site_, finding.severity, finding.rule,
                     fmt::format("{}; {}", finding.message, finding.cure));
  };
}

std::size_t Bridge::run(ByteSpan bytes, Site site) {
  site_ = site;
  const std::size_t length =
      program_.scan(bytes, [this](const Command& command, std::size_t, bool) { run(command); });
  feed_gpu();
  return length;
}

const VertexLayout& Bridge::layout(u32 vat) {
  const std::array<u8, 3> empty_draw{static_cast<u8>(static_cast<u32>(Opcode::draw) | vat)};
  return *program_.decode(empty_draw)->as<command::Draw>()->layout;
}

void Bridge::run(const Command& command) {
  if (command.as<command::Unknown>()) {
    findings_.report(site_, Severity::error, "unknown-opcode",
                     fmt::format("byte {:#04x} is no command, and would hang a console; check the "
                                 "vertices before it against their count and format",
                                 command.bytes[0]));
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
  const ByteSpan list(host_.pointer(call.address), call.size / line_size * line_size);
  if (in_list_ || list.data() == nullptr) {
    findings_.report(site_, Severity::error, in_list_ ? "nested-display-list" : "null-address",
                     in_list_ ? "a display list calls another, which a console cannot do"
                              : "the display list's address is null");
    return;
  }
  // The list is mirrored only to be watched, so its updates stay out of the frame.
  const HostArray watched{host_.pointer(call.address), static_cast<u32>(list.size())};
  for (const MemoryUpdate& copy :
       mirrors_.read({watched, only_element, {}, "a display list", site_}).updates)
    memory_.write(copy.address, copy.data);
  in_list_ = true;
  const std::size_t length = run(list, site_);
  in_list_ = false;
  list_bytes_ += list.size();
  if (length == list.size()) return;
  findings_.report(site_, Severity::error, "truncated-display-list",
                   "the display list ends inside a command; pass the size that GX_EndDispList "
                   "gave, and set the vertex format that the list was written in");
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
  HostArray target = block(plan.address, plan.extent());
  u32 start = 0;
  u32 end = target.data ? target.size : 0;
  const ByteSpan framebuffer = framebuffers_.find(target.data);
  if (plan.control.to_xfb && !framebuffer.empty()) {
    start = static_cast<u32>(target.data - framebuffer.data());
    end = static_cast<u32>(framebuffer.size());
    target.data -= start;
  }
  // Room for the largest copy also keeps two framebuffers from passing for halves of one.
  constexpr u32 framebuffer_room = 2 << 20;
  if (plan.control.to_xfb) target.size = std::max(framebuffer_room, start + plan.extent());
  const u32 address = mirrors_.place_for_writing(target, plan.rows * plan.row_bytes == target.size);
  point(bp::CopyDestination{(address + start) / line_size});
  forward(command);
  feed_gpu();

  for (u32 row = 0, offset = start; row < plan.rows && offset < end; ++row, offset += plan.stride) {
    const ByteSpan bytes =
        memory_.from(address + offset).first(std::min(plan.row_bytes, end - offset));
    copy_words(bytes, target.data + offset, target.word);
    host_.wrote_through({target.data + offset, bytes.size()});
  }
  mirrors_.excuse({target.data, end});
  if (plan.control.to_xfb) end_frame();
}

void Bridge::forward(const Command& command) { out_.append(command.bytes); }

void Bridge::feed_gpu() {
  const std::size_t start = std::exchange(fed_, out_.size());
  if (start < fed_) gpu_.write(out_.bytes().subspan(start));
}

void Bridge::end_frame() {
  fed_ = 0;
  constexpr int full_height = 480;
  const bool whole = gpu_.picture().height >= full_height && pictures_ > 0;
  events_.emplace_back(DisplayCopy{{SharedBytes(out_.take()), std::exchange(updates_, {}), {}},
                                   whole ? pictures_ - 1 : pictures_,
                                   whole});
}

StartState Bridge::restart() {
  mirrors_.forget();
  const ByteSpan tmem = gpu_.tmem();
  return {.console = memory_.console(),
          .memory_size = memory_.size(),
          .registers = gpu_.registers(),
          .tmem = SharedBytes(std::vector<u8>(tmem.begin(), tmem.end()))};
}

void Bridge::on_token(u16 token, bool interrupt) {
  if (interrupt) events_.emplace_back(TokenSignal{token});
}

}  // namespace vaquita::ogc
