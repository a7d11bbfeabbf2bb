#include <vaquita/base/error.hpp>

#include "fuzz/targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const vaquita::u8* data, std::size_t size) try {
  vaquita::fuzz::FUZZ_TARGET({data, size});
  return 0;
} catch (const vaquita::Error&) {
  return 0;
}
