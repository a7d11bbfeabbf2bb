#include <vaquita/base/files.hpp>
#include <vaquita/stream/dff.hpp>
#include <vaquita/stream/gxs.hpp>
#include <vaquita/stream/input.hpp>

#include "base/file_system.hpp"
#include "stream/files/opening.hpp"

namespace vaquita {

bool has_stream_extension(const std::filesystem::path& path) {
  return has_extension(path, ".dff") || has_extension(path, ".gxs");
}

std::unique_ptr<Source> open_stream(InputFile file) {
  const bool named_otherwise =
      std::filesystem::path(file.name).has_extension() && !has_extension(file.name, ".gxs");
  if (const SharedBytes head = file.head(); is_dff(head) || named_otherwise)
    return open_dff(std::move(file));
  const SharedBytes text = file.whole();
  return make_source(assemble(as_text(text), file.name), file.name);
}

std::unique_ptr<Source> open_stream(SharedBytes bytes, std::string name) {
  return open_stream(InputFile(std::move(bytes), std::move(name)));
}

std::unique_ptr<Source> open_stream(const std::filesystem::path& path) {
  return open_stream(InputFile(path));
}

}  // namespace vaquita
