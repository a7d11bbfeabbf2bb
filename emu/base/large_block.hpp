// Uninitialised memory that may be large, and is read at random.
#pragma once

#include <memory>
#include <vaquita/base/types.hpp>

namespace vaquita::core {

/// On Linux, a block of megabytes asks for huge pages. They save most of the page faults when it is
/// filled, and most of the misses in the address translation cache when it is read.
class LargeBlock {
 public:
  LargeBlock() = default;
  explicit LargeBlock(std::size_t size);

  u8* data() const { return data_; }

 private:
  std::unique_ptr<u8[]> storage_;
  u8* data_ = nullptr;
};

}  // namespace vaquita::core
