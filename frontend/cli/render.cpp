#include <fmt/format.h>

#include <thread>
#include <vaquita/base/files.hpp>
#include <vaquita/inspect.hpp>
#include <vaquita/stream/png.hpp>

#include "analysis/inspect/frame_views.hpp"
#include "base/file_system.hpp"
#include "base/image_hash.hpp"
#include "base/ordered_tasks.hpp"
#include "base/rescale.hpp"
#include "cli/arguments/input.hpp"
#include "cli/arguments/outputs.hpp"
#include "cli/output/movie.hpp"
#include "cli/output/warnings.hpp"

namespace vaquita::cli {
namespace {

/// How many frames a movie has if neither the source nor --frames gives it an end.
constexpr std::size_t default_movie_frames = 120;

using SharedImage = std::shared_ptr<const Image>;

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
    if (writing_) writing_->finish();
    if (movie_) movie_->finish();
    if (only_picture_) save(*only_picture_, output_);
    if (fault) std::rethrow_exception(fault);
    return ExitCode::success;
  }

  void play(Source& source) {
    const inspect::ViewOptions view{
        dump_ == Dump::depth ? inspect::Channel::depth : inspect::Channel::color, overlay_};
    // A program would notice if its own Gpu were timed.
    if (until_draw_ || (overlay_ == inspect::Overlay::draw_cycles && source.is_live())) {
      const auto is_wanted = [this](std::size_t frame) { return frames_.contains(frame); };
      Player replayer(source.start(), gpu_, source.name());
      Playback playback(borrow(source), {.gpu = gpu_, .commands = true, .keeps_state = is_wanted});
      emit_frames(playback, [&](const Picture& picture) {
        inspect::Inspector inspector(replayer, picture);
        return std::make_shared<Image>(inspect::render_frame_view(inspector, view, until_draw_));
      });
    } else if (overlay_ != inspect::Overlay::none) {
      inspect::FrameViews views(source, gpu_, view, frames_.first);
      emit_frames(views.playback(), [&](const Picture& picture) {
        return std::make_shared<Image>(views.take(picture));
      });
    } else {
      Playback playback(borrow(source), PlaybackOptions{gpu_}.keep(dump_));
      emit_frames(playback, [&](const Picture& picture) { return picture.image(dump_); });
    }
  }

  void emit_frames(Playback& playback, const std::function<SharedImage(const Picture&)>& image_of) {
    Warnings warnings(playback);
    const auto take = [&](const Picture& picture) {
      emit(picture.number, image_of(picture), playback.gpu());
      progress_->update(playback.count());
    };
    const bool shows_efb = overlay_ != inspect::Overlay::none || until_draw_;
    shows_efb ? play_frames_or_undisplayed(playback, frames_, take)
              : play_frames(playback, frames_, take);
  }

  void emit(std::size_t number, const SharedImage& image, Gpu& gpu) {
    if (print_hashes_) progress_->make_way();
    if (print_hashes_)
      print_line(fmt::format("{:016x}", core::hash_image(*image, core::workers_of(gpu))));
    if (output_.empty()) return;
    if (writes_one_picture_) {
      if (std::exchange(only_picture_, {})) refuse_second_picture(output_);
      only_picture_ = image;
      return;
    }
    if (!writing_) start_writing(*image);
    if (writes_movie_) {
      writing_->add([this, image, index = movie_frames_++] {
        return movie_->encode(rescaled(*image, movie_area_.width(), movie_area_.height()), index);
      });
      return;
    }
    writing_->add([image, path = output_ / frame_file_name(number)] {
      return [path, png = encode_png(*image)] { write_file(path, png); };
    });
  }

  void start_writing(const Image& first) {
    if (writes_movie_) {
      movie_ =
          has_extension(output_, ".gif") ? start_gif(output_, first) : start_y4m(output_, first);
      movie_area_ = first.bounds();
    } else {
      make_folder(output_);
    }
    writing_.emplace(1 + (gpu_.threads != 0 ? gpu_.threads : std::thread::hardware_concurrency()));
  }

  Input input_;
  std::filesystem::path output_;
  bool writes_movie_ = false;
  std::unique_ptr<Movie> movie_;
  Rect movie_area_{};
  std::size_t movie_frames_ = 0;
  bool writes_one_picture_ = false;
  SharedImage only_picture_;  ///< It is held until it is known to be the only one.
  bool print_hashes_ = false;
  Dump dump_ = Dump::display;
  inspect::Overlay overlay_ = inspect::Overlay::none;
  std::optional<std::size_t> until_draw_;
  FrameRange frames_;
  GpuOptions gpu_;
  std::optional<ProgressBar> progress_;
  std::optional<OrderedTasks> writing_;
};

const Registration<Render> render_command(
    "render", "Write a stream's frames as PNG, GIF or video, or hash them");

}  // namespace
}  // namespace vaquita::cli
