#include <vaquita/stream/renderer.hpp>

#include <fmt/format.h>

namespace vaquita {
namespace regression {
namespace {

template <class Pixel>
void paste(const Grid<Pixel>& piece, Point corner, Grid<Pixel>& whole) {
  const Rect area = whole.bounds().intersect(
      {corner.x, corner.y, corner.x + piece.width, corner.y + piece.height});
  if (area.empty()) return;
  for (int y = area.top; y < area.bottom; ++y) {
    std::copy_n(&piece.at(area.left - corner.x, y - corner.y), area.width(),
                &whole.at(area.left, y));
  }
}

/// Lays out one grid of each pass by the XFB lines that the pass went to.
template <class Pass, class Pixel>
Grid<Pixel> join_passes(std::vector<Pass>& passes, Grid<Pixel> Pass::*member) {
  if (passes.size() == 1) return std::move(passes.front().*member);
  u32 top_address = ~0U;
  for (const Pass& pass : passes) top_address = std::min(top_address, pass.copy.address);
  const auto row_of = [&](const CopyPlan& copy) {
    const u64 line = (copy.address - top_address) / std::max(copy.stride, 1U);
    return static_cast<int>(line * copy.source.height() / copy.rows);
  };
  Point size;
  for (const Pass& pass : passes) {
    size = {std::max(size.x, (pass.*member).width),
            std::max(size.y, row_of(pass.copy) + (pass.*member).height)};
  }
  Grid<Pixel> whole(size.x, size.y);
  for (const Pass& pass : passes) paste(pass.*member, {0, row_of(pass.copy)}, whole);
  return whole;
}

}  // namespace
}  // namespace regression

std::string frame_file_name(std::size_t number, std::string_view prefix) {
  return fmt::format("{}_{:04}.png", prefix, number);
}

Renderer::Renderer(Source& source, const RenderOptions& options, Receiver receive)
    : source_(source),
      options_(options),
      receive_(std::move(receive)),
      player_(source.start(), options.gpu, source.name()) {
  source_.rewind();
  player_.gpu().add_observer(*this);
}

bool Renderer::step() {
  if (ended_ || !wanted_) return false;
  try {
    play_next_frame();
  } catch (const Error&) {
    // A short picture may still be waiting for further passes.
    try {
      if (!ended_) end_stream();
    } catch (const StreamError&) {  // NOLINT(bugprone-empty-catch): the first fault is the cause.
    }
    if (wanted_) throw;
  }
  if (receiver_error_) std::rethrow_exception(receiver_error_);
  return !ended_ && wanted_;
}

void Renderer::run() {
  while (step()) {
  }
  if (count_ == 0) throw Error(source_.name() + ": it has no display copy, so it shows nothing");
}

void Renderer::play_next_frame() {
  if (std::optional<Frame> frame = source_.next()) return player_.play(std::move(*frame));
  try {
    end_stream();
  } catch (const StreamError& error) {
    throw StreamError(error.diagnostic(), player_.describe(error.diagnostic()));
  }
}

void Renderer::end_stream() {
  ended_ = true;
  player_.gpu().end_stream();
}

void Renderer::on_copy(const CopyPlan& copy) {
  if (!copy.control.to_xfb || !wanted_) return;
  Gpu& gpu = player_.gpu();
  end_draw_ = gpu.draw_count();
  if (!options_.color && !options_.depth && !options_.writers) return;

  Pass& pass = passes_.emplace_back(Pass{copy});
  const Rect area = copy.source.intersect({0, 0, efb_width, efb_height});
  if (area.empty()) return;
  if (options_.color) pass.color = gpu.color_buffer(area);
  if (options_.depth) pass.depth = to_image(gpu.depth_buffer(area));
  if (options_.writers) {
    pass.writers = Grid<u32>(area.width(), area.height());
    regression::paste(gpu.last_writers(), {-area.left, -area.top}, pass.writers);
  }
}

void Renderer::on_picture(const Image& display) {
  if (!wanted_) return;
  Picture picture{.number = count_++, .display = display, .end_draw = end_draw_};
  if (options_.color) picture.color = regression::join_passes(passes_, &Pass::color);
  if (options_.depth) picture.depth = regression::join_passes(passes_, &Pass::depth);
  if (options_.writers) picture.writers = regression::join_passes(passes_, &Pass::writers);
  passes_.clear();
  try {
    wanted_ = receive_(picture);
  } catch (...) {
    // The Gpu is in the middle of a command, so the exception waits for the end of the frame.
    receiver_error_ = std::current_exception();
    wanted_ = false;
  }
}

}  // namespace vaquita
