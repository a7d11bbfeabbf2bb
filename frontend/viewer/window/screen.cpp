#include "viewer/window/screen.hpp"

#include <bit>
#include <climits>
#include <cmath>
#include <utility>
#include <vaquita/base/error.hpp>

namespace vaquita::viewer {
namespace {

constexpr Uint32 subsystems = SDL_INIT_VIDEO;

template <class Object>
Object* checked(Object* object, const std::string& action) {
  if (object == nullptr) throw Error("cannot " + action + ": " + SDL_GetError());
  return object;
}

/// With no display, SDL falls back on a driver whose windows nobody can see.
bool fell_back() {
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  return SDL_GetHint("SDL_VIDEODRIVER") == nullptr && (driver == "offscreen" || driver == "dummy");
}

/// For window systems that leave scaling to programs. It keeps the debugger on the display.
float scale_from_dpi(int display) {
  float dpi = 0;
  SDL_Rect bounds{};
  if (SDL_GetDisplayDPI(display, &dpi, nullptr, nullptr) != 0) return 1;
  SDL_GetDisplayBounds(display, &bounds);
  const float wanted = std::min(dpi / 96, static_cast<float>(bounds.h) / 900);
  return std::max(1.0F, std::floor(wanted * 4) / 4);
}

}  // namespace

SdlVideo::SdlVideo() {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  if (SDL_InitSubSystem(subsystems) == 0) {
    if (!fell_back()) return;
    SDL_QuitSubSystem(subsystems);
  }
  throw Error("cannot open a window: there is no display ('vaquita render' needs none)");
}

SdlVideo::~SdlVideo() { SDL_QuitSubSystem(subsystems); }

Screen::Screen(Point size, float scale, Page* page) : page_(page) {
  constexpr Point least{320, 240};
  // SDL would size a page's canvas in CSS pixels, which need not be a whole number of the screen's.
  const Uint32 flags =
      page ? 0 : SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN;
  window_.reset(checked(SDL_CreateWindow("Vaquita", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                         least.x, least.y, flags),
                        "open a window"));
  const Uint32 kind = page && !page->has_gpu() ? SDL_RENDERER_SOFTWARE : 0;
  renderer_.reset(checked(SDL_CreateRenderer(window_.get(), -1, kind), "draw in the window"));
  if (page) {
    follow_page();
    return;
  }
  SDL_SetWindowMinimumSize(window_.get(), least.x, least.y);
  scale_ = scale > 0       ? scale
           : density() > 1 ? density()
                           : scale_from_dpi(SDL_GetWindowDisplayIndex(window_.get()));
  make_room(size);
  // Only now, since SDL may have made the window again to suit the renderer.
  SDL_ShowWindow(window_.get());
}

bool Screen::follow_page() {
  Point now;
  SDL_GetWindowSize(window_.get(), &now.x, &now.y);
  const Point size = page_->size();
  if (size != now) SDL_SetWindowSize(window_.get(), size.x, size.y);
  const float old_scale = std::exchange(scale_, page_->scale());
  return size != now || scale_ != old_scale;
}

ImVec2 Screen::size() const {
  Point size;
  SDL_GetRendererOutputSize(renderer(), &size.x, &size.y);
  return {static_cast<float>(size.x), static_cast<float>(size.y)};
}

float Screen::density() const {
  int width = 0;
  SDL_GetWindowSize(window_.get(), &width, nullptr);
  return size().x / static_cast<float>(std::max(width, 1));
}

ImVec2 Screen::to_pixels(int x, int y) const {
  return {static_cast<float>(x) * density(), static_cast<float>(y) * density()};
}

void Screen::set_title(const std::string& title) {
  if (page_) return page_->set_title(title);
  if (title != SDL_GetWindowTitle(window_.get())) SDL_SetWindowTitle(window_.get(), title.c_str());
}

void Screen::make_room(Point size) {
  if (page_) return;
  Point now;
  SDL_GetWindowSize(window_.get(), &now.x, &now.y);
  SDL_Rect display{0, 0, INT_MAX, INT_MAX};
  SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window_.get()), &display);
  const auto at_least = [&](int have, int want, int most) {
    return std::max(
        have, std::min(static_cast<int>(static_cast<float>(want) * scale_ / density()), most));
  };
  const Point next{at_least(now.x, size.x, display.w), at_least(now.y, size.y, display.h)};
  if (next == now) return;
  const int centred = SDL_WINDOWPOS_CENTERED_DISPLAY(SDL_GetWindowDisplayIndex(window_.get()));
  SDL_SetWindowSize(window_.get(), next.x, next.y);
  SDL_SetWindowPosition(window_.get(), centred, centred);
}

void Screen::toggle_fullscreen() {
  if (page_) return page_->toggle_fullscreen();
  const bool full = (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0;
  SDL_SetWindowFullscreen(window_.get(), full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

void ScreenImage::load(const Screen& screen, const Image& image, Sampling sampling) {
  if (const Point size{image.width, image.height}; size != size_) {
    texture_.reset(SDL_CreateTexture(screen.renderer(), SDL_PIXELFORMAT_RGBA32,
                                     SDL_TEXTUREACCESS_STATIC, size.x, size.y));
    size_ = size;
  }
  if (!texture_) return;
  SDL_UpdateTexture(texture_.get(), nullptr, image.pixels.data(),
                    image.width * static_cast<int>(sizeof(Rgba8)));
  const bool opaque = std::ranges::all_of(image.pixels, [](Rgba8 pixel) { return pixel.a == 255; });
  SDL_SetTextureBlendMode(texture_.get(), opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
  SDL_SetTextureScaleMode(texture_.get(),
                          sampling == Sampling::sharp ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
}

ImTextureID ScreenImage::id() const { return std::bit_cast<ImTextureID>(texture_.get()); }

void ScreenImage::draw(ImDrawList& list, ImVec2 from, ImVec2 to) const {
  if (!texture_) return;
  // Only the part in view is drawn: SDL's software renderer would scale the whole image first.
  const ImVec2 low{std::max(from.x, list.GetClipRectMin().x),
                   std::max(from.y, list.GetClipRectMin().y)};
  const ImVec2 high{std::min(to.x, list.GetClipRectMax().x),
                    std::min(to.y, list.GetClipRectMax().y)};
  if (low.x >= high.x || low.y >= high.y) return;
  const ImVec2 texel{(to.x - from.x) / size().x, (to.y - from.y) / size().y};
  const ImVec2 first{std::floor((low.x - from.x) / texel.x),
                     std::floor((low.y - from.y) / texel.y)};
  const ImVec2 last{std::min(size().x, std::ceil((high.x - from.x) / texel.x)),
                    std::min(size().y, std::ceil((high.y - from.y) / texel.y))};
  const auto place = [&](ImVec2 at) {
    return ImVec2{from.x + at.x * texel.x, from.y + at.y * texel.y};
  };
  const auto share = [&](ImVec2 at) { return ImVec2{at.x / size().x, at.y / size().y}; };
  list.AddImage(id(), place(first), place(last), share(first), share(last));
}

}  // namespace vaquita::viewer
