// Makes a script's textures as gxtexconv does, so that a program looks as it does on the console.
// The facts are from the source of gamecube-tools 3b7f914, and from comparing with its output.
#pragma once

#include <map>

#include "cli/textures/texture_script.hpp"
#include "stream/files/tpl.hpp"

namespace vaquita::cli {

class ScriptConverter {
 public:
  /// Takes the tags of one script in order. Throws Error where gxtexconv would write a broken file.
  TplTexture convert(const ScriptTag& tag);

 private:
  Image picture_for(const ScriptTag& tag);

  /// A picture keeps the size that a tag gave it, in the later tags that name it.
  std::map<std::filesystem::path, Image> resized_;
};

}  // namespace vaquita::cli
