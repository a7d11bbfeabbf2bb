#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <string>
#include <vaquita/base/error.hpp>

#include "base/interrupts.hpp"

namespace vaquita::cli {

/// An empty file that lies in no folder, so nothing is left of it however the process ends.
class TemporaryFile {
 public:
  TemporaryFile() {
    const std::filesystem::path folder = std::filesystem::temp_directory_path();
    std::string name = folder / "vaquita-XXXXXX";
    const WriteInProgress until_it_has_no_name;
    descriptor_ = mkostemp(name.data(), O_CLOEXEC);
    if (descriptor_ < 0)
      throw Error(folder.string() + ": cannot make a temporary file: " + std::strerror(errno));
    unlink(name.c_str());
  }
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() { close(descriptor_); }

  int descriptor() const { return descriptor_; }
  /// It leads to the file in this process, and in a child that has been given the descriptor.
  std::filesystem::path path() const { return "/dev/fd/" + std::to_string(descriptor_); }

 private:
  int descriptor_ = -1;
};

}  // namespace vaquita::cli
