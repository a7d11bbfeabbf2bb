// From a source to its displayed pictures, one after another.
#pragma once

#include <vaquita/stream/player.hpp>

namespace vaquita {

/// Which image stands for a displayed picture.
enum class Dump : u8 {
  display,  ///< What the television shows.
  color,    ///< The copied part of the EFB, just before the copy.
  depth,    ///< The same part's depth, without loss (see to_image).
};

/// "frame_0007.png"
std::string frame_file_name(std::size_t number, std::string_view prefix = "frame");

struct RenderOptions {
  GpuOptions gpu{};
  bool color = false;    ///< Keep Dump::color.
  bool depth = false;    ///< Keep Dump::depth.
  bool writers = false;  ///< Keep Picture::writers, which is slow.

  RenderOptions& keep(Dump dump) {
    color |= dump == Dump::color;
    depth |= dump == Dump::depth;
    return *this;
  }
};

/// One display copy, or several that are passes of one picture. Dumps of passes are put together as
/// they are on the screen.
struct Picture {
  std::size_t number = 0;
  const Image& display;
  Image color{};
  Image depth{};
  Grid<u32> writers{};  ///< As Gpu::last_writers, for the pixels of `color`.
  u64 end_draw = 0;     ///< How many draws came before its last copy.

  const Image& image(Dump dump) const {
    return dump == Dump::color ? color : dump == Dump::depth ? depth : display;
  }
};

class Renderer : private Observer {
 public:
  /// Returns whether it wants more pictures. The picture is valid during the call.
  using Receiver = std::function<bool(const Picture&)>;

  /// Rewinds the source, which must outlive the Renderer.
  Renderer(Source& source, const RenderOptions& options, Receiver receive);

  Player& player() { return player_; }
  /// How many pictures the receiver has had.
  std::size_t count() const { return count_; }

  /// Plays one frame; false once there is nothing more to do. A stream that goes wrong throws
  /// Error, after the pictures before the fault and only if the receiver wants more.
  bool step();
  /// Steps to the end. Throws Error, too, if the stream displays nothing.
  void run();

 private:
  struct Pass {
    CopyPlan copy;
    Image color{};
    Image depth{};
    Grid<u32> writers{};
  };

  Watch watch() const override { return {.activity = options_.writers, .pixel = {}}; }
  void on_copy(const CopyPlan& copy) override;
  void on_picture(const Image& display) override;
  void play_next_frame();
  void end_stream();

  Source& source_;
  RenderOptions options_;
  Receiver receive_;
  std::vector<Pass> passes_;
  u64 end_draw_ = 0;
  std::size_t count_ = 0;
  bool wanted_ = true;
  bool ended_ = false;
  std::exception_ptr receiver_error_;
  Player player_;
};

}  // namespace vaquita
