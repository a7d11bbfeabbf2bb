// Seeded randomness that is the same with every standard library.
#pragma once

#include <random>
#include <vaquita/base/image.hpp>
#include <vaquita/registers/declaration.hpp>
#include <vector>

namespace vaquita::test {

class Random {
 public:
  explicit Random(u32 seed) : engine_(seed) {}

  u32 word() { return static_cast<u32>(engine_()); }
  u32 below(std::size_t limit) { return static_cast<u32>(word() % limit); }
  int between(int least, int most) { return least + static_cast<int>(below(most - least + 1)); }
  float real(float least, float most);
  bool one_in(u32 cases) { return below(cases) == 0; }
  u8 byte() { return static_cast<u8>(word()); }
  Rgba8 color() { return {byte(), byte(), byte(), byte()}; }
  std::vector<u8> bytes(std::size_t count);
  Image image(int width, int height);

  /// An enumerator from the first up to `last`.
  template <class Enum>
  Enum up_to(Enum last) {
    return static_cast<Enum>(below(static_cast<u32>(last) + 1));
  }
  template <class Value>
  Value pick(std::initializer_list<Value> values) {
    return values.begin()[below(values.size())];
  }
  /// A register with every field random, reserved codes included.
  template <Register R>
  R fields() {
    return unpack<R>(word());
  }

 private:
  std::mt19937 engine_;
};

/// How much of an exhaustive test to run. The full ones carry the hidden tag [.full].
enum class Sweep : u8 { sampled, full };

/// The numbers from `first` to `last`, or both ends and a seeded sample of those between.
std::vector<int> sweep(Sweep extent, int first, int last, int samples);

}  // namespace vaquita::test
