#include <vaquita/stream/player.hpp>

#include "analysis/hazards/array_watch.hpp"
#include "analysis/hazards/draw_rules.hpp"
#include "analysis/hazards/step.hpp"
#include "analysis/hazards/texture_watch.hpp"
#include "base/names.hpp"
#include "base/overloaded.hpp"

namespace vaquita {
namespace hazards {

/// Hands each event to the rules that it concerns.
class Watcher {
 public:
  Watcher(const Gpu& gpu, const std::function<void(const Finding&)>& on_finding)
      : gpu_(gpu), log_(gpu, on_finding), step_(log_), textures_(gpu, log_), arrays_(gpu, log_) {}

  Log& log() { return log_; }
  StepTracker& step() { return step_; }

  void begin_frame(std::size_t frame) {
    counts_frames_ = false;
    log_.begin_frame(frame, gpu_.offset());
  }

  void on_command(const CommandEvent& event) {
    log_.enter(event);
    const Command& command = event.command;
    if (!event.list_address) command_end_ = event.offset + command.bytes.size();
    checks_own_addresses_ = command.as<command::Draw>() != nullptr;

    step_.on_command(command);
    std::visit(Overloaded{[&](command::LoadBp load) { on_bp_write(load); },
                          [&](command::InvalidateVertexCache) { arrays_.invalidate(); },
                          [&](command::CallList call) { on_call(call); },
                          [&](const command::Draw& draw) { on_draw(draw); }, [](const auto&) {}},
               command.operation);
  }

  void on_copy(const CopyPlan& copy) {
    checks_own_addresses_ = true;
    textures_.on_copy(copy);
    check_copy(copy);
    if (counts_frames_ && copy.control.to_xfb) log_.begin_frame(log_.frame() + 1, command_end_);
  }

  void on_diagnostic(const Diagnostic& diagnostic) {
    if (diagnostic.fault == Fault::truncated_display_list) {
      step_.on_cut(diagnostic, {});
    } else if (diagnostic.fault == Fault::address_outside_memory && !checks_own_addresses_ &&
               !step_.lost()) {
      log_.report(rules::outside_memory, {}, diagnostic.cause);
    }
  }

 private:
  void on_bp_write(command::LoadBp load) {
    textures_.on_bp_write(load.address, gpu_.registers().bp_after(load.address, load.value));
  }

  void on_call(command::CallList call) {
    if (step_.lost()) return;
    if (log_.site().list_address) {
      log_.report(rules::nested_list, {},
                  fmt::format("a display list calls another, at {:#010x}", call.address));
    } else if ((call.address | call.size) % line_size != 0) {
      log_.report(rules::misaligned_list, {},
                  fmt::format("the list of {} bytes at {:#010x} is not aligned to {} bytes",
                              call.size, call.address, line_size));
    }
  }

  void on_draw(const command::Draw& draw) {
    if (draw.count == 0 || step_.lost()) return;
    check_transform(gpu_.registers(), draw, log_);
    arrays_.on_draw(draw);
    const MapSet maps = check_shading(gpu_.registers(), *draw.layout, log_);
    for (u32 map = 0; map < maps.size(); ++map) {
      if (maps[map]) textures_.on_sample(map);
    }
  }

  void check_copy(const CopyPlan& copy) {
    const Rect source = copy.source;
    const int height =
        gpu_.registers().get<bp::GenMode>().multisample ? efb_height / 2 : efb_height;
    if (source.right > efb_width || source.bottom > height) {
      log_.report(
          rules::outside_efb, {at<bp::CopySize>(), at<bp::CopySource>()},
          fmt::format("a copy reads {}x{} pixels from ({}, {}), but the EFB is {}x{}",
                      source.width(), source.height(), source.left, source.top, efb_width, height));
    }
    if (!gpu_.memory().contains(copy.address, copy.extent())) {
      log_.report(rules::outside_memory, {at<bp::CopyDestination>()},
                  fmt::format("a copy writes {} bytes at {:#010x}, outside memory", copy.extent(),
                              copy.address));
    }
  }

  const Gpu& gpu_;
  Log log_;
  StepTracker step_;
  TextureWatch textures_;
  ArrayWatch arrays_;
  u64 command_end_ = 0;
  bool counts_frames_ = true;
  /// The rules for draws and copies can name the register at fault, which the Gpu's report cannot.
  bool checks_own_addresses_ = false;
};

namespace {

/// A console would have hung at the first. Past this many, the stream is plainly garbage.
constexpr int most_unknown_opcodes = 1000;

std::vector<u8> last_bytes(std::span<const SharedBytes> frames, std::size_t count) {
  std::vector<u8> bytes(count);
  for (auto frame = frames.rbegin(); frame != frames.rend() && count > 0; ++frame) {
    const ByteSpan piece = frame->span().last(std::min(count, frame->size()));
    count -= piece.size();
    std::ranges::copy(piece, bytes.data() + count);
  }
  return bytes;
}

std::string describe_place(const Place& place) {
  return fmt::format("frame {}, offset {}", place.frame, place.offset);
}

}  // namespace
}  // namespace hazards

HazardChecker::HazardChecker(Gpu& gpu)
    : gpu_(gpu), watcher_(std::make_unique<hazards::Watcher>(gpu, on_finding)) {
  gpu_.add_observer(*this);
}

HazardChecker::~HazardChecker() { gpu_.remove_observer(*this); }

const std::vector<Finding>& HazardChecker::findings() const { return watcher_->log().findings(); }

void HazardChecker::begin_frame(std::size_t frame) { watcher_->begin_frame(frame); }

Place HazardChecker::here() const { return watcher_->log().place_of({gpu_.offset()}); }

void HazardChecker::add(Finding finding, u64 key) {
  watcher_->log().add(std::move(finding), std::to_string(key));
}

void HazardChecker::on_command(const CommandEvent& event) { watcher_->on_command(event); }

void HazardChecker::on_copy(const CopyPlan& copy) { watcher_->on_copy(copy); }

void HazardChecker::on_diagnostic(const Diagnostic& diagnostic) {
  watcher_->on_diagnostic(diagnostic);
}

void HazardChecker::on_truncation(const Diagnostic& diagnostic, ByteSpan bytes) {
  watcher_->step().on_cut(diagnostic, bytes);
}

namespace {

void play_checked(Source& source, Player& player, HazardChecker& checker,
                  const CheckOptions& options) {
  int unknown_opcodes = 0;
  std::vector<SharedBytes> played;
  for (std::size_t number = options.first_frame; number <= options.last_frame; ++number) {
    std::optional<Frame> frame = source.next();
    if (!frame) break;
    const std::size_t size = frame->commands.size();
    played.push_back(frame->commands);
    checker.begin_frame(number);
    player.begin(std::move(*frame));
    while (player.progress().playing) {
      try {
        player.play_until(size);
      } catch (const StreamError& error) {
        if (error.diagnostic().fault != Fault::unknown_opcode) throw;
        if (++unknown_opcodes == hazards::most_unknown_opcodes) return;
      }
    }
  }
  try {
    player.gpu().end_stream();
  } catch (const StreamError& error) {
    const Diagnostic& fault = error.diagnostic();
    if (fault.fault != Fault::truncated_command) throw;
    checker.on_truncation(fault, hazards::last_bytes(played, player.gpu().offset() - fault.offset));
  }
}

}  // namespace

std::vector<Finding> find_hazards(Source& source, const CheckOptions& options) {
  source.rewind();
  Player player(source.start(), options.gpu, source.name());
  for (std::size_t number = 0; number < options.first_frame; ++number) {
    std::optional<Frame> frame = source.next();
    if (!frame) break;
    player.play(std::move(*frame));
  }
  HazardChecker checker(player.gpu());
  try {
    play_checked(source, player, checker, options);
  } catch (const Error& error) {
    throw UnfinishedCheck(error.what(), checker.findings());
  }
  return checker.findings();
}

std::string describe(const Finding& finding,
                     const std::function<std::string(const Place&)>& where) {
  const auto locate = [&](const Place& place) {
    std::string text = where ? where(place) : hazards::describe_place(place);
    if (!place.list_address) return text;
    return fmt::format("{} (in a display list, at {:#010x})", text, *place.list_address);
  };
  std::string text = fmt::format("{}: {}: {} [{}]", locate(finding.place),
                                 name_of(finding.severity), finding.message, finding.rule);
  if (!finding.draws.empty()) text += fmt::format("\n  draw: {}", finding.draws.front());
  if (finding.count > 1) text += fmt::format("\n  met:  {} times", finding.count);
  if (const std::optional<Culprit>& culprit = finding.culprit) {
    text +=
        fmt::format("\n  from: {}: {}",
                    culprit->place ? locate(*culprit->place) : "the start state", culprit->command);
  }
  return text + "\n  cure: " + finding.cure;
}

}  // namespace vaquita
