#include "base/large_block.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace vaquita::core {

LargeBlock::LargeBlock(std::size_t size) {
#ifdef __linux__
  constexpr std::size_t huge_page = 2 << 20;
  if (size >= huge_page) {
    std::size_t room = size + huge_page;
    storage_.reset(new u8[room]);
    void* start = storage_.get();
    data_ = static_cast<u8*>(std::align(huge_page, size, start, room));
    madvise(data_, size, MADV_HUGEPAGE);
    return;
  }
#endif
  storage_.reset(new u8[size]);
  data_ = storage_.get();
}

}  // namespace vaquita::core
