// The SDL window, and images in its renderer.
#pragma once

#include <SDL.h>
#include <imgui.h>

#include <memory>
#include <string>
#include <vaquita/base/image.hpp>

#include "viewer/window/page.hpp"

namespace vaquita::viewer {

template <class Object>
using SdlOwner = std::unique_ptr<Object, void (*)(Object*)>;

/// Keeps SDL's video running. Throws Error if there is no display.
class SdlVideo {
 public:
  SdlVideo();
  SdlVideo(const SdlVideo&) = delete;
  SdlVideo& operator=(const SdlVideo&) = delete;
  ~SdlVideo();
};

/// Everything is measured in the screen's own pixels, so text is sharp at any density.
class Screen {
 public:
  /// `size` is before scaling. A `scale` of 0 follows the display. A page overrules both.
  Screen(Point size, float scale, Page* page);

  /// Null on a desktop.
  Page* page() const { return page_; }
  /// Takes on the page's size and scale, and says whether either has changed.
  bool follow_page();

  SDL_Renderer* renderer() const { return renderer_.get(); }
  /// How many pixels stand for one on an ordinary display.
  float scale() const { return scale_; }
  ImVec2 size() const;
  /// From the coordinates of SDL's mouse events.
  ImVec2 to_pixels(int x, int y) const;
  bool has_mouse() const { return SDL_GetMouseFocus() == window_.get(); }

  void set_title(const std::string& title);
  /// Enlarges the window if it is smaller than `size`, before scaling.
  void make_room(Point size);
  void toggle_fullscreen();

 private:
  float density() const;

  Page* page_;
  SdlVideo video_;
  SdlOwner<SDL_Window> window_{nullptr, SDL_DestroyWindow};
  SdlOwner<SDL_Renderer> renderer_{nullptr, SDL_DestroyRenderer};
  float scale_ = 1;
};

enum class Sampling : u8 { sharp, smooth };

class ScreenImage {
 public:
  ScreenImage() = default;
  ScreenImage(const Screen& screen, const Image& image, Sampling sampling = Sampling::sharp) {
    load(screen, image, sampling);
  }

  void load(const Screen& screen, const Image& image, Sampling sampling = Sampling::sharp);
  /// Stretches it from corner to corner. An empty image draws nothing.
  void draw(ImDrawList& list, ImVec2 from, ImVec2 to) const;
  ImVec2 size() const { return {static_cast<float>(size_.x), static_cast<float>(size_.y)}; }
  ImTextureID id() const;

 private:
  SdlOwner<SDL_Texture> texture_{nullptr, SDL_DestroyTexture};
  Point size_;
};

}  // namespace vaquita::viewer
