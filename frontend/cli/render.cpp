#include <fmt/format.h>

#include <deque>
#include <future>
#include <vaquita/base/files.hpp>
#include <vaquita/inspect.hpp>
#include <vaquita/stream/png.hpp>
#include <vaquita/stream/renderer.hpp>

#include "cli/support/input.hpp"
#include "cli/support/warnings.hpp"

namespace vaquita::cli {
namespace {

/// Encodes PNGs beside the rendering, a few at a time, and writes them in order.
class FrameWriter {
 public:
  FrameWriter(std::filesystem::path folder, unsigned threads)
      : folder_(std::move(folder)),
        most_pending_(1 + (threads != 0 ? threads : std::thread::hardware_concurrency())) {
    make_folder(folder_);
  }

  void add(std::size_t number, const Image& image) {
    pending_.push_back({number, std::async(encode_png, image)});
    while (pending_.size() > most_pending_ || is_oldest_ready()) write_oldest();
  }
  void finish() {
    while (!pending_.empty()) write_oldest();
  }

 private:
  struct Pending {
    std::size_t number = 0;
    std::future<std::vector<u8>> png;
  };

  bool is_oldest_ready() const {
    return !pending_.empty() &&
           pending_.front().png.wait_for(std::chrono::seconds(0)) != std::future_status::timeout;
  }
  void write_oldest() {
    std::deque<Pending> pending = std::exchange(pending_, {});  // A failure ends the writing.
    write_file(folder_ / frame_file_name(pending.front().number), pending.front().png.get());
    pending.pop_front();
    pending_ = std::move(pending);
  }

  std::filesystem::path folder_;
  std::size_t most_pending_;
  std::deque<Pending> pending_;
};

class Render final : public Subcommand {
  void declare(Options& options) override {
    input_.declare(options);
    options.add("-o,--output", folder_, "Write DIR/frame_0000.png, ...").value_name("DIR");
    options.add("--hash", print_hashes_, "Print a hash of each picture");
    options.add("--source", dump_, "The picture (default), or the EFB just before its copy");
    options.add("--overlay", overlay_, "Show the work behind the EFB's pixels");
    options.add("--until-draw", until_draw_, "The EFB after this draw of each frame, from 0");
    declare_frames(options, frames_);
    declare_gpu_options(options, gpu_);
  }

  ExitCode run() override {
    if (folder_.empty() && !print_hashes_) throw Error("render needs -o DIR or --hash");
    const std::unique_ptr<Source> source = input_.open();
    frames_ = bounded(frames_, *source);
    progress_.emplace("frames",
                      std::min(source->frame_count().value_or(SIZE_MAX), frames_.last + 1));
    std::exception_ptr fault;
    try {
      const bool inspecting = overlay_ != inspect::Overlay::none || until_draw_;
      require_frame(*source, frames_.first, inspecting ? play_views(*source) : play(*source));
    } catch (const Error&) {
      fault = std::current_exception();  // The frames before it are still written.
    }
    progress_.reset();
    if (writer_) writer_->finish();
    if (fault) std::rethrow_exception(fault);
    return ExitCode::success;
  }

  /// Returns how many pictures there were.
  std::size_t play(Source& source) {
    Renderer renderer(source, RenderOptions{gpu_}.keep(dump_), [&](const Picture& picture) {
      if (frames_.contains(picture.number))
        emit(picture.number, picture.image(dump_), renderer.player().gpu());
      progress_->update(picture.number + 1);
      return picture.number < frames_.last;
    });
    Warnings warnings(renderer.player());
    renderer.run();
    return renderer.count();
  }

  /// Returns how many frames there were.
  std::size_t play_views(Source& source) {
    Player player(source.start(), gpu_, source.name());
    std::size_t number = 0;
    for (std::optional<Frame> frame; number <= frames_.last && (frame = source.next());) {
      if (frames_.contains(number)) {
        emit(number, play_view(player, std::move(*frame)), player.gpu());
      } else {
        player.play(std::move(*frame));
      }
      progress_->update(++number);
    }
    return number;
  }

  Image play_view(Player& player, Frame frame) const {
    const auto channel = dump_ == Dump::depth ? inspect::Channel::depth : inspect::Channel::color;
    return inspect::play_and_view(player, std::move(frame), {channel, overlay_}, until_draw_);
  }

  void emit(std::size_t number, const Image& image, Gpu& gpu) {
    if (print_hashes_) progress_->make_way();
    if (print_hashes_) print_line(fmt::format("{:016x}", gpu.hash(image)));
    if (folder_.empty()) return;
    if (!writer_) writer_.emplace(folder_, gpu_.threads);
    writer_->add(number, image);
  }

  Input input_;
  std::filesystem::path folder_;
  bool print_hashes_ = false;
  Dump dump_ = Dump::display;
  inspect::Overlay overlay_ = inspect::Overlay::none;
  std::optional<std::size_t> until_draw_;
  FrameRange frames_;
  GpuOptions gpu_;
  std::optional<ProgressBar> progress_;
  std::optional<FrameWriter> writer_;
};

const Registration<Render> render_command("render", "Write a stream's frames as PNG, or hash them");

}  // namespace
}  // namespace vaquita::cli
