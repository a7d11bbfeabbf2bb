#include "viewer/window/gui.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "viewer/window/font.hpp"
#include "viewer/window/theme.hpp"

namespace vaquita::viewer {
namespace {

/// What text fields need. The window's shortcuts do not go through ImGui.
constexpr std::array<std::pair<SDL_Keycode, ImGuiKey>, 16> editing_keys{{
    {SDLK_TAB, ImGuiKey_Tab},
    {SDLK_LEFT, ImGuiKey_LeftArrow},
    {SDLK_RIGHT, ImGuiKey_RightArrow},
    {SDLK_HOME, ImGuiKey_Home},
    {SDLK_END, ImGuiKey_End},
    {SDLK_DELETE, ImGuiKey_Delete},
    {SDLK_BACKSPACE, ImGuiKey_Backspace},
    {SDLK_RETURN, ImGuiKey_Enter},
    {SDLK_KP_ENTER, ImGuiKey_Enter},
    {SDLK_ESCAPE, ImGuiKey_Escape},
    {SDLK_a, ImGuiKey_A},
    {SDLK_c, ImGuiKey_C},
    {SDLK_v, ImGuiKey_V},
    {SDLK_x, ImGuiKey_X},
    {SDLK_y, ImGuiKey_Y},
    {SDLK_z, ImGuiKey_Z},
}};

const char* clipboard_text(auto* /*context*/) {
  static SdlOwner<void> text{nullptr, SDL_free};
  text.reset(SDL_GetClipboardText());
  return static_cast<const char*>(text.get());
}

void set_clipboard_text(auto* /*context*/, const char* text) {
  if (auto* page = static_cast<Page*>(ImGui::GetIO().BackendPlatformUserData))
    return page->copy_to_clipboard(text);
  SDL_SetClipboardText(text);
}

// The calls that changed between releases.

void connect_clipboard() {
#if IMGUI_VERSION_NUM >= 19110
  ImGui::GetPlatformIO().Platform_GetClipboardTextFn = clipboard_text;
  ImGui::GetPlatformIO().Platform_SetClipboardTextFn = set_clipboard_text;
#else
  ImGui::GetIO().GetClipboardTextFn = clipboard_text;
  ImGui::GetIO().SetClipboardTextFn = set_clipboard_text;
#endif
}

#if IMGUI_VERSION_NUM >= 18900
void set_key(ImGuiIO& io, ImGuiKey key, bool down) { io.AddKeyEvent(key, down); }
void set_modifiers(ImGuiIO& io, bool ctrl, bool shift) {
  io.AddKeyEvent(ImGuiMod_Ctrl, ctrl);
  io.AddKeyEvent(ImGuiMod_Shift, shift);
}
void set_mouse(ImGuiIO& io, ImVec2 place) { io.AddMousePosEvent(place.x, place.y); }
void set_button(ImGuiIO& io, int button, bool down) { io.AddMouseButtonEvent(button, down); }
void turn_wheel(ImGuiIO& io, float steps) { io.AddMouseWheelEvent(0, steps); }
#else
void set_key(ImGuiIO& io, ImGuiKey key, bool down) {
  io.KeyMap[key] = key;
  io.KeysDown[key] = down;
}
void set_modifiers(ImGuiIO& io, bool ctrl, bool shift) {
  io.KeyCtrl = ctrl;
  io.KeyShift = shift;
}
void set_mouse(ImGuiIO& io, ImVec2 place) { io.MousePos = place; }
void set_button(ImGuiIO& io, int button, bool down) { io.MouseDown[button] = down; }
void turn_wheel(ImGuiIO& io, float steps) { io.MouseWheel += steps; }
#endif

Image build_font(float scale) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  ImFontConfig config;
  config.OversampleH = 1;
  config.PixelSnapH = true;
  config.SizePixels = std::round(font_size * scale);
  if (const std::string_view file = font_file(); !file.empty()) {
    // Latin, Greek and Cyrillic, for the names of files.
    static constexpr std::array<ImWchar, 3> characters{0x20, 0x4FF, 0};
    config.FontDataOwnedByAtlas = false;
    atlas.AddFontFromMemoryTTF(const_cast<char*>(file.data()), static_cast<int>(file.size()),
                               config.SizePixels, &config, characters.data());
  } else {
    config.SizePixels = std::round(13 * scale);  // That of ImGui's own bitmap font.
    atlas.AddFontDefault(&config);
  }
  u8* bytes = nullptr;
  Point size;
  atlas.GetTexDataAsRGBA32(&bytes, &size.x, &size.y);
  Image image(size.x, size.y);
  std::copy_n(reinterpret_cast<const Rgba8*>(bytes), image.pixels.size(), image.pixels.begin());
  return image;
}

}  // namespace

Gui::Gui(const Screen& screen) : screen_(screen) {
  // ImGui never checks what malloc gives, so running out of memory has to throw.
  ImGui::SetAllocatorFunctions([](std::size_t size, void*) { return operator new(size); },
                               [](void* block, void*) { operator delete(block); });
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  io.ConfigDragClickToInputText = true;
  io.BackendPlatformUserData = screen.page();
  connect_clipboard();
}

Gui::~Gui() { ImGui::DestroyContext(); }

void Gui::follow_scale() {
  if (std::exchange(scale_, screen_.scale()) == screen_.scale()) return;
  apply_theme(scale_);
  font_.load(screen_, build_font(scale_), Sampling::smooth);
  ImGui::GetIO().Fonts->SetTexID(font_.id());
}

void Gui::take(const SDL_Event& event) {
  ImGuiIO& io = ImGui::GetIO();
  switch (event.type) {
    case SDL_MOUSEMOTION:
      return set_mouse(io, screen_.to_pixels(event.motion.x, event.motion.y));
    case SDL_MOUSEWHEEL:
      return turn_wheel(io, event.wheel.preciseY);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      set_mouse(io, screen_.to_pixels(event.button.x, event.button.y));
      return set_button(io,
                        event.button.button == SDL_BUTTON_LEFT    ? ImGuiMouseButton_Left
                        : event.button.button == SDL_BUTTON_RIGHT ? ImGuiMouseButton_Right
                                                                  : ImGuiMouseButton_Middle,
                        event.type == SDL_MOUSEBUTTONDOWN);
    case SDL_TEXTINPUT:
      return io.AddInputCharactersUTF8(event.text.text);
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      set_modifiers(io, (event.key.keysym.mod & KMOD_CTRL) != 0,
                    (event.key.keysym.mod & KMOD_SHIFT) != 0);
      for (const auto& [code, key] : editing_keys) {
        if (code == event.key.keysym.sym) set_key(io, key, event.type == SDL_KEYDOWN);
      }
      return;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_LEAVE && !ImGui::IsAnyMouseDown())
        set_mouse(io, {-FLT_MAX, -FLT_MAX});
      return;
    default:
      return;
  }
}

bool Gui::wants_keys() const {
  return ImGui::GetIO().WantTextInput || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

void Gui::begin_frame() {
  follow_scale();
  const Uint64 now = SDL_GetTicks64();
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = screen_.size();
  io.DeltaTime = static_cast<float>(std::max<Uint64>(now - last_frame_, 1)) / 1000;
  last_frame_ = now;
  ImGui::NewFrame();
}

void Gui::end_frame() {
  ImGui::Render();
  SDL_Renderer* renderer = screen_.renderer();
  SDL_RenderSetClipRect(renderer, nullptr);
  SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
  SDL_RenderClear(renderer);
  const ImDrawData& data = *ImGui::GetDrawData();
  for (int list = 0; list < data.CmdListsCount; ++list) render(*data.CmdLists[list]);
  SDL_RenderPresent(renderer);
}

void Gui::render(const ImDrawList& list) const {
  for (const ImDrawCmd& command : list.CmdBuffer) {
    const ImVec4& box = command.ClipRect;
    const SDL_Rect clip{static_cast<int>(box.x), static_cast<int>(box.y),
                        static_cast<int>(box.z - box.x), static_cast<int>(box.w - box.y)};
    if (command.ElemCount == 0 || SDL_RectEmpty(&clip)) continue;
    SDL_RenderSetClipRect(screen_.renderer(), &clip);
    const ImDrawVert& first = list.VtxBuffer[static_cast<int>(command.VtxOffset)];
    constexpr int stride = sizeof(ImDrawVert);
    SDL_RenderGeometryRaw(screen_.renderer(), std::bit_cast<SDL_Texture*>(command.GetTexID()),
                          &first.pos.x, stride, reinterpret_cast<const SDL_Color*>(&first.col),
                          stride, &first.uv.x, stride,
                          list.VtxBuffer.Size - static_cast<int>(command.VtxOffset),
                          list.IdxBuffer.Data + command.IdxOffset,
                          static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
  }
}

}  // namespace vaquita::viewer
