// What threads wait on: thread queues, mutexes, conditions, semaphores and message queues.
// Evidence: libogc's lwpcompat folder.
#include <ogc/cond.h>
#include <ogc/lwp_watchdog.h>
#include <cerrno>

#include "ogc/libogc/handles.hpp"
#include "ogc/runtime/runtime.hpp"

namespace vaquita::ogc {
namespace {

/// Threads that sleep until they are woken, those of the highest priority first.
class Sleepers {
 public:
  /// Says whether the thread was woken before the deadline.
  bool sleep(Ticks deadline = forever) {
    const u32 self = scheduler().current();
    threads_.push_back(self);
    scheduler().wait([&] { return std::ranges::count(threads_, self) == 0; }, deadline);
    return std::erase(threads_, self) == 0;
  }

  /// Returns the thread, if there was one. It runs at the next reschedule.
  std::optional<u32> wake_one() {
    if (threads_.empty()) return {};
    const auto first = std::ranges::max_element(
        threads_, {}, [](u32 number) { return scheduler().thread(number)->priority; });
    const u32 number = *first;
    threads_.erase(first);
    return number;
  }

  void wake_all() { threads_.clear(); }

 private:
  std::vector<u32> threads_;
};

struct Mutex {
  bool is_recursive = false;
  u32 owner = 0;
  u32 locks = 0;
  Sleepers sleepers{};

  bool try_lock() {
    if (locks > 0 && !(is_recursive && owner == scheduler().current())) return false;
    owner = scheduler().current();
    ++locks;
    return true;
  }

  void lock() {
    if (!try_lock()) sleepers.sleep();
  }

  /// It goes straight to the next thread that waits for it.
  void release() {
    const std::optional<u32> next = sleepers.wake_one();
    owner = next.value_or(0);
    locks = next ? 1 : 0;
  }
};

struct Semaphore {
  u32 count = 0;
  Sleepers sleepers{};
};

struct MessageQueue {
  u32 capacity = 0;
  std::deque<mqmsg_t> messages{};
  Sleepers receivers{};
};

struct SyncObjects {
  static constexpr std::size_t most_of_a_kind = 64;

  Handles<Sleepers, most_of_a_kind> thread_queues;
  Handles<Mutex, most_of_a_kind> mutexes;
  Handles<Sleepers, most_of_a_kind> conditions;
  Handles<Semaphore, most_of_a_kind> semaphores;
  Handles<MessageQueue> message_queues;
};

SyncObjects& sync_objects() { return runtime().state<SyncObjects>(); }

enum class Wake : u8 { one, all };

s32 wake(Sleepers* sleepers, Wake which) {
  if (!sleepers) return -1;
  if (which == Wake::all) {
    sleepers->wake_all();
  } else {
    sleepers->wake_one();
  }
  scheduler().reschedule();
  return 0;
}

enum class QueueEnd : u8 { front, back };

bool post_message(mqbox_t handle, mqmsg_t message, u32 flags, QueueEnd end) {
  MessageQueue* queue = sync_objects().message_queues.find(handle);
  if (!queue) return false;
  if (queue->messages.size() == queue->capacity) {
    if ((flags & MQ_MSG_NOBLOCK) == 0 && !scheduler().in_interrupt()) {
      runtime().notice(
          "a message to a full queue is lost: libogc returns FALSE, and does not wait for room "
          "even with MQ_MSG_BLOCK");
    }
    scheduler().poll();
    return false;
  }
  queue->messages.insert(end == QueueEnd::front ? queue->messages.begin() : queue->messages.end(),
                         message);
  wake(&queue->receivers, Wake::one);
  return true;
}

}  // namespace

extern "C" {

s32 LWP_InitQueue(lwpq_t* queue) { return sync_objects().thread_queues.create(queue); }
void LWP_CloseQueue(lwpq_t queue) { sync_objects().thread_queues.destroy(queue); }
void LWP_ThreadSignal(lwpq_t queue) { wake(sync_objects().thread_queues.find(queue), Wake::one); }
void LWP_ThreadBroadcast(lwpq_t queue) {
  wake(sync_objects().thread_queues.find(queue), Wake::all);
}

s32 LWP_ThreadSleep(lwpq_t queue) {
  Sleepers* sleepers = sync_objects().thread_queues.find(queue);
  return sleepers && sleepers->sleep() ? 0 : -1;
}

s32 LWP_MutexInit(mutex_t* mutex, bool recursive) {
  return sync_objects().mutexes.create(mutex, {.is_recursive = recursive});
}

s32 LWP_MutexDestroy(mutex_t mutex) { return sync_objects().mutexes.destroy(mutex); }

s32 LWP_MutexTryLock(mutex_t mutex) {
  Mutex* lock = sync_objects().mutexes.find(mutex);
  if (!lock) return -1;
  if (lock->try_lock()) return 0;
  scheduler().poll();
  return 1;
}

s32 LWP_MutexLock(mutex_t mutex) {
  Mutex* lock = sync_objects().mutexes.find(mutex);
  if (!lock) return -1;
  lock->lock();
  return 0;
}

s32 LWP_MutexUnlock(mutex_t mutex) {
  Mutex* lock = sync_objects().mutexes.find(mutex);
  if (!lock || lock->locks == 0) return -1;
  if (--lock->locks == 0) lock->release();
  scheduler().reschedule();
  return 0;
}

s32 LWP_CondInit(cond_t* condition) { return sync_objects().conditions.create(condition); }
s32 LWP_CondDestroy(cond_t condition) { return sync_objects().conditions.destroy(condition); }

s32 LWP_CondSignal(cond_t condition) {
  return wake(sync_objects().conditions.find(condition), Wake::one);
}

s32 LWP_CondBroadcast(cond_t condition) {
  return wake(sync_objects().conditions.find(condition), Wake::all);
}

s32 LWP_CondWait(cond_t condition, mutex_t mutex) {
  return LWP_CondTimedWait(condition, mutex, nullptr);
}

s32 LWP_CondTimedWait(cond_t condition, mutex_t mutex, const timespec* patience) {
  Sleepers* sleepers = sync_objects().conditions.find(condition);
  Mutex* lock = sync_objects().mutexes.find(mutex);
  if (!sleepers || !lock || lock->locks == 0) return -1;
  const u32 locks = lock->locks;
  lock->release();
  const bool woken =
      sleepers->sleep(patience ? scheduler().now() + timespec_to_ticks(patience) : forever);
  lock->lock();
  lock->locks = locks;
  return woken ? 0 : ETIMEDOUT;
}

// libogc does not keep to the maximum.
s32 LWP_SemInit(sem_t* semaphore, u32 start, u32 /*maximum*/) {
  return sync_objects().semaphores.create(semaphore, {.count = start});
}

s32 LWP_SemDestroy(sem_t semaphore) { return sync_objects().semaphores.destroy(semaphore); }

s32 LWP_SemWait(sem_t semaphore) {
  Semaphore* counter = sync_objects().semaphores.find(semaphore);
  if (!counter) return -1;
  if (counter->count > 0) {
    --counter->count;
  } else {
    counter->sleepers.sleep();
  }
  return 0;
}

s32 LWP_SemPost(sem_t semaphore) {
  Semaphore* counter = sync_objects().semaphores.find(semaphore);
  if (!counter) return -1;
  if (!counter->sleepers.wake_one()) ++counter->count;
  scheduler().reschedule();
  return 0;
}

s32 LWP_SemGetValue(sem_t semaphore, u32* value) {
  scheduler().poll();
  const Semaphore* counter = sync_objects().semaphores.find(semaphore);
  if (!counter) return -1;
  *value = counter->count;
  return 0;
}

s32 MQ_Init(mqbox_t* queue, u32 capacity) {
  if (!queue || capacity == 0) return -1;
  return sync_objects().message_queues.create(queue, {.capacity = capacity});
}

void MQ_Close(mqbox_t queue) { sync_objects().message_queues.destroy(queue); }

BOOL MQ_Send(mqbox_t queue, mqmsg_t message, u32 flags) {
  return post_message(queue, message, flags, QueueEnd::back);
}

BOOL MQ_Jam(mqbox_t queue, mqmsg_t message, u32 flags) {
  return post_message(queue, message, flags, QueueEnd::front);
}

BOOL MQ_Receive(mqbox_t queue, mqmsg_t* message, u32 flags) {
  MessageQueue* box = sync_objects().message_queues.find(queue);
  if (!box) return FALSE;
  const bool waits = (flags & MQ_MSG_NOBLOCK) == 0 && !scheduler().in_interrupt();
  while (waits && box->messages.empty()) box->receivers.sleep();
  if (box->messages.empty()) {
    scheduler().poll();
    return FALSE;
  }
  if (message) *message = box->messages.front();
  box->messages.pop_front();
  return TRUE;
}

}  // extern "C"
}  // namespace vaquita::ogc
