#include <vaquita/base/files.hpp>
#include <vaquita/stream/dff.hpp>
#include <vaquita/stream/gxs.hpp>
#include <vaquita/stream/input.hpp>
#include "base/file_system.hpp"

namespace vaquita {
bool has_stream_extension(const std::filesystem::path& path) {
  return has_extension(path, ".dff") || has_extension(path, ".gxs");
}

std::unique_ptr<Source> open_stream(SharedBytes bytes, std::string name) {
  const bool named_otherwise =
      std::filesystem::path(name).has_extension() && !has_extension(name, ".gxs");
  if (is_dff(bytes) || named_otherwise) return open_dff(std::move(bytes), std::move(name));
  return make_source(assemble(as_text(bytes), name), name);
}

std::unique_ptr<Source> open_stream(const std::filesystem::path& path) {
  return open_stream(read_file(path), path);
}

}  // namespace vaquita
