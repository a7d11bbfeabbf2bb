#include <vaquita/api/animation.hpp>

#include "api/painter.hpp"
#include "base/require.hpp"
#include "stream/seekable_source.hpp"

namespace vaquita {
namespace api {
namespace {

class AnimationSource final : public SeekableSource {
 public:
  AnimationSource(Animation animation, const Target& target, std::string name)
      : animation_(std::move(animation)), target_(target), name_(std::move(name)) {
    check_target(target);
    start_.registers = starting_registers(target);
  }

  std::string name() const override { return name_; }
  const StartState& start() const override { return start_; }
  std::optional<std::size_t> frame_count() const override { return {}; }

  std::optional<Frame> next() override {
    // If the animation throws, the painter goes with its unsent bytes, and a new one starts afresh.
    std::unique_ptr<Painter> painter =
        painter_ ? std::move(painter_) : std::make_unique<Painter>(target_, controls_);
    Frame frame = painter->paint_frame([this](Canvas& canvas) { animation_(canvas, frame_); });
    painter_ = std::move(painter);
    ++frame_;
    return frame;
  }

  void rewind() override {
    painter_.reset();
    frame_ = 0;
  }

  void seek(std::size_t frame) override { frame_ = static_cast<int>(frame); }
  Controls& controls() { return controls_; }

 private:
  Animation animation_;
  Target target_;
  std::string name_;
  StartState start_;
  Controls controls_;
  std::unique_ptr<Painter> painter_;
  int frame_ = 0;
};

}  // namespace
}  // namespace api

std::unique_ptr<Source> animate(Animation animation, const Target& target, std::string name) {
  return std::make_unique<api::AnimationSource>(std::move(animation), target, std::move(name));
}

Controls* controls_of(Source& source) {
  auto* const animation = dynamic_cast<api::AnimationSource*>(&source);
  return animation != nullptr ? &animation->controls() : nullptr;
}

void set_controls(Source& source, const std::vector<std::string>& settings) {
  if (settings.empty()) return;
  Controls* const controls = controls_of(source);
  require(controls != nullptr, "{} has no controls to set", source.name());
  try {
    for (const std::string& setting : settings) controls->set(setting);
    collect(source, 1);
  } catch (const Error& error) {
    throw Error(source.name() + ": " + error.what());
  }
  source.rewind();
}

}  // namespace vaquita
