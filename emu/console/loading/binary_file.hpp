#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <vaquita/base/error.hpp>
#include <vaquita/base/shared_bytes.hpp>

namespace vaquita::console {

/// A big-endian file that nobody vouches for. Each read is checked, and each error names the file
/// and the offset at fault.
class BinaryFile {
 public:
  BinaryFile(SharedBytes bytes, std::string name)
      : bytes_(std::move(bytes)), name_(std::move(name)) {}

  u64 size() const { return bytes_.size(); }
  bool contains(u64 offset, u64 count) const { return offset + count <= size(); }

  [[noreturn]] void fail(u64 offset, std::string_view cause) const {
    throw Error(fmt::format("{}: offset {:#x}: {}", name_, offset, cause));
  }
  /// `what` names the bytes for the error, as in "the header".
  void require(u64 offset, u64 count, std::string_view what) const {
    if (!contains(offset, count))
      fail(offset,
           fmt::format("{} runs past the end of the file, which has {} bytes", what, size()));
  }

  SharedBytes slice(u64 offset, u64 count, std::string_view what) const {
    require(offset, count, what);
    return bytes_.slice(offset, count);
  }
  u8 read8(u64 offset) const { return static_cast<u8>(read<1>(offset)); }
  u16 read16(u64 offset) const { return static_cast<u16>(read<2>(offset)); }
  u32 read32(u64 offset) const { return read<4>(offset); }

 private:
  template <int Size>
  u32 read(u64 offset) const {
    require(offset, Size, "a field");
    return read_big_endian<Size>(&bytes_.span()[offset]);
  }

  SharedBytes bytes_;
  std::string name_;
};

}  // namespace vaquita::console
