#include "analysis/hazards/checker.hpp"

#include "analysis/hazards/draw_rules.hpp"
#include "base/overloaded.hpp"

namespace vaquita::hazards {

Checker::Checker(Gpu& gpu)
    : gpu_(gpu),
      log_(gpu),
      out_of_step_(log_),
      textures_(gpu, log_),
      arrays_(gpu, log_),
      observing_(gpu.observe(*this)) {}

void Checker::follow(Feed& feed) {
  log_.locate = [&feed](u64 offset) { return feed.locate(offset); };
  feed.on_program_hazard.emplace_back([this](const ProgramHazard& hazard) { report(hazard); });
}

void Checker::report(const ProgramHazard& hazard) {
  // In the order of ProgramHazard::Kind.
  static constexpr std::array by_kind{&rules::unflushed_data,        &rules::changed_early,
                                      &rules::copy_over_cached_data, &rules::copy_to_displayed_xfb,
                                      &rules::misaligned_buffer,     &rules::copy_read_early,
                                      &rules::copy_read_from_cache,  &rules::read_past_buffer,
                                      &rules::write_past_buffer,     &rules::freed_buffer};
  const Rule& rule = *by_kind.at(static_cast<u8>(hazard.kind));
  if (hazard.call) return log_.report_call(*hazard.call, rule, hazard.message);
  log_.report_at(log_.site_at(hazard.offset), rule, hazard.message);
}

void Checker::on_command(const CommandEvent& event) {
  log_.enter(event);
  const Command& command = event.command;
  checks_own_addresses_ = command.as<command::Draw>() != nullptr;

  out_of_step_.on_command(command);
  std::visit(Overloaded{[&](command::LoadBp load) { on_bp_write(load); },
                        [&](command::InvalidateVertexCache) { arrays_.invalidate(); },
                        [&](command::CallList call) { on_call(call); },
                        [&](const command::Draw& draw) { on_draw(draw); }, [](const auto&) {}},
             command.operation);
}

void Checker::on_copy(const CopyPlan& copy) {
  checks_own_addresses_ = true;
  textures_.on_copy(copy);
  check_copy(copy);
}

void Checker::on_diagnostic(const Diagnostic& diagnostic) {
  if (diagnostic.fault == Fault::truncated_display_list) {
    out_of_step_.on_truncated_command(diagnostic.offset, {}, diagnostic.cause);
  } else if (diagnostic.fault == Fault::address_outside_memory && !checks_own_addresses_ &&
             !out_of_step_.may_be_in_garbage()) {
    log_.report(rules::outside_memory, {}, diagnostic.cause);
  }
}

void Checker::on_stream_end(ByteSpan unfinished) {
  if (unfinished.empty()) return;
  out_of_step_.on_truncated_command(
      gpu_.offset() - unfinished.size(), unfinished,
      fmt::format("the stream ends {} bytes into a command (opcode {:#04x})", unfinished.size(),
                  unfinished[0]));
}

void Checker::on_bp_write(command::LoadBp load) {
  textures_.on_bp_write(load.address, gpu_.registers().bp_after(load.address, load.value));
}

void Checker::on_call(command::CallList call) {
  if (out_of_step_.may_be_in_garbage()) return;
  if (log_.site().list_address) {
    log_.report(rules::nested_list, {},
                fmt::format("a display list calls another, at {:#010x}", call.address));
  } else if ((call.address | call.size) % line_size != 0) {
    log_.report(rules::misaligned_list, {},
                fmt::format("the list of {} bytes at {:#010x} is not aligned to {} bytes",
                            call.size, call.address, line_size));
  }
}

void Checker::on_draw(const command::Draw& draw) {
  if (draw.count == 0 || out_of_step_.may_be_in_garbage()) return;
  check_transform(gpu_.registers(), draw, log_);
  arrays_.on_draw(draw);
  const MapSet maps = check_shading(gpu_.registers(), *draw.layout, log_);
  for (u32 map = 0; map < maps.size(); ++map) {
    if (maps[map]) textures_.on_sample(map);
  }
}

void Checker::check_copy(const CopyPlan& copy) {
  const Rect source = copy.source;
  const int height = gpu_.registers().get<bp::GenMode>().multisample ? efb_height / 2 : efb_height;
  if (source.right > efb_width || source.bottom > height) {
    log_.report(
        rules::outside_efb, {at<bp::CopySize>(), at<bp::CopySource>()},
        fmt::format("a copy reads {}x{} pixels from ({}, {}), but the EFB is {}x{}", source.width(),
                    source.height(), source.left, source.top, efb_width, height));
  }
  if (!gpu_.memory().contains(copy.address, copy.extent())) {
    log_.report(rules::outside_memory, {at<bp::CopyDestination>()},
                fmt::format("a copy writes {} bytes at {:#010x}, outside memory", copy.extent(),
                            copy.address));
  }
}

}  // namespace vaquita::hazards
