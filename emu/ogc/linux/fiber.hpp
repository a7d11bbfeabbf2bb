#pragma once

#include <ucontext.h>

#include <functional>
#include <memory>
#include <vaquita/base/types.hpp>

namespace vaquita::ogc {

/// A stack and a place in the code, between which one host thread can switch. It must not be moved.
class Fiber {
 public:
  /// Makes the first switch to this fiber call `body`, which must never return. Without that, the
  /// fiber stands for the host thread's own stack.
  void start(std::function<void()> body);
  /// Call it on the running fiber. It returns when another switches back.
  void switch_to(Fiber& other) { swapcontext(&context_, &other.context_); }
  /// For a fiber that will not run again.
  void free_stack() { stack_.reset(); }

 private:
  static void run(u32 high, u32 low);

  std::function<void()> body_;
  ucontext_t context_{};
  std::unique_ptr<u8[]> stack_;
};

}  // namespace vaquita::ogc
