// A timer samples the thread as it uses the CPU. The kernel saves all of its registers on its stack
// for the signal handler, so one digest of the stack from there upwards covers both.
#include "ogc/linux/spin_watch.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <ctime>

#include "base/digest.hpp"
#include "base/worker_wait.hpp"
#include "ogc/linux/process.hpp"

namespace vaquita::ogc {
namespace {

/// A debugger passes this one on in silence.
constexpr int sampling_signal = SIGVTALRM;
constexpr long nanoseconds_between_samples = 2'000'000;
/// A loop has a state for each of its instructions, so its samples are not all alike.
constexpr std::size_t samples_kept = 16;
constexpr int repeats_of_a_spin = 4;

struct SpinWatch {
  void (*on_spin)() = nullptr;
  timer_t timer{};
  std::array<u64, samples_kept> samples{};
  std::size_t count = 0;
  std::array<u8, 32 << 10> stack{};
} spin_watch;

void schedule_sample() {
  const itimerspec once{{}, {0, nanoseconds_between_samples}};
  timer_settime(spin_watch.timer, 0, &once, nullptr);
}

void take_sample(int /*signal*/, siginfo_t* /*cause*/, void* registers) {
  if (core::waits_for_workers) return schedule_sample();
  const int error_number = errno;
  const std::size_t size = copy_unowned(static_cast<const u8*>(registers), spin_watch.stack);
  const u64 sample = core::digest(ByteSpan(spin_watch.stack).first(size));
  const bool spins =
      size > 0 && std::ranges::count(spin_watch.samples, sample) >= repeats_of_a_spin;
  spin_watch.samples[spin_watch.count++ % samples_kept] = sample;
  if (spins) {
    schedule_sample();  // Another of the program's threads may take over, and spin too.
    spin_watch.on_spin();
  }
  schedule_sample();
  errno = error_number;
}

}  // namespace

void watch_for_spinning(void (*on_spin)()) {
  spin_watch.on_spin = on_spin;
  struct sigaction action {};
  action.sa_sigaction = take_sample;
  action.sa_flags = SA_SIGINFO | SA_RESTART | SA_NODEFER;
  sigaction(sampling_signal, &action, nullptr);

  sigevent event{};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = sampling_signal;
  event._sigev_un._tid = gettid();
  if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &spin_watch.timer) == 0) schedule_sample();
}

}  // namespace vaquita::ogc
