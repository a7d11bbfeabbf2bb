// A console that has just been switched on, with GX started.
#pragma once

#include <ogc/lwp_watchdog.h>

#include "ogc/runtime/runtime.hpp"
#include "support/catch.hpp"

namespace vaquita::test {

inline constexpr Rgba8 pure_red{255, 0, 0};
inline constexpr Rgba8 pure_green{0, 255, 0};
inline constexpr Rgba8 pure_blue{0, 0, 255};
inline constexpr Rgba8 pure_black{0, 0, 0};

/// Bytes from memalign, as a program would give them to the GPU.
class GpuBytes : public std::span<u8> {
 public:
  GpuBytes(std::size_t size, std::optional<u8> fill);
  /// A flushed copy.
  explicit GpuBytes(const std::vector<u8>& bytes);

 private:
  std::shared_ptr<u8> block_;
};

class Bench {
 public:
  explicit Bench(const ogc::Settings& settings = {});
  Bench(const Bench&) = delete;
  Bench& operator=(const Bench&) = delete;
  ~Bench();

  /// The commands that some calls write, in hexadecimal, with a space after each but the last.
  /// They are caught in a display list, so they do not run.
  static std::string sent(const std::function<void()>& calls);
  // What the GPU's registers hold, by their numbers, once it has caught up.
  u32 cp(u32 address) { return registers().cp[address]; }
  u32 xf(u32 address) { return registers().xf[address]; }
  u32 bp(u32 address) { return registers().bp[address]; }
  std::vector<float> xf_floats(u32 address, u32 count);
  const Registers& registers();

  /// Vertices are x and y in pixels as floats, then RGBA8, and are drawn in their own colour.
  static void use_flat_color();
  /// A square from the corner, in that format.
  static void square(f32 size, u32 color);
  /// A square of 16 pixels that shows a whole texture.
  static void textured_square(const GXTexObj& texture);
  static Rgba8 pixel(u16 x = 8, u16 y = 8);
  /// Ends the frame, and checks that the frames so far replay to the same picture.
  void show();
  /// The rules that have been reported.
  std::vector<std::string> rules() const;

  ogc::Runtime& console;
  std::unique_ptr<void, void (*)(void*)> framebuffer;
  std::vector<std::string> printed;
  std::vector<Frame> frames;
};

using Rules = std::vector<std::string>;
using Floats = std::vector<float>;

}  // namespace vaquita::test
