#include <fmt/format.h>

#include "analysis/compare/diff.hpp"
#include "analysis/compare/draw_log.hpp"

namespace vaquita {
namespace regression {
namespace {

/// Each look at the EFB costs about a millisecond.
constexpr u64 looks_per_replay = 256;

/// The draws `first` to `end` - 1 of a stream, which make up one picture.
struct PictureDraws {
  Source& source;
  std::size_t picture = 0;
  const GpuOptions& gpu;
  u64 first = 0;
  u64 end = 0;

  u64 count() const { return end - first; }

  /// Plays up to the picture. `prepare` may add observers.
  void replay(const std::function<void(Player&)>& prepare) {
    Renderer renderer(source, {gpu}, [&](const Picture& shown) {
      (shown.number < picture ? first : end) = shown.end_draw;
      return shown.number < picture;
    });
    prepare(renderer.player());
    renderer.run();
    end = std::max(first, end);
  }
};

/// Hashes the EFB at checkpoints: 0 is just before the picture's first draw, n just after its nth.
/// Checkpoints past its last draw see what that draw left.
class Checkpoints final : public Observer {
 public:
  static std::vector<u64> hashes(PictureDraws& draws, std::span<const u64> checkpoints) {
    Checkpoints observer(draws, checkpoints);
    draws.replay([&](Player& player) { (observer.gpu_ = &player.gpu())->add_observer(observer); });
    return observer.hashes_;
  }

 private:
  Checkpoints(const PictureDraws& draws, std::span<const u64> checkpoints)
      : first_(draws.first), count_(draws.count()), checkpoints_(checkpoints) {}

  void on_command(const CommandEvent& event) override {
    std::optional<u64> digest;
    while (hashes_.size() < checkpoints_.size()) {
      const u64 draws = std::min(checkpoints_[hashes_.size()], count_);
      const bool is_draw = event.command.as<command::Draw>() != nullptr;
      if (event.draw != first_ + draws || (draws == 0 && count_ > 0 && !is_draw)) return;
      if (!digest) digest = hash(gpu_->color_buffer()) ^ hash(to_image(gpu_->depth_buffer())) << 1;
      hashes_.push_back(*digest);
    }
  }

  u64 first_;
  u64 count_;
  std::span<const u64> checkpoints_;
  Gpu* gpu_ = nullptr;
  std::vector<u64> hashes_;
};

std::optional<u64> first_differing_checkpoint(std::array<PictureDraws, 2>& sides) {
  u64 low = 0;
  u64 high = std::max(sides[0].count(), sides[1].count());
  while (true) {
    const u64 stride = (high - low) / looks_per_replay + 1;
    std::vector<u64> checkpoints;
    for (u64 checkpoint = low; checkpoint < high; checkpoint += stride) {
      checkpoints.push_back(checkpoint);
    }
    checkpoints.push_back(high);
    const std::vector<u64> first = Checkpoints::hashes(sides[0], checkpoints);
    const std::vector<u64> second = Checkpoints::hashes(sides[1], checkpoints);
    const std::size_t index = std::ranges::mismatch(first, second).in1 - first.begin();
    if (index == checkpoints.size()) return {};
    if (stride == 1 || index == 0) return checkpoints[index];
    low = checkpoints[index - 1];
    high = checkpoints[index];
  }
}

/// The state at one draw of a picture or, if it has no such draw, at its display copy.
class StepProbe final : public Observer {
 public:
  StepProbe(PictureDraws& draws, u64 draw) : draw_(draws.first + draw), end_(draws.end) {
    std::optional<DrawLog> log;
    draws.replay([&](Player& player) {
      log.emplace(player);
      (gpu_ = &player.gpu())->add_observer(*this);
    });
    const DrawSite* site = draw_ < end_ ? log->find(static_cast<u32>(draw_)) : nullptr;
    if (site != nullptr) description = site->describe();
  }

  Registers registers;
  std::vector<u8> bytes;
  std::string description;

 private:
  void on_command(const CommandEvent& event) override {
    if (event.draw != draw_ || draw_ >= end_ || event.command.as<command::Draw>() == nullptr)
      return;
    registers = gpu_->registers();
    bytes.assign(event.command.bytes.begin(), event.command.bytes.end());
  }
  void on_copy(const CopyPlan& copy) override {
    if (draw_ >= end_ && copy.control.to_xfb && gpu_->draw_count() == end_) {
      registers = gpu_->registers();
    }
  }

  u64 draw_;
  u64 end_;
  Gpu* gpu_ = nullptr;
};

}  // namespace
}  // namespace regression

PictureReader::PictureReader(Source& source, Dump dump, const GpuOptions& gpu)
    : renderer_(source, RenderOptions{gpu}.keep(dump),
                [this, dump, &source](const Picture& picture) {
                  if (waiting_.size() == max_pictures_per_frame) {
                    throw Error(fmt::format("{}: more than {} pictures in one frame", source.name(),
                                            max_pictures_per_frame));
                  }
                  waiting_.push_back(picture.image(dump));
                  return true;
                }) {}

std::optional<Image> PictureReader::next() {
  while (waiting_.empty() && renderer_.step()) {
  }
  if (waiting_.empty()) return {};
  Image image = std::move(waiting_.front());
  waiting_.erase(waiting_.begin());
  return image;
}

Divergence find_divergence(Source& first, Source& second, std::size_t picture,
                           const GpuOptions& gpu) {
  using Step = Divergence::Step;
  std::array<regression::PictureDraws, 2> sides{{{first, picture, gpu}, {second, picture, gpu}}};
  for (regression::PictureDraws& side : sides) side.replay([](Player&) {});
  const std::optional<u64> checkpoint = regression::first_differing_checkpoint(sides);

  Divergence divergence;
  divergence.step = !checkpoint ? Step::copy : checkpoint == 0U ? Step::start : Step::draw;
  divergence.draw =
      checkpoint ? std::max<u64>(*checkpoint, 1) - 1 : std::max(sides[0].count(), sides[1].count());
  const regression::StepProbe a(sides[0], divergence.draw);
  const regression::StepProbe b(sides[1], divergence.draw);
  divergence.draws = {a.description, b.description};
  divergence.vertices_differ = !a.bytes.empty() && !b.bytes.empty() && a.bytes != b.bytes;
  divergence.registers = compare_registers(a.registers, b.registers);
  return divergence;
}

}  // namespace vaquita
