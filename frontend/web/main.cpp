// Joins the viewer to its web page. page.js calls the functions at the end of this file, and gives
// the object `Module.page`, through which the viewer reaches the browser.
#include <emscripten.h>
#include <fmt/ranges.h>

#include <sstream>

#include "viewer/controllers.hpp"
#include "viewer/course.hpp"

// clang-format off
EM_JS_DEPS(page, "$UTF8ToString")
EM_JS(int, page_width, (), { return Module.page.size().width; })
EM_JS(int, page_height, (), { return Module.page.size().height; })
EM_JS(float, page_scale, (), { return Module.page.scale(); })
EM_JS(bool, page_has_gpu, (), { return Module.page.hasGpu(); })
EM_JS(void, page_set_title, (const char* title), { Module.page.setTitle(UTF8ToString(title)); })
EM_JS(void, page_set_notices, (const char* text), { Module.page.setNotices(UTF8ToString(text)); })
EM_JS(void, page_toggle_fullscreen, (), { Module.page.toggleFullscreen(); })
EM_JS(void, page_copy, (const char* text), { Module.page.copy(UTF8ToString(text)); })
EM_JS(void, page_pick_files, (), { Module.page.pickFiles(); })
EM_JS(void, page_download, (const char* file), { Module.page.download(UTF8ToString(file)); })
EM_JS(void, page_show_place, (const char* lesson, const char* settings, bool is_file), {
  Module.page.showPlace(UTF8ToString(lesson), UTF8ToString(settings), is_file);
})
// clang-format on

namespace vaquita::viewer {
namespace {

class BrowserPage final : public Page {
 public:
  Point size() const override { return {page_width(), page_height()}; }
  float scale() const override { return page_scale(); }
  bool has_gpu() const override { return page_has_gpu(); }
  void set_title(const std::string& title) override { page_set_title(title.c_str()); }
  void set_notices(const std::string& text) override { page_set_notices(text.c_str()); }
  void toggle_fullscreen() override { page_toggle_fullscreen(); }
  void copy_to_clipboard(const std::string& text) override { page_copy(text.c_str()); }
  void pick_files() override { page_pick_files(); }
  void download(const std::filesystem::path& file) override { page_download(file.c_str()); }
};

struct PageApp {
  PageApp() { app.open_gallery(playable_roms()); }

  BrowserPage page;
  App app{{.gpu = {.threads = 1}}, wide_size, &page};
  GameControllers controllers;
};

/// It is made at the first call, and lasts as long as the page.
App& page_app() {
  static PageApp instance;
  return instance.app;
}

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE void take_turn() {
  if (!page_app().take_turn()) return;
  const App::Place place = page_app().place();
  const std::string settings = fmt::to_string(fmt::join(place.settings, "\n"));
  page_show_place(place.lesson.c_str(), settings.c_str(), place.is_file);
}

/// The settings are one to a line.
EMSCRIPTEN_KEEPALIVE bool visit(const char* lesson, const char* settings) {
  App::Place place{lesson};
  std::istringstream lines(settings);
  for (std::string line; std::getline(lines, line);) place.settings.push_back(line);
  return page_app().visit(place);
}

EMSCRIPTEN_KEEPALIVE bool open_file(const char* file) { return page_app().open_file(file); }
EMSCRIPTEN_KEEPALIVE bool has_unsaved_edits() { return page_app().has_unsaved_edits(); }
EMSCRIPTEN_KEEPALIVE void warn(const char* message) { page_app().notices().warn(message); }
EMSCRIPTEN_KEEPALIVE void paste(const char* text) { ImGui::GetIO().AddInputCharactersUTF8(text); }

}  // extern "C"

}  // namespace vaquita::viewer
