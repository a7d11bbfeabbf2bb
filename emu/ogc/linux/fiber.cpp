#include "ogc/linux/fiber.hpp"

#include <bit>

namespace vaquita::ogc {

void Fiber::start(std::function<void()> body) {
  // The GPU runs on this stack too, so the size that a console program asks for would be too small.
  constexpr std::size_t stack_size = 8 << 20;
  body_ = std::move(body);
  stack_ = std::make_unique_for_overwrite<u8[]>(stack_size);
  getcontext(&context_);
  context_.uc_stack.ss_sp = stack_.get();
  context_.uc_stack.ss_size = stack_size;
  // makecontext passes nothing wider than an int, so the pointer goes in two halves.
  const auto self = reinterpret_cast<u64>(this);
  makecontext(&context_, reinterpret_cast<void (*)()>(run), 2, static_cast<u32>(self >> 32),
              static_cast<u32>(self));
}

void Fiber::run(u32 high, u32 low) { std::bit_cast<Fiber*>(u64{high} << 32 | low)->body_(); }

}  // namespace vaquita::ogc
