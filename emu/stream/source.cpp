#include <vaquita/stream/source.hpp>

namespace vaquita {
namespace {

class CaptureSource final : public Source {
 public:
  CaptureSource(Capture capture, std::string name)
      : capture_(std::move(capture)), name_(std::move(name)) {}

  std::string name() const override { return name_; }
  const StartState& start() const override { return capture_.start; }
  std::optional<std::size_t> frame_count() const override { return capture_.frames.size(); }
  std::optional<Frame> next() override {
    if (next_ == capture_.frames.size()) return {};
    return capture_.frames[next_++];
  }
  void rewind() override { next_ = 0; }

 private:
  Capture capture_;
  std::string name_;
  std::size_t next_ = 0;
};

}  // namespace

std::unique_ptr<Source> make_source(Capture capture, std::string name) {
  return std::make_unique<CaptureSource>(std::move(capture), std::move(name));
}

Capture collect(Source& source, std::size_t frames) {
  source.rewind();
  Capture capture{source.start(), {}};
  while (capture.frames.size() < frames) {
    std::optional<Frame> frame = source.next();
    if (!frame) break;
    capture.frames.push_back(std::move(*frame));
  }
  return capture;
}

}  // namespace vaquita
