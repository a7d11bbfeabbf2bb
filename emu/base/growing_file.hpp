// A file that is whole after each step of its making, so that no crash can lose the steps so far.
#pragma once

#include <vector>

#include "base/open_file.hpp"

namespace vaquita {

/// One such step. The tail is added first, and the patches then make the file refer to it.
struct FileGrowth {
  struct Patch {
    u64 offset = 0;
    std::vector<u8> bytes;
  };

  std::vector<u8> tail;
  std::vector<Patch> patches{};

  void apply_to(std::vector<u8>& file) const;
};

/// Failures throw Error, and leave the file as it was after the last step.
class GrowingFile {
 public:
  /// Removes the old file, which must not pass for the new one. That appears with the first step.
  explicit GrowingFile(const std::filesystem::path& path);

  void grow(const FileGrowth& step);
  /// A pipe or a device cannot be patched, so it gets all its bytes only now.
  void close();

 private:
  void create();

  std::string name_;
  std::filesystem::path path_;
  bool is_device_ = false;
  std::optional<std::filesystem::perms> old_permissions_;
  std::optional<OpenFile> file_;
  u64 size_ = 0;
  std::vector<u8> held_;  ///< For a pipe or a device.
};

}  // namespace vaquita
