#pragma once

#include <filesystem>
#include <random>
#include <set>
#include <string>

namespace vaquita::test {

/// An empty folder that lasts as long as this object.
class Scratch {
 public:
  Scratch() {
    do {
      path_ = std::filesystem::temp_directory_path() /
              ("vaquita-test-" + std::to_string(std::random_device()()));
    } while (!std::filesystem::create_directory(path_));
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }
  /// The names in a folder, hidden ones too.
  std::set<std::string> list(const std::filesystem::path& folder = {}) const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(path_ / folder)) {
      names.insert(entry.path().filename().string());
    }
    return names;
  }

 private:
  std::filesystem::path path_;
};

}  // namespace vaquita::test
