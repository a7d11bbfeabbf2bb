#pragma once

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <string>
#include <vaquita/base/error.hpp>

namespace vaquita::cli {

/// A new folder that only this user can read, which lasts as long as this object.
class TemporaryFolder {
 public:
  TemporaryFolder() {
    const auto parent = std::filesystem::absolute(std::filesystem::temp_directory_path());
    std::string pattern = parent / "vaquita-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr)
      throw Error(parent.string() + ": cannot make a temporary folder: " + std::strerror(errno));
    path_ = pattern;
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace vaquita::cli
