// Writing a file piece by piece, without ever leaving half of it.
#pragma once

#include <optional>
#include <vaquita/base/files.hpp>
#include <vector>

#include "base/interrupts.hpp"
#include "base/open_file.hpp"

namespace vaquita {

/// Is written under a temporary name, and replaces the file at `path` in one step. Without
/// commit(), that file stays as it was and nothing else is left. Links are followed; devices and
/// pipes are simply written to. Failures throw Error.
class DraftFile {
 public:
  explicit DraftFile(const std::filesystem::path& path) : DraftFile(path, path.string()) {}
  /// `name` stands for the file in messages.
  DraftFile(const std::filesystem::path& path, const std::string& name);

  void write(ByteSpan bytes);
  void write(std::string_view text) { write(as_bytes(text)); }
  void commit();

 private:
  std::filesystem::path target_;
  std::optional<TemporaryName> draft_;  ///< Nothing for a device or a pipe.
  std::optional<OpenFile> file_;
  std::vector<u8> held_;  ///< Small pieces, which are written together.
};

}  // namespace vaquita
