#include "gx/vertex_codec.hpp"

#include "support/catch.hpp"

namespace vaquita::test {
namespace {

std::vector<u8> bytes_of(ComponentType type, int shift, double value) {
  Encoder out;
  write_component(out, type, shift, value);
  return out.take();
}

TEST_CASE("A component is big-endian, and rounds to the nearest step") {
  CHECK(bytes_of(ComponentType::int16, 8, -1.5) == std::vector<u8>{0xFE, 0x80});
  CHECK(bytes_of(ComponentType::uint8, 2, 0.63) == std::vector<u8>{3});
  CHECK(bytes_of(ComponentType::float32, 5, 1) == std::vector<u8>{0x3F, 0x80, 0, 0});
}

TEST_CASE("The ends of a fixed-point range read back as they were written") {
  const ComponentType type = GENERATE(ComponentType::uint8, ComponentType::int8,
                                      ComponentType::uint16, ComponentType::int16);
  const int shift = GENERATE(0, 7, 31);
  const FixedPointRange range(type, shift);
  for (const double value : {range.least, range.most})
    CHECK(read_component(bytes_of(type, shift, value).data(), type, shift) == value);
  CHECK(bytes_of(type, shift, range.most + range.step) == bytes_of(type, shift, range.least));
  CHECK(range.holds(range.most + 0.49 * range.step));
  CHECK_FALSE(range.holds(range.most + 0.5 * range.step));
  CHECK_FALSE(range.holds(range.least - 0.5 * range.step));
}

}  // namespace
}  // namespace vaquita::test
