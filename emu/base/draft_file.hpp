// Writing a file piece by piece, without ever leaving half of it.
#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <vaquita/base/files.hpp>

#include "base/interrupts.hpp"

namespace vaquita {

/// Is written under a temporary name, and replaces the file at `path` in one step. Without
/// commit(), that file stays as it was and nothing else is left. Links are followed; devices and
/// pipes are simply written to. Failures throw Error.
class DraftFile {
 public:
  explicit DraftFile(const std::filesystem::path& path) : DraftFile(path, path.string()) {}
  /// `name` stands for the file in messages.
  DraftFile(const std::filesystem::path& path, std::string name);

  void write(ByteSpan bytes);
  void write(std::string_view text) { write(as_bytes(text)); }
  void commit();

 private:
  void check(bool succeeded) const;

  std::string name_;
  std::filesystem::path target_;
  std::optional<TemporaryName> draft_;  ///< Nothing for a device or a pipe.
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

}  // namespace vaquita
