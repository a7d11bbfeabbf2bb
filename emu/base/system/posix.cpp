// The system calls of Linux, macOS and Emscripten.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <utility>

#include "base/open_file.hpp"
#include "base/system_calls.hpp"

namespace vaquita {
namespace {

namespace fs = std::filesystem;

std::optional<FileIdentity> identity_in(const struct stat& status) {
  if (!S_ISREG(status.st_mode)) return {};
  return FileIdentity{static_cast<u64>(status.st_dev), status.st_ino};
}

int flags_for(OpenFile::Mode mode) {
  if (mode == OpenFile::Mode::read) return O_RDONLY;
  return mode == OpenFile::Mode::write ? O_WRONLY : O_WRONLY | O_CREAT | O_EXCL;
}

}  // namespace

std::optional<FileIdentity> identity_of(const fs::path& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 ? identity_in(status) : std::nullopt;
}

template <class Result>
Result OpenFile::check(Result result) const {
  if (result < 0) fail({errno, std::generic_category()});
  return result;
}

OpenFile::OpenFile(const fs::path& path, Mode mode, std::string name)
    : name_(std::move(name)),
      mode_(mode),
      handle_(check(open(path.c_str(), flags_for(mode) | O_CLOEXEC, 0666))) {}

OpenFile::OpenFile() : name_("standard input"), handle_(check(dup(STDIN_FILENO))) {}

OpenFile::~OpenFile() {
  if (handle_ >= 0) ::close(handle_);
}

std::optional<FileIdentity> OpenFile::identity() const {
  struct stat status {};
  check(fstat(handle_, &status));
  return identity_in(status);
}

OpenFile::Version OpenFile::version() const {
  struct stat status {};
  check(fstat(handle_, &status));
#ifdef __APPLE__
  const timespec time = status.st_mtimespec;
#else
  const timespec time = status.st_mtim;
#endif
  return {static_cast<u64>(status.st_size),
          static_cast<u64>(time.tv_sec) * 1'000'000'000 + static_cast<u64>(time.tv_nsec)};
}

std::size_t OpenFile::read(std::span<u8> bytes) const {
  return check(::read(handle_, bytes.data(), std::min(bytes.size(), largest_transfer)));
}

std::size_t OpenFile::read_at(u64 offset, std::span<u8> bytes) const {
  return check(pread(handle_, bytes.data(), std::min(bytes.size(), largest_transfer),
                     static_cast<off_t>(offset)));
}

std::size_t OpenFile::write_some(ByteSpan bytes) const {
  return check(::write(handle_, bytes.data(), std::min(bytes.size(), largest_transfer)));
}

void OpenFile::seek(u64 offset) const {
  check(lseek(handle_, static_cast<off_t>(offset), SEEK_SET));
}

void OpenFile::truncate(u64 size) const { check(ftruncate(handle_, static_cast<off_t>(size))); }

void OpenFile::close() { check(::close(std::exchange(handle_, -1))); }

fs::path absolute_path(const fs::path& path) {
  std::error_code error;
  const fs::path whole = fs::absolute(path, error);
  return error ? path : whole;
}

fs::path real_path(const fs::path& path, std::error_code& error) {
  return fs::canonical(path, error);
}

bool is_link(const fs::path& path) {
  std::error_code absent;
  return fs::is_symlink(path, absent);
}

bool is_device(const fs::path& path) {
  std::error_code absent;
  return fs::is_other(path, absent);
}

std::error_code replace_file(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::rename(from, to, error);
  return error;
}

void discard_file(const fs::path& path) { unlink(path.c_str()); }

void catch_interrupts(void (*handler)(int interrupt)) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // One that the parent process ignores, as nohup does, stays ignored.
    if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  std::signal(SIGXFSZ, SIG_IGN);  // The write fails instead, as on a full disk.
}

void end_by_interrupt(int interrupt) {
  std::signal(interrupt, SIG_DFL);
  std::raise(interrupt);
}

void prepare_standard_streams() {}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool owns_terminal() { return false; }

}  // namespace vaquita
