#pragma once

#include <memory>
#include <vaquita/base/types.hpp>
#include <vector>

namespace vaquita {

/// Immutable bytes that are cheap to copy: a buffer of their own, or a slice of a loaded file.
///
/// A temporary does not convert to ByteSpan, because `ByteSpan bytes = read_file(path)` would
/// outlive the file. For the same reason this is not a range, from which std::span would convert.
class SharedBytes {
 public:
  SharedBytes() = default;
  /// `owner` keeps the bytes alive.
  SharedBytes(ByteSpan bytes, std::shared_ptr<const void> owner)
      : bytes_(bytes), owner_(std::move(owner)) {}
  explicit SharedBytes(std::vector<u8> bytes)
      : SharedBytes(std::make_shared<const std::vector<u8>>(std::move(bytes))) {}

  ByteSpan span() const& { return bytes_; }
  ByteSpan span() const&& = delete;
  operator ByteSpan() const& { return bytes_; }
  operator ByteSpan() const&& = delete;

  std::size_t size() const { return bytes_.size(); }
  bool empty() const { return bytes_.empty(); }
  u8 operator[](std::size_t index) const { return bytes_[index]; }
  SharedBytes slice(std::size_t offset, std::size_t count) const {
    return {bytes_.subspan(offset, count), owner_};
  }

  friend bool operator==(const SharedBytes& a, const SharedBytes& b) {
    return std::ranges::equal(a.bytes_, b.bytes_);
  }

 private:
  explicit SharedBytes(const std::shared_ptr<const std::vector<u8>>& bytes)
      : SharedBytes(*bytes, bytes) {}

  ByteSpan bytes_;
  std::shared_ptr<const void> owner_;
};

}  // namespace vaquita
