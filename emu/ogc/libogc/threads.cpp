// Light-weight processes: threads, their queues, mutexes and conditions.
#include <ogc/cond.h>
#include <ogc/lwp_watchdog.h>
#include <cerrno>

#include "ogc/runtime/runtime.hpp"

namespace vaquita::ogc {
namespace {

Scheduler& scheduler() { return runtime().scheduler; }

s32 create_sync_object(u32* handle, bool recursive = false) {
  std::deque<SyncObject>& objects = runtime().sync_objects;
  const auto unused = std::ranges::find_if(objects, &SyncObject::destroyed);
  *handle = static_cast<u32>(unused - objects.begin());
  (unused != objects.end() ? *unused : objects.emplace_back()) = {.recursive = recursive};
  return 0;
}

SyncObject* sync_object(u32 handle) {
  return handle < runtime().sync_objects.size() ? &runtime().sync_objects[handle] : nullptr;
}

/// Says whether the thread was woken before the deadline.
bool sleep_in(SyncObject& queue, Ticks deadline) {
  const u32 self = scheduler().current();
  queue.waiting.push_back(self);
  scheduler().wait([&] { return std::ranges::count(queue.waiting, self) == 0; }, deadline);
  return std::erase(queue.waiting, self) == 0;
}

s32 wake(u32 handle, std::size_t threads) {
  SyncObject* queue = sync_object(handle);
  if (!queue) return -1;
  auto& waiting = queue->waiting;
  waiting.erase(waiting.begin(), waiting.begin() + std::min(threads, waiting.size()));
  return 0;
}

/// Wakes whoever waits, and lets the handle be used again.
s32 destroy_sync_object(u32 handle) {
  if (wake(handle, SIZE_MAX) != 0) return -1;
  sync_object(handle)->destroyed = true;
  return 0;
}

}  // namespace

extern "C" {

s32 LWP_CreateThread(lwp_t* thread, void* (*entry)(void*), void* argument, void* /*stack*/,
                     u32 /*stack_size*/, u8 priority) {
  *thread = scheduler().start([=] { return entry(argument); }, priority);
  if (priority > scheduler().thread(LWP_GetSelf())->priority) scheduler().yield();
  return LWP_SUCCESSFUL;
}

s32 LWP_JoinThread(lwp_t thread, void** result) {
  const Scheduler::Thread* other = scheduler().thread(thread);
  if (!other) return -1;
  scheduler().wait([&] { return other->finished; });
  if (result) *result = other->result;
  return LWP_SUCCESSFUL;
}

s32 LWP_SuspendThread(lwp_t thread) {
  Scheduler::Thread* other = scheduler().thread(thread);
  if (!other) return -1;
  if (std::exchange(other->suspended, true)) return LWP_ALREADY_SUSPENDED;
  if (thread == LWP_GetSelf()) scheduler().yield();
  return LWP_SUCCESSFUL;
}

s32 LWP_ResumeThread(lwp_t thread) {
  Scheduler::Thread* other = scheduler().thread(thread);
  if (!other) return -1;
  if (!std::exchange(other->suspended, false)) return LWP_NOT_SUSPENDED;
  if (other->priority > scheduler().thread(LWP_GetSelf())->priority) scheduler().yield();
  return LWP_SUCCESSFUL;
}

BOOL LWP_ThreadIsSuspended(lwp_t thread) {
  const Scheduler::Thread* other = scheduler().thread(thread);
  return other && other->suspended;
}

lwp_t LWP_GetSelf() { return scheduler().current(); }

void LWP_SetThreadPriority(lwp_t thread, u32 priority) {
  Scheduler::Thread* other = scheduler().thread(thread == LWP_THREAD_NULL ? LWP_GetSelf() : thread);
  if (other) other->priority = priority;
}

void LWP_YieldThread() {
  scheduler().poll();
  scheduler().yield();
}

s32 LWP_InitQueue(lwpq_t* queue) { return create_sync_object(queue); }
void LWP_CloseQueue(lwpq_t queue) { destroy_sync_object(queue); }
void LWP_ThreadSignal(lwpq_t queue) { wake(queue, 1); }
void LWP_ThreadBroadcast(lwpq_t queue) { wake(queue, SIZE_MAX); }

s32 LWP_ThreadSleep(lwpq_t queue) {
  return sync_object(queue) && sleep_in(*sync_object(queue), forever) ? 0 : -1;
}

s32 LWP_MutexInit(mutex_t* mutex, bool recursive) { return create_sync_object(mutex, recursive); }
s32 LWP_MutexDestroy(mutex_t mutex) { return destroy_sync_object(mutex); }

s32 LWP_MutexTryLock(mutex_t mutex) {
  SyncObject* lock = sync_object(mutex);
  if (!lock) return -1;
  if (lock->locks > 0 && !(lock->recursive && lock->owner == LWP_GetSelf())) return 1;
  lock->owner = LWP_GetSelf();
  ++lock->locks;
  return 0;
}

s32 LWP_MutexLock(mutex_t mutex) {
  const s32 result = LWP_MutexTryLock(mutex);
  if (result != 1) return result;
  scheduler().wait([&] { return sync_object(mutex)->locks == 0; });
  return LWP_MutexTryLock(mutex);
}

s32 LWP_MutexUnlock(mutex_t mutex) {
  SyncObject* lock = sync_object(mutex);
  if (!lock || lock->locks == 0) return -1;
  --lock->locks;
  return 0;
}

s32 LWP_CondInit(cond_t* condition) { return create_sync_object(condition); }
s32 LWP_CondDestroy(cond_t condition) { return destroy_sync_object(condition); }
s32 LWP_CondSignal(cond_t condition) { return wake(condition, 1); }
s32 LWP_CondBroadcast(cond_t condition) { return wake(condition, SIZE_MAX); }
s32 LWP_CondWait(cond_t condition, mutex_t mutex) {
  return LWP_CondTimedWait(condition, mutex, nullptr);
}

s32 LWP_CondTimedWait(cond_t condition, mutex_t mutex, const timespec* patience) {
  if (!sync_object(condition) || LWP_MutexUnlock(mutex) != 0) return -1;
  const bool woken = sleep_in(*sync_object(condition),
                              patience ? scheduler().now() + timespec_to_ticks(patience) : forever);
  LWP_MutexLock(mutex);
  return woken ? 0 : ETIMEDOUT;
}

}  // extern "C"
}  // namespace vaquita::ogc
