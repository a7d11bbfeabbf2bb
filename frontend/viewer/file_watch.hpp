#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <system_error>
#include <utility>

namespace vaquita::viewer {

/// Notices that a file has been written, by its size and its time.
class FileWatch {
 public:
  /// An empty path never changes.
  explicit FileWatch(std::filesystem::path file = {})
      : file_(std::move(file)), version_(read_version()) {}

  /// Whether it has changed since the last call. A file may be missing for a moment while an editor
  /// saves it, so that is no change.
  bool has_changed() {
    const std::optional<Version> version = read_version();
    return version && std::exchange(version_, version) != version;
  }

 private:
  using Version = std::pair<std::uintmax_t, std::filesystem::file_time_type>;

  std::optional<Version> read_version() const {
    if (file_.empty()) return {};
    std::error_code error;
    const Version version{file_size(file_, error), last_write_time(file_, error)};
    return error ? std::nullopt : std::optional(version);
  }

  std::filesystem::path file_;
  std::optional<Version> version_;
};

}  // namespace vaquita::viewer
