// Chooses among the SIMD targets that were built, by what the processor can run.
#include <fmt/format.h>
#include <hwy/targets.h>

#include <cctype>
#include <vaquita/gpu/gpu.hpp>

#include "gpu/handoff/kernels.hpp"
#include "simd_targets.hpp"

namespace vaquita::core {

// The build defines VAQUITA_SIMD_TARGETS as TARGET(HIGHWAY_NAME, name) for each, best first.
#define TARGET(highway_name, name) \
  namespace N_##highway_name {     \
    extern const Kernels kernels;  \
  }
VAQUITA_SIMD_TARGETS
#undef TARGET

namespace {

struct SimdTarget {
  std::string_view name;
  s64 highway_bit;
  const Kernels* kernels;
};

s64 supported_targets() {
#if HWY_ARCH_X86_64
  s64 supported = hwy::SupportedTargets() | HWY_EMU128;
#ifndef _MSC_VER
  // Highway 1.0 offers AVX2 and better even where the system has XSAVE off, as some hypervisors do,
  // and so has no AVX registers. The compiler's own check takes that into account.
  constexpr s64 avx2_and_better = HWY_AVX2 | (HWY_AVX2 - 1);
  if (!__builtin_cpu_supports("avx")) supported &= ~avx2_and_better;
#endif
  return supported;
#else
  // Elsewhere only what every processor has is built. Highway 1.0.3 would refuse NEON to one that
  // lacks AES, such as a Raspberry Pi 4's, though no kernel uses AES.
  return ~s64{0};
#endif
}

std::vector<SimdTarget> runnable_targets() {
#define TARGET(highway_name, name) {#name, HWY_##highway_name, &N_##highway_name::kernels},
  std::vector<SimdTarget> targets{VAQUITA_SIMD_TARGETS};
#undef TARGET
  static const s64 supported = supported_targets();
  std::erase_if(targets,
                [](const SimdTarget& target) { return (supported & target.highway_bit) == 0; });
  return targets;
}

}  // namespace

const Kernels& find_kernels(std::string_view target) {
  std::string choices;
  for (const SimdTarget& candidate : runnable_targets()) {
    const auto same_letter = [](unsigned char typed, char known) {
      return std::tolower(typed) == known;
    };
    if (target.empty() || std::ranges::equal(target, candidate.name, same_letter))
      return *candidate.kernels;
    choices += fmt::format("{}{}", choices.empty() ? "" : ", ", candidate.name);
  }
  if (choices.empty())
    throw Error("this processor is too old; build Vaquita with -DVAQUITA_PORTABLE_SIMD=ON");
  throw Error(fmt::format("this machine has no SIMD target '{}'; it has {}", target, choices));
}

}  // namespace vaquita::core

std::vector<std::string> vaquita::simd_targets() {
  std::vector<std::string> names;
  for (const auto& target : core::runnable_targets()) names.emplace_back(target.name);
  return names;
}
