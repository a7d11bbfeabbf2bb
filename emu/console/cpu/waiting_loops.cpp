#include "console/cpu/waiting_loops.hpp"

#include "console/cpu/decode.hpp"

namespace vaquita::console::gekko {
namespace {

/// In instructions. It leaves room for the 64-bit division in libogc's `udelay`.
constexpr int longest_lap = 160;
/// The first lap may start with values from before the wait, and the second with values made from
/// those. The third must change nothing.
constexpr int laps = 3;
/// The last part of a timed wait is run and not skipped, as that costs less than searching on.
constexpr Cycles search_resolution = 512;

enum class Effect : u8 { registers, reads_time, writes_msr, writes_stack, other };

Effect effect_of(Instruction in) {
  constexpr u8 stack_pointer = 1;
  switch (in.opcode()) {
    case 32:  // lwz
    case 34:  // lbz
    case 40:  // lhz
    case 42:  // lha
    case 46:  // lmw
      return Effect::registers;
    case 36:  // stw
    case 37:  // stwu
    case 47:  // stmw
      return in.a() == stack_pointer ? Effect::writes_stack : Effect::other;
    default:
      break;
  }
  if (decode_integer(in) || decode_branch(in)) return Effect::registers;
  if (in.opcode() != group::integer) return Effect::other;
  switch (in.extended_opcode()) {
    case 23:   // lwzx
    case 87:   // lbzx
    case 279:  // lhzx
    case 343:  // lhax
    case 83:   // mfmsr
      return Effect::registers;
    case 146:  // mtmsr
      return Effect::writes_msr;
    case 339:  // mfspr
    case 371:  // mftb
      return Effect::reads_time;
    default:
      return Effect::other;
  }
}

/// One rehearsal, at one time. Its end puts everything back.
class Rehearsal {
 public:
  Rehearsal(Core& core, Cycles time) : core_(core), time_(time), present_(core.board.clock.now()) {
    const u32 top = core.gpr[1] - core.gpr[1] % Ram::line_size;
    stack_address_ = top - stack_size / 2;
    std::size_t last = 0;
    core.memory.watch_loads_from(UINT32_MAX);
    has_stack_ = core.memory.find_cached_ram(stack_address_, stack_index_) &&
                 core.memory.find_cached_ram(stack_address_ + stack_size, last);
    start_ = capture();
    core.begin_rehearsal();
  }
  Rehearsal(const Rehearsal&) = delete;
  Rehearsal& operator=(const Rehearsal&) = delete;

  ~Rehearsal() {
    core_.end_rehearsal();
    core_.memory.watch_loads_from(watched_from_);
    core_.board.clock.advance_to(present_);
    static_cast<IntegerState&>(core_) = start_.registers;
    if (!has_stack_) return;
    std::ranges::copy(start_.stack, stack_bytes());
    std::ranges::copy(start_.marks, stack_marks());
  }

  /// If the program waits, a hash of the addresses that it goes through.
  std::optional<u64> path_of_wait() {
    try {
      for (int lap = 1; lap < laps; ++lap) {
        if (!run_lap()) return std::nullopt;
      }
      const Snapshot before = capture();
      if (run_lap() && capture() == before) return path_;
    } catch (const Crash&) {
      // It has touched a device other than the polled one, or is really about to crash.
      return std::nullopt;
    }
    return std::nullopt;
  }

  bool has_read_time() const { return has_read_time_; }

 private:
  static constexpr u32 stack_size = 512;

  struct Snapshot {
    IntegerState registers;
    std::array<u8, stack_size> stack{};
    std::array<u8, stack_size / Ram::line_size> marks{};

    friend bool operator==(const Snapshot&, const Snapshot&) = default;
  };

  u8* stack_bytes() const { return core_.board.ram.bytes() + stack_index_; }
  u8* stack_marks() const { return core_.board.ram.line_marks() + stack_index_ / Ram::line_size; }

  Snapshot capture() const {
    Snapshot snapshot{static_cast<const IntegerState&>(core_)};
    if (has_stack_) {
      std::copy_n(stack_bytes(), snapshot.stack.size(), snapshot.stack.begin());
      std::copy_n(stack_marks(), snapshot.marks.size(), snapshot.marks.begin());
    }
    return snapshot;
  }

  bool can_undo(Instruction instruction) {
    switch (effect_of(instruction)) {
      case Effect::registers:
        return true;
      case Effect::reads_time:
        has_read_time_ = true;
        return true;
      case Effect::writes_msr:
        // A loop may shut out interrupts while it looks, so long as none is waiting to come in.
        return ((core_.gpr[instruction.d()] ^ core_.msr) & ~msr::interrupts_enabled) == 0 &&
               !core_.is_interrupt_pending();
      case Effect::writes_stack:
        return has_stack_ && core_.gpr[1] + instruction.signed_immediate() - stack_address_ <=
                                 stack_size - AddressSpace::longest_access;
      default:
        return false;
    }
  }

  bool run_lap() {
    for (int count = 0; count < longest_lap; ++count) {
      if (!can_undo(core_.fetch(core_.pc))) return false;
      core_.board.clock.advance_to(time_);
      core_.step();
      constexpr u64 fnv_prime = 0x100'0000'01B3;
      path_ = (path_ ^ core_.pc) * fnv_prime;
      if (core_.pc == start_.registers.pc) return true;
    }
    return false;
  }

  Core& core_;
  Cycles time_;
  Cycles present_;
  /// The watch is lifted meanwhile, so that it cannot change which loops are found.
  u32 watched_from_ = core_.memory.watched_from();
  bool has_stack_ = false;
  u32 stack_address_ = 0;
  std::size_t stack_index_ = 0;
  Snapshot start_;
  u64 path_ = 0;
  bool has_read_time_ = false;
};

/// The latest time before `limit` at which the loop still takes this path. Asking for the same path
/// keeps the search from running on into the next of several waits.
Cycles search_end_of_timed_wait(Core& core, u64 path, Cycles limit) {
  const auto waits_at = [&](Cycles time) { return Rehearsal(core, time).path_of_wait() == path; };
  Cycles waiting = core.board.clock.now();
  Cycles stride = search_resolution;
  for (; waiting < limit - 1; stride *= 4) {
    const Cycles later = std::min(waiting + stride, limit - 1);
    if (!waits_at(later)) break;
    waiting = later;
  }
  for (stride /= 2; stride >= search_resolution; stride /= 2) {
    if (waiting + stride < limit && waits_at(waiting + stride)) waiting += stride;
  }
  return waiting;
}

}  // namespace

Wait find_wait(Core& core) {
  const Cycles now = core.board.clock.now();
  std::optional<u64> path;
  bool is_timed = false;
  {
    Rehearsal rehearsal(core, now);
    path = rehearsal.path_of_wait();
    is_timed = rehearsal.has_read_time();
  }
  if (!path) return {now};
  const Cycles limit = std::min(core.board.clock.next_due(), core.io.answers_hold_until());
  return {is_timed ? search_end_of_timed_wait(core, *path, limit) : limit, is_timed};
}

}  // namespace vaquita::console::gekko
