#pragma once

#include "viewer/debugger/workspace.hpp"

namespace vaquita::viewer {

/// Asks for a file's name when Workspace::wants_to_save is set, and asks again before it replaces
/// any file.
class SaveDialog {
 public:
  explicit SaveDialog(Workspace& workspace) : work_(workspace) {}

  void show();

 private:
  bool show_contents();

  Workspace& work_;
  std::string path_;
  bool refocus_ = false;
};

}  // namespace vaquita::viewer
