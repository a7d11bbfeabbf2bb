// What the window has to say, over the picture.
#pragma once

#include <optional>
#include <string>
#include <vaquita/base/error.hpp>

#include "viewer/window/page.hpp"

namespace vaquita::viewer {

class Notices {
 public:
  explicit Notices(Page* page) : page_(page) {}

  /// Stays for a few seconds.
  void say(std::string message);
  void warn(std::string message);
  /// Says that a file has been saved. In a page, the user gets it as a download.
  void saved(const std::filesystem::path& file);
  /// Runs something that the user asked for. Says whether it worked, and shows why if not.
  bool attempt(auto&& action) {
    try {
      action();
      return true;
    } catch (const Error& error) {
      warn(error.what());
      return false;
    }
  }

  /// What is wrong with the stream. It stays until it is put right.
  std::optional<std::string> fault;

  void show() const;

 private:
  Page* page_;
  std::string message_;
  bool is_warning_ = false;
  double until_ = 0;
};

}  // namespace vaquita::viewer
