// Light-weight processes, which are libogc's threads, and the masking of interrupts.
#include "ogc/runtime/runtime.hpp"

namespace vaquita::ogc {
namespace {

/// A thread's handle is its number plus 1. Null for a number that is no handle.
Scheduler::Thread* thread_of(lwp_t handle) { return scheduler().thread(handle - 1); }

/// Changes a thread, and lets whichever should now run do so.
s32 change_thread(lwp_t handle, auto&& change) {
  Scheduler::Thread* thread = thread_of(handle);
  if (!thread) return -1;
  change(*thread);
  scheduler().reschedule();
  return LWP_SUCCESSFUL;
}

}  // namespace

extern "C" {

s32 LWP_CreateThread(lwp_t* thread, void* (*entry)(void*), void* argument, void* /*stack*/,
                     u32 /*stack_size*/, u8 priority) {
  if (!thread || !entry) return -1;
  *thread = scheduler().start([=] { return entry(argument); }, priority & LWP_PRIO_HIGHEST) + 1;
  scheduler().reschedule();
  return LWP_SUCCESSFUL;
}

s32 LWP_JoinThread(lwp_t thread, void** result) {
  const Scheduler::Thread* other = thread_of(thread);
  if (!other) return -1;
  scheduler().wait([&] { return other->finished; });
  if (result) *result = other->result;
  return LWP_SUCCESSFUL;
}

s32 LWP_SuspendThread(lwp_t thread) {
  return change_thread(thread, [](Scheduler::Thread& other) { ++other.suspensions; });
}

s32 LWP_ResumeThread(lwp_t thread) {
  return change_thread(thread, [](Scheduler::Thread& other) {
    if (other.suspensions > 0) --other.suspensions;
  });
}

BOOL LWP_ThreadIsSuspended(lwp_t thread) {
  scheduler().poll();
  const Scheduler::Thread* other = thread_of(thread);
  return other && other->suspensions > 0;
}

lwp_t LWP_GetSelf() { return scheduler().current() + 1; }

void LWP_SetThreadPriority(lwp_t thread, u32 priority) {
  change_thread(thread,
                [&](Scheduler::Thread& other) { other.priority = priority & LWP_PRIO_HIGHEST; });
}

void LWP_YieldThread() {
  scheduler().poll();
  scheduler().yield();
}

u32 IRQ_Disable() { return scheduler().take_interrupts(false); }
void IRQ_Restore(u32 level) { scheduler().take_interrupts(level != 0); }

}  // extern "C"
}  // namespace vaquita::ogc
