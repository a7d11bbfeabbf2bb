#include "ogc/linux/file_io.hpp"

#include <sys/types.h>

#include <cstdio>
#include <istream>

#include "ogc/linux/page_traps.hpp"
#include "ogc/linux/process.hpp"

namespace vaquita::ogc {
namespace {

/// It is never deleted, since files are read until the process ends.
std::function<void(ByteSpan)>& file_read_listener() {
  static auto* const listener = new std::function<void(ByteSpan)>;
  return *listener;
}

void note_read(const void* data, std::size_t size) {
  if (size > 0 && on_main_thread() && file_read_listener())
    file_read_listener()(host_bytes(data, size));
}

}  // namespace

void watch_file_reads(std::function<void(ByteSpan)> on_read) {
  file_read_listener() = std::move(on_read);
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker fixes these names.
extern "C" {

std::size_t __real_fread(void* data, std::size_t size, std::size_t count, FILE* file);
std::size_t __real___fread_chk(void* data, std::size_t room, std::size_t size, std::size_t count,
                               FILE* file);
ssize_t __real_read(int file, void* data, std::size_t size);
std::size_t __real_fwrite(const void* data, std::size_t size, std::size_t count, FILE* file);
ssize_t __real_write(int file, const void* data, std::size_t size);

std::size_t __wrap_fread(void* data, std::size_t size, std::size_t count, FILE* file) {
  spring_traps(host_bytes(data, size * count));
  const std::size_t done = __real_fread(data, size, count, file);
  note_read(data, size * done);
  return done;
}

/// This is fread under _FORTIFY_SOURCE.
std::size_t __wrap___fread_chk(void* data, std::size_t room, std::size_t size, std::size_t count,
                               FILE* file) {
  spring_traps(host_bytes(data, size * count));
  const std::size_t done = __real___fread_chk(data, room, size, count, file);
  note_read(data, size * done);
  return done;
}

ssize_t __wrap_read(int file, void* data, std::size_t size) {
  spring_traps(host_bytes(data, size));
  const ssize_t done = __real_read(file, data, size);
  note_read(data, std::max<ssize_t>(done, 0));
  return done;
}

std::size_t __wrap_fwrite(const void* data, std::size_t size, std::size_t count, FILE* file) {
  spring_traps(host_bytes(data, size * count));
  return __real_fwrite(data, size, count, file);
}

ssize_t __wrap_write(int file, const void* data, std::size_t size) {
  spring_traps(host_bytes(data, size));
  return __real_write(file, data, size);
}

#ifdef __GLIBCXX__
// These are std::istream::read and std::ostream::write.
std::istream* __real__ZNSi4readEPcl(std::istream* stream, char* data, std::streamsize size);
std::ostream* __real__ZNSo5writeEPKcl(std::ostream* stream, const char* data, std::streamsize size);

std::istream* __wrap__ZNSi4readEPcl(std::istream* stream, char* data, std::streamsize size) {
  spring_traps(host_bytes(data, std::max<std::streamsize>(size, 0)));
  __real__ZNSi4readEPcl(stream, data, size);
  note_read(data, stream->gcount());
  return stream;
}

std::ostream* __wrap__ZNSo5writeEPKcl(std::ostream* stream, const char* data,
                                      std::streamsize size) {
  spring_traps(host_bytes(data, std::max<std::streamsize>(size, 0)));
  return __real__ZNSo5writeEPKcl(stream, data, size);
}
#endif

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier)

}  // namespace vaquita::ogc
