#include "support/awkward_floats.hpp"

#include <vaquita/gpu.hpp>
#include <vaquita/gx/encoder.hpp>

#include "support/random.hpp"

namespace vaquita::test {

std::vector<u8> with_awkward_floats(ByteSpan commands, u32 seed) {
  constexpr std::array<u32, 5> starts{xf::matrices, xf::normal_matrices, xf::post_matrices,
                                      xf::lights, xf::ViewportScale::slot.base};
  Random random(seed);
  Encoder spoiled;
  Decoder(Registers::startup()).scan(commands, [&](const Command& command, std::size_t, bool) {
    if (command.as<command::Draw>() != nullptr) {
      const std::span value =
          std::span(awkward_floats).subspan(random.below(awkward_floats.size()), 1);
      const u32 start = starts[random.below(starts.size())];
      spoiled.load_xf(start + random.below(12), value);
      if (random.one_in(4)) spoiled.set(bp::FogA{value.front()});
    }
    spoiled.append(command.bytes);
  });
  return spoiled.take();
}

}  // namespace vaquita::test
