#include <vaquita/base/files.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <random>
#include <utility>

#include "base/file_system.hpp"
#include "base/interrupts.hpp"

namespace vaquita {
namespace {

/// Smaller files are copied, so that they may be rewritten while they are in use.
constexpr u64 smallest_mapped_file = u64{8} << 20;

/// An open file, whose failures carry its name.
class OpenFile {
 public:
  OpenFile(int descriptor, std::string name, const char* verb)
      : name_(std::move(name)), verb_(verb), descriptor_(check(descriptor)) {}
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
  }

  template <class Result>
  Result check(Result result) const {
    if (result >= 0) return result;
    const std::string cause = std::generic_category().message(errno);
    throw Error(fmt::format("{}: cannot {}: {}", name_, verb_, cause));
  }

  SharedBytes read(u64 limit) const {
    struct stat status {};
    check(fstat(descriptor_, &status));
    if (!S_ISREG(status.st_mode)) return copy(0, std::min(limit, max_piped_size));
    const auto size = static_cast<std::size_t>(status.st_size);
    check_size(size, limit);
    return size < smallest_mapped_file ? copy(size, limit) : map(size);
  }

  void write_and_close(ByteSpan bytes) {
    while (!bytes.empty()) {
      bytes = bytes.subspan(check(::write(descriptor_, bytes.data(), bytes.size())));
    }
    check(::close(std::exchange(descriptor_, -1)));
  }

 private:
  void check_size(u64 size, u64 limit) const {
    if (size > limit) {
      throw Error(fmt::format("{}: larger than the limit of {} MiB", name_, (limit + 1) >> 20));
    }
  }

  SharedBytes copy(std::size_t expected, u64 limit) const {
    constexpr std::size_t step = 0x1'0000;
    std::vector<u8> bytes(expected + step);
    std::size_t size = 0;
    while (const ssize_t count = check(::read(descriptor_, &bytes[size], bytes.size() - size))) {
      size += count;
      check_size(size, limit);
      if (size == bytes.size()) bytes.resize(size + step);
    }
    bytes.resize(size);
    return SharedBytes(std::move(bytes));
  }

  SharedBytes map(std::size_t size) const {
    void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor_, 0);
    check(start == MAP_FAILED ? -1 : 0);
    return {{static_cast<const u8*>(start), size},
            std::shared_ptr<void>(start, [size](void* mapping) { munmap(mapping, size); })};
  }

  std::string name_;
  const char* verb_;
  int descriptor_;
};

}  // namespace

SharedBytes read_file(const std::filesystem::path& path, u64 limit) {
  return OpenFile(open(path.c_str(), O_RDONLY | O_CLOEXEC), path, "read").read(limit);
}

std::string read_text(const std::filesystem::path& path, u64 limit) {
  const SharedBytes bytes = read_file(path, limit);
  return std::string(as_text(bytes));
}

SharedBytes read_standard_input(u64 limit) {
  return OpenFile(dup(STDIN_FILENO), "standard input", "read").read(limit);
}

void write_file(const std::filesystem::path& path, ByteSpan bytes) {
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    return OpenFile(open(path.c_str(), O_WRONLY | O_CLOEXEC), path, "write").write_and_close(bytes);
  }
  const std::filesystem::path target = exists ? std::filesystem::canonical(path) : path;
  const std::filesystem::path draft =
      target.parent_path() / fmt::format(".vaquita-{:08x}", std::random_device()());

  const WriteInProgress in_progress;
  OpenFile file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), path, "write");
  try {
    if (exists) chmod(draft.c_str(), old.st_mode & 0777);  // Some file systems have no modes.
    file.write_and_close(bytes);
    file.check(rename(draft.c_str(), target.c_str()));
  } catch (const Error&) {
    unlink(draft.c_str());
    throw;
  }
}

bool has_extension(const std::filesystem::path& path, const char* extension) {
  return strcasecmp(path.extension().c_str(), extension) == 0;
}

void make_folder(const std::filesystem::path& path) {
  std::error_code error;
  if (!path.empty()) std::filesystem::create_directories(path, error);
  if (error) {
    throw Error(fmt::format("{}: cannot make the folder: {}", path.string(), error.message()));
  }
}

}  // namespace vaquita
