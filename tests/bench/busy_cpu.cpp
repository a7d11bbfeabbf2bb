// Kinds of work that never let the CPU idle, for timing the interpreter. Each frame does the same
// amount of the one that the macro WORK names. docs/performance.md has the commands.
#include "runtime/runtime.hpp"

namespace {

u32 random_word() {
  static u32 state = 1;
  state = state * 1'664'525 + 1'013'904'223;
  return state >> 8;
}

float random_float() { return static_cast<float>(random_word() % 2000) / 1000 - 1; }

struct Vector {
  float x, y, z;
};

Vector random_vector() { return {random_float(), random_float(), random_float()}; }

/// The forces among some bodies, in singles.
u32 attract() {
  static Vector bodies[400];
  for (Vector& body : bodies) body = random_vector();
  float total = 0;
  for (const Vector& body : bodies) {
    Vector force{};
    for (const Vector& other : bodies) {
      const Vector apart{other.x - body.x, other.y - body.y, other.z - body.z};
      const float pull = 1 / (apart.x * apart.x + apart.y * apart.y + apart.z * apart.z + 0.01F);
      force = {force.x + apart.x * pull, force.y + apart.y * pull, force.z + apart.z * pull};
    }
    total += force.x * force.x + force.y * force.y + force.z * force.z;
  }
  return static_cast<u32>(total);
}

/// The Mandelbrot set, in doubles.
u32 iterate() {
  u32 steps = 0;
  for (int point = 0; point < 24'000; ++point) {
    const double real = random_float() - 0.5;
    const double imaginary = random_float();
    double x = 0;
    double y = 0;
    for (int step = 0; step < 50 && x * x + y * y < 4; ++step, ++steps) {
      const double next_x = x * x - y * y + real;
      y = 2 * x * y + imaginary;
      x = next_x;
    }
  }
  return steps;
}

[[maybe_unused]] u32 floats() { return attract() + iterate(); }

/// Multiplies a point by a 3x4 matrix, in paired singles.
[[gnu::noinline]] void transform(const float* matrix, const Vector& point, Vector& result) {
  asm volatile(R"(
    .machine push
    .machine "750cl"
    psq_l 0, 0(%1), 0, 0
    psq_l 1, 8(%1), 1, 0
    .irp row, 0, 1, 2
    psq_l 2, 16 * \row(%0), 0, 0
    psq_l 3, 16 * \row + 8(%0), 0, 0
    ps_mul 2, 2, 0
    ps_madd 2, 3, 1, 2
    ps_sum0 2, 2, 2, 2
    psq_st 2, 4 * \row(%2), 1, 0
    .endr
    .machine pop)"
               :
               : "b"(matrix), "b"(&point), "b"(&result)
               : "fr0", "fr1", "fr2", "fr3", "memory");
}

[[maybe_unused]] u32 pairs() {
  static Vector points[2000];
  static Vector results[std::size(points)];
  for (Vector& point : points) point = random_vector();
  for (int pose = 0; pose < 150; ++pose) {
    float matrix[12];
    for (float& element : matrix) element = random_float();
    for (u32 index = 0; index < std::size(points); ++index)
      transform(matrix, points[index], results[index]);
  }
  return static_cast<u32>(100 + 20 * results[0].x);
}

[[gnu::noipa]] bool comes_first(u32 left, u32 right) { return left < right; }

void quicksort(u32* begin, u32* end) {
  if (end - begin < 2) return;
  u32* middle = begin;
  for (u32* item = begin + 1; item != end; ++item) {
    if (comes_first(*item, *begin)) std::swap(*item, *++middle);
  }
  std::swap(*begin, *middle);
  quicksort(begin, middle);
  quicksort(middle + 1, end);
}

/// Sorts random numbers through calls, and searches them. No branch on them can be predicted.
[[maybe_unused]] u32 branches() {
  static u32 numbers[20'000];
  for (u32& number : numbers) number = random_word();
  quicksort(std::begin(numbers), std::end(numbers));
  u32 sum = 0;
  for (int search = 0; search < 20'000; ++search)
    sum += std::lower_bound(std::begin(numbers), std::end(numbers), random_word()) - numbers;
  return sum;
}

}  // namespace

int main() {
  GX_Init();
  while (true) {
    // The result becomes the colour of a later frame, so two emulators can be compared.
    const u32 result = WORK();
    set(bp::ClearBlueGreen{.b = static_cast<u8>(result), .g = static_cast<u8>(result >> 8)});
    GX_Present();
  }
}
