// All reading and writing of files. Most of the code is in base/system.
#pragma once

#include <compare>
#include <filesystem>
#include <optional>
#include <string>
#include <vaquita/base/types.hpp>

namespace vaquita {

/// The same for all the names of a file: links, hard links and other spellings.
struct FileIdentity {
  u64 device = 0;
  u64 inode = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the comparison with 0 for one of pointers.
  friend auto operator<=>(FileIdentity, FileIdentity) = default;
};

/// Nothing unless the path leads to an ordinary file.
std::optional<FileIdentity> identity_of(const std::filesystem::path& path);

/// Failures throw Error, with the file's name and the cause.
class OpenFile {
 public:
  enum class Mode : u8 {
    read,
    write,   ///< The file must exist.
    create,  ///< The file must not exist.
  };

  /// What changes when a file is rewritten.
  struct Version {
    u64 size = 0;
    u64 time = 0;  ///< In the system's own units.

    friend bool operator==(Version, Version) = default;
  };

  /// `name` stands for the file in messages.
  OpenFile(const std::filesystem::path& path, Mode mode, std::string name);
  /// Standard input.
  OpenFile();
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile();

  /// Nothing for a pipe or a device.
  std::optional<FileIdentity> identity() const;
  Version version() const;

  // Both return how many bytes they have read, which is 0 at the end of the file.
  std::size_t read(std::span<u8> bytes) const;
  std::size_t read_at(u64 offset, std::span<u8> bytes) const;

  void write(ByteSpan bytes) const;
  void write_at(u64 offset, ByteSpan bytes) const;
  void truncate(u64 size) const;
  /// Some file systems report a failed write only now.
  void close();

  /// Throws the Error that says this file cannot be read, or written.
  [[noreturn]] void fail(std::error_code cause) const;

 private:
#ifdef _WIN32
  using Handle = void*;
#else
  using Handle = int;
#endif
  /// Windows and macOS refuse to move gigabytes in one call.
  static constexpr std::size_t largest_transfer = 1 << 30;

  std::size_t write_some(ByteSpan bytes) const;
  void seek(u64 offset) const;
  template <class Result>
  Result check(Result result) const;

  std::string name_;
  Mode mode_ = Mode::read;
  Handle handle_{};
};

}  // namespace vaquita
