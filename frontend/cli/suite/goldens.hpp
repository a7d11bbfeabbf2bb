// Where a test's golden frames lie, and what they are called.
#pragma once

#include <filesystem>
#include <optional>
#include <vaquita/stream/playback.hpp>

namespace vaquita::cli {

/// One of a test's goldens.
struct Golden {
  Dump dump{};
  std::size_t frame = 0;

  /// Nothing unless it is exactly what file_name() gives for some golden.
  static std::optional<Golden> named(const std::string& file_name);
  /// "frame_0012.png"
  std::string file_name() const;
};

inline std::filesystem::path golden_folder(std::filesystem::path stream) {
  return stream.replace_extension();
}

}  // namespace vaquita::cli
