#include "base/open_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <utility>
#include <vaquita/base/error.hpp>

namespace vaquita {
namespace {

std::optional<FileIdentity> identity_in(const struct stat& status) {
  if (!S_ISREG(status.st_mode)) return {};
  return FileIdentity{status.st_dev, status.st_ino};
}

int flags_for(OpenFile::Mode mode) {
  if (mode == OpenFile::Mode::read) return O_RDONLY;
  return mode == OpenFile::Mode::write ? O_WRONLY : O_WRONLY | O_CREAT | O_EXCL;
}

}  // namespace

std::optional<FileIdentity> identity_of(const std::filesystem::path& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 ? identity_in(status) : std::nullopt;
}

template <class Result>
Result OpenFile::check(Result result) const {
  if (result >= 0) return result;
  const std::string cause = std::generic_category().message(errno);
  throw Error(
      fmt::format("{}: cannot {}: {}", name_, mode_ == Mode::read ? "read" : "write", cause));
}

OpenFile::OpenFile(const std::filesystem::path& path, Mode mode, std::string name)
    : name_(std::move(name)),
      mode_(mode),
      descriptor_(check(open(path.c_str(), flags_for(mode) | O_CLOEXEC, 0666))) {}

OpenFile::OpenFile() : name_("standard input"), descriptor_(check(dup(STDIN_FILENO))) {}

OpenFile::~OpenFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

std::optional<FileIdentity> OpenFile::identity() const {
  struct stat status {};
  check(fstat(descriptor_, &status));
  return identity_in(status);
}

OpenFile::Version OpenFile::version() const {
  struct stat status {};
  check(fstat(descriptor_, &status));
  return {static_cast<u64>(status.st_size), status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

std::size_t OpenFile::read(std::span<u8> bytes) const {
  return check(::read(descriptor_, bytes.data(), bytes.size()));
}

std::size_t OpenFile::read_at(u64 offset, std::span<u8> bytes) const {
  return check(pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset)));
}

void OpenFile::write(ByteSpan bytes) const {
  while (!bytes.empty())
    bytes = bytes.subspan(check(::write(descriptor_, bytes.data(), bytes.size())));
}

void OpenFile::write_at(u64 offset, ByteSpan bytes) const {
  check(lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET));
  write(bytes);
}

void OpenFile::truncate(u64 size) const { check(ftruncate(descriptor_, static_cast<off_t>(size))); }

void OpenFile::close() { check(::close(std::exchange(descriptor_, -1))); }

}  // namespace vaquita
