#pragma once

#include <utility>
#include <vaquita/base/error.hpp>

#include "base/open_file.hpp"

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
  using Version = OpenFile::Version;

  /// MinGW's std::filesystem would give the time only in whole seconds.
  std::optional<Version> read_version() const {
    if (!identity_of(file_)) return {};
    try {
      return OpenFile(file_, OpenFile::Mode::read, {}).version();
    } catch (const Error&) {
      return {};
    }
  }

  std::filesystem::path file_;
  std::optional<Version> version_;
};

}  // namespace vaquita::viewer
