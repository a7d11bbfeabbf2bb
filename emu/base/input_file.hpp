// A file that is read in parts, so that a large one costs only the parts that are in use.
//
// The parts are copies. Mapping the file would save that, but then another process could change
// bytes that have already been checked, or end this one with SIGBUS by shortening the file.
#pragma once

#include <vaquita/base/files.hpp>

#include "base/open_file.hpp"

namespace vaquita {

struct FileRange {
  u64 offset = 0;
  u64 size = 0;
};

/// Failures throw Error. So does reading a part of a file that has been rewritten since it was
/// opened. A small file or a pipe is read whole at once, so that cannot happen to it.
class InputFile {
 public:
  /// Refuses more than `limit` bytes.
  explicit InputFile(const std::filesystem::path& path, u64 limit = max_file_size);
  InputFile(SharedBytes bytes, std::string own_name);
  static InputFile standard_input();

  u64 size() const { return file_ ? version_.size : bytes_.size(); }
  /// The range must lie inside the file.
  SharedBytes read(FileRange range) const;
  /// Ranges that overlap share their memory, and those that lie close together take one read.
  std::vector<SharedBytes> read(std::span<const FileRange> ranges) const;
  SharedBytes whole() const { return read({0, size()}); }
  /// Enough of its start to tell its format by.
  SharedBytes head() const;

  std::string name;  ///< For messages.

 private:
  InputFile(std::string own_name, std::shared_ptr<const OpenFile> file, u64 limit);

  void check_size(u64 size, u64 limit) const;
  SharedBytes read_to_end(u64 limit) const;

  std::shared_ptr<const OpenFile> file_;  ///< Null if `bytes_` holds all of it.
  OpenFile::Version version_;
  SharedBytes bytes_;
};

}  // namespace vaquita
