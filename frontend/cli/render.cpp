#include <fmt/format.h>

#include <deque>
#include <future>
#include <vaquita/base/files.hpp>
#include <vaquita/inspect.hpp>
#include <vaquita/stream/png.hpp>

#include "base/file_system.hpp"
#include "base/image_hash.hpp"
#include "base/rescale.hpp"
#include "cli/arguments/input.hpp"
#include "cli/arguments/outputs.hpp"
#include "cli/output/movie.hpp"
#include "cli/output/warnings.hpp"

namespace vaquita::cli {
namespace {

/// How many frames a movie has if neither the source nor --frames gives it an end.
constexpr std::size_t default_movie_frames = 120;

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
    // The queue is taken out meanwhile, so that no later frame is written if this one fails.
    std::deque<Pending> pending = std::exchange(pending_, {});
    write_file(folder_ / frame_file_name(pending.front().number), pending.front().png.get());
    pending.pop_front();
    pending_ = std::move(pending);
  }

  std::filesystem::path folder_;
  std::size_t most_pending_;
  std::deque<Pending> pending_;
};

class Render final : public Subcommand {
  void declare(CLI::App& app) override {
    input_.declare(app);
    add_output(app, "-o,--output", output_, Output::frames_or_movie,
               "Write DIR/frame_0000.png, ..., one frame as a .png, a .gif, a .y4m, or - for Y4M "
               "on standard output");
    app.add_flag("--hash", print_hashes_, "Print a hash of each picture");
    add_value(app, "--source", dump_, "The picture (default), or the EFB just before its copy");
    add_value(app, "--overlay", overlay_, "Show the work behind the EFB's pixels");
    add_value(app, "--until-draw", until_draw_, "The EFB after this draw of each frame, from 0");
    declare_frames(app, frames_);
    declare_gpu_options(app, gpu_);
    input_.declare_program(app);
  }

  ExitCode run() override {
    if (output_.empty() && !print_hashes_) throw Error("render needs -o DIR or --hash");
    if (output_ == "-" && print_hashes_)
      throw Error("--hash and -o - cannot share standard output");
    if (output_ == "-" && is_output_a_terminal())
      throw Error("-o - writes video; pipe it into a program, as in `| ffmpeg -i - out.mp4`");
    writes_movie_ = is_movie(output_);
    writes_one_picture_ = !writes_movie_ && is_one_picture(output_);
    if (writes_one_picture_ && frames_.last != frames_.first &&
        frames_.last != FrameRange::open_end)
      refuse_second_picture(output_);
    const std::unique_ptr<Source> source = input_.open();
    frames_ = bounded(frames_, *source, writes_movie_ ? default_movie_frames : 1);
    progress_.emplace("frames", expected_frames(frames_, *source));

    std::exception_ptr fault;
    try {
      play(*source);
    } catch (const Error&) {
      fault = std::current_exception();  // The frames before it are still written.
    }
    progress_.reset();
    if (writer_) writer_->finish();
    if (movie_) movie_->finish();
    if (only_picture_) save(*only_picture_, output_);
    if (fault) std::rethrow_exception(fault);
    return ExitCode::success;
  }

  void play(Source& source) {
    const bool inspects = overlay_ != inspect::Overlay::none || until_draw_;
    PlaybackOptions options{gpu_};
    std::optional<Player> replayer;
    if (inspects) {
      options.commands = true;
      options.keeps_state = [this](std::size_t frame) { return frames_.contains(frame); };
      replayer.emplace(source.start(), gpu_, source.name());
    } else {
      options.keep(dump_);
    }

    Playback playback(borrow(source), options);
    Warnings warnings(playback);
    const auto take = [&](const Picture& picture) {
      if (inspects) {
        emit(picture.number, debugger_view(*replayer, picture), playback.gpu());
      } else {
        emit(picture.number, *picture.image(dump_), playback.gpu());
      }
      progress_->update(playback.count());
    };
    inspects ? play_frames_or_undisplayed(playback, frames_, take)
             : play_frames(playback, frames_, take);
  }

  Image debugger_view(Player& replayer, const Picture& picture) const {
    const auto channel = dump_ == Dump::depth ? inspect::Channel::depth : inspect::Channel::color;
    inspect::Inspector inspector(replayer, picture);
    return inspect::render_frame_view(inspector, {channel, overlay_}, until_draw_);
  }

  void emit(std::size_t number, const Image& image, Gpu& gpu) {
    if (print_hashes_) progress_->make_way();
    if (print_hashes_)
      print_line(fmt::format("{:016x}", core::hash_image(image, core::workers_of(gpu))));
    if (output_.empty()) return;
    if (writes_movie_) return add_to_movie(image);
    if (writes_one_picture_) {
      if (std::exchange(only_picture_, {})) refuse_second_picture(output_);
      only_picture_ = image;
      return;
    }
    if (!writer_) writer_.emplace(output_, gpu_.threads);
    writer_->add(number, image);
  }

  void add_to_movie(const Image& image) {
    // The movie is taken out meanwhile, so that it is never finished if this fails.
    std::unique_ptr<Movie> movie = std::move(movie_);
    if (!movie) {
      movie =
          has_extension(output_, ".gif") ? start_gif(output_, image) : start_y4m(output_, image);
      movie_area_ = image.bounds();
    }
    movie->add(rescaled(image, movie_area_.width(), movie_area_.height()));
    movie_ = std::move(movie);
  }

  Input input_;
  std::filesystem::path output_;
  bool writes_movie_ = false;
  std::unique_ptr<Movie> movie_;
  Rect movie_area_{};
  bool writes_one_picture_ = false;
  std::optional<Image> only_picture_;  ///< It is held until it is known to be the only one.
  bool print_hashes_ = false;
  Dump dump_ = Dump::display;
  inspect::Overlay overlay_ = inspect::Overlay::none;
  std::optional<std::size_t> until_draw_;
  FrameRange frames_;
  GpuOptions gpu_;
  std::optional<ProgressBar> progress_;
  std::optional<FrameWriter> writer_;
};

const Registration<Render> render_command(
    "render", "Write a stream's frames as PNG, GIF or video, or hash them");

}  // namespace
}  // namespace vaquita::cli
