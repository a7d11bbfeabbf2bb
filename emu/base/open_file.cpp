#include "base/open_file.hpp"

#include <fmt/format.h>

#include <vaquita/base/error.hpp>

namespace vaquita {

void OpenFile::write(ByteSpan bytes) const {
  while (!bytes.empty()) bytes = bytes.subspan(write_some(bytes));
}

void OpenFile::write_at(u64 offset, ByteSpan bytes) const {
  seek(offset);
  write(bytes);
}

void OpenFile::fail(std::error_code cause) const {
  throw Error(fmt::format("{}: cannot {}: {}", name_, mode_ == Mode::read ? "read" : "write",
                          cause.message()));
}

}  // namespace vaquita
