#include "ogc/linux/page_traps.hpp"

#include <sys/mman.h>

#include <array>
#include <atomic>
#include <csignal>
#include <utility>

#include "ogc/linux/process.hpp"

namespace vaquita::ogc {
namespace {

/// The signal handler shares these, so they lie in a fixed array and change state atomically.
struct Trap {
  enum class State : u8 { unused, set, lifted, sprung };

  std::atomic<State> state = State::unused;
  ByteSpan pages;
  ByteSpan bytes;
  const u8* touched = nullptr;

  bool meets(ByteSpan others) const { return state != State::unused && overlap(pages, others); }
  void allow(int access) const { mprotect(const_cast<u8*>(pages.data()), pages.size(), access); }
  void open(State next) {
    allow(PROT_READ | PROT_WRITE);
    state = next;
  }
  /// A touch of a neighbour in the same pages opens the trap as well, but is not reported.
  void spring(ByteSpan others) {
    if (state != State::set) return;
    touched = overlap(bytes, others) ? std::max(bytes.data(), others.data()) : nullptr;
    open(State::sprung);
  }
};

constinit std::array<Trap, 16> traps;
struct sigaction action_before_traps;
void (*explain_crash)(u64 address) = nullptr;

void on_segmentation_fault(int signal, siginfo_t* fault, void* /*context*/) {
  const ByteSpan byte = bytes_at(address_of(fault->si_addr), 1);
  if (fault->si_code == SEGV_ACCERR && std::ranges::any_of(traps, [&](const Trap& trap) {
        return trap.state == Trap::State::set && trap.meets(byte);
      }))
    return spring_traps(byte);
  // Another thread may have sprung the trap just now, in which case a second try will succeed.
  if (u8 probe = 0;
      fault->si_code == SEGV_ACCERR &&
      std::ranges::any_of(traps, [&](const Trap& trap) { return trap.meets(byte); }) &&
      copy_unowned(byte.data(), {&probe, 1}) == 1)
    return;

  if (fault->si_code > 0 && explain_crash != nullptr) explain_crash(address_of(fault->si_addr));
  // The instruction faults again as soon as this returns, and the earlier handler then gets it.
  // Should that hand it back here, the next in line is the system's own.
  sigaction(signal, &action_before_traps, nullptr);
  action_before_traps = {};
  // One that was sent, and not caused, does not come again by itself.
  if (fault->si_code <= 0) std::raise(signal);
}

/// The program may have set a handler of its own since the last time, and this one must be first.
void handle_faults_first() {
  struct sigaction action {};
  struct sigaction earlier {};
  action.sa_sigaction = on_segmentation_fault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGSEGV, &action, &earlier);
  if (earlier.sa_sigaction != on_segmentation_fault) action_before_traps = earlier;
}

}  // namespace

void set_trap(ByteSpan bytes, ByteSpan owned) {
  static const bool has_debugger = is_traced();
  const u64 page = host_page_size();
  const auto down = [&](u64 address) { return address / page * page; };
  const auto up = [&](u64 address) { return down(address + page - 1); };
  const u64 start = std::max(down(address_of(bytes.data())), up(address_of(owned.data())));
  const u64 end = std::min(up(address_of(bytes.data()) + bytes.size()),
                           down(address_of(owned.data()) + owned.size()));
  if (has_debugger || start >= end) return;

  remove_traps(bytes_at(start, end - start));
  const auto trap =
      std::ranges::find_if(traps, [](const Trap& one) { return one.state == Trap::State::unused; });
  if (trap == traps.end()) return;
  handle_faults_first();
  trap->pages = bytes_at(start, end - start);
  trap->bytes = bytes;
  trap->state = Trap::State::set;
  trap->allow(PROT_NONE);
}

std::vector<const u8*> take_touches() {
  std::vector<const u8*> touches;
  for (Trap& trap : traps) {
    if (trap.state != Trap::State::sprung) continue;
    if (trap.touched != nullptr) touches.push_back(trap.touched);
    trap.state = Trap::State::unused;
  }
  return touches;
}

bool is_trapped(ByteSpan bytes) {
  return std::ranges::any_of(traps, [&](const Trap& trap) {
    return trap.state == Trap::State::set && contains(trap.pages, bytes);
  });
}

void remove_traps(ByteSpan bytes) {
  for (Trap& trap : traps) {
    if (trap.meets(bytes) && trap.state != Trap::State::sprung) trap.open(Trap::State::unused);
  }
}

void spring_traps(ByteSpan bytes) {
  for (Trap& trap : traps) {
    if (trap.meets(bytes)) trap.spring(bytes);
  }
}

LiftedTraps::LiftedTraps(ByteSpan bytes) {
  for (u32 number = 0; number < traps.size(); ++number) {
    if (traps[number].state != Trap::State::set || !traps[number].meets(bytes)) continue;
    traps[number].open(Trap::State::lifted);
    lifted_ |= 1U << number;
  }
}

LiftedTraps::~LiftedTraps() {
  for (u32 number = 0; lifted_ >> number != 0; ++number) {
    if ((lifted_ >> number & 1) == 0 || traps[number].state != Trap::State::lifted) continue;
    traps[number].state = Trap::State::set;
    traps[number].allow(PROT_NONE);
  }
}

void explain_crashes_with(void (*explain)(u64 address)) {
  if (std::exchange(explain_crash, explain) == nullptr) handle_faults_first();
}

}  // namespace vaquita::ogc
