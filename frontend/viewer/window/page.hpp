// What the window needs of a web page, when it fills one. The browser's side is in frontend/web.
#pragma once

#include <filesystem>
#include <string>
#include <vaquita/base/image.hpp>

namespace vaquita::viewer {

class Page {
 public:
  virtual ~Page() = default;

  /// In the screen's own pixels.
  virtual Point size() const = 0;
  /// How many pixels stand for one on an ordinary display. It includes the browser's zoom.
  virtual float scale() const = 0;
  /// False if the browser has no WebGL, or only imitates it, which is slower than SDL's own
  /// drawing.
  virtual bool has_gpu() const = 0;
  virtual void set_title(const std::string& title) = 0;
  /// Gives a screen reader the notices that the window shows.
  virtual void set_notices(const std::string& text) = 0;
  virtual void toggle_fullscreen() = 0;
  virtual void copy_to_clipboard(const std::string& text) = 0;
  /// Lets the user choose files, which arrive later as if they had been dropped.
  virtual void pick_files() = 0;
  /// Moves a file out of the page's own file system, into the user's downloads.
  virtual void download(const std::filesystem::path& file) = 0;
};

}  // namespace vaquita::viewer
