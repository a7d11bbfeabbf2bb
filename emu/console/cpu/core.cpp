#include "console/cpu/core.hpp"

#include <fmt/format.h>

#include "console/cpu/decode.hpp"
#include "console/cpu/fusion.hpp"
#include "console/cpu/handlers.hpp"
#include "console/cpu/special_registers.hpp"
#include "console/cpu/waiting_loops.hpp"

namespace vaquita::console::gekko {
namespace {

/// A compiler that does not turn the handlers' calls into jumps needs stack frames for each
/// instruction of a turn, and unoptimised ones take up to 800 bytes. WebAssembly has no such jumps
/// by default, and a small stack. The length of a turn changes nothing that a program can see.
#if defined(__OPTIMIZE__) && !defined(__wasm__)
constexpr Budget longest_turn = 2048;
#else
constexpr Budget longest_turn = 128;
#endif
/// A fused handler does not look at the budget between its instructions, and all but its last take
/// at most this long. So the handlers are given less than there is, and the last clocks before a
/// timer are run one instruction at a time.
constexpr Budget longest_unchecked = clocks::multiply + 1;
/// One more, since the handlers go on while their budget is 0: a sign is the cheapest test.
constexpr Budget reserve = longest_unchecked + 1;

/// The gap between two looks for a waiting loop doubles for as long as none is found, so that a
/// program at work pays next to nothing for them.
constexpr u64 shortest_look_interval = 256;
constexpr u64 longest_look_interval = 128 * 1024;

void run_off_page(Core& core, const Op* op, Budget budget) {
  jump(core, core.code.address_of(op), budget);
}

const char* name_of(Exception exception) {
  switch (exception) {
    case Exception::external:
      return "an external interrupt";
    case Exception::float_unavailable:
      return "a floating-point instruction with the FPU off";
    case Exception::decrementer:
      return "a decrementer interrupt";
    case Exception::system_call:
      return "a system call";
  }
  return "an exception";
}

}  // namespace

Core::Core(Board& wired_to, Io& devices, const CpuOptions& options,
           const GatherPipe::Listener& on_pipe_store)
    : board(wired_to),
      io(devices, board.clock),
      code(decode_and_run, run_off_page),
      time_base(board.clock),
      memory(board, io, on_pipe_store),
      half_cycles_per_clock_(std::max(options.half_cycles_per_cycle, 1U)),
      next_look_(shortest_look_interval),
      look_interval_(shortest_look_interval) {
  msr = msr::float_available | msr::translate_code | msr::translate_data | msr::recoverable;
  reset_special_registers(*this, board.setup.console);
}

std::optional<Crash> Core::run() {
  stopping_ = false;
  io.forget();
  try {
    if (announced_ == pc) step();
    if (!stopping_) announced_.reset();
    while (!stopping_) take_turn();
  } catch (Crash& crash) {
    return std::move(crash);
  }
  return std::nullopt;
}

void Core::take_turn() {
  if (board.clock.next_due() <= board.clock.now()) {
    io.forget();
    board.clock.run_due_timers();
  } else if (wants_interrupt()) {
    const bool external = board.interrupts.is_pending();
    take(external ? Exception::external : Exception::decrementer);
    if (!external) time_base.interrupt_pending = false;
  } else if (has(msr::power_saving)) {
    sleep();
  } else if (tally_.clocks >= next_look_) {
    look_for_waiting_loop();
  } else {
    const auto until_look = static_cast<Budget>(next_look_ - tally_.clocks);
    run_handlers(until_next_timer(std::min(longest_turn, until_look)) - reserve);
  }
}

void Core::run_handlers(Budget budget) {
  pc &= ~3U;
  const bool translated = has(msr::translate_code);
  const Op* op = code.find(pc, translated);
  if (op == nullptr) {
    memory.locate_code(pc, translated);
    op = code.add(pc, translated);
  }
  memory.follow(msr);
  leaving_ = false;
  settled_budget_ = budget;
  (budget >= 0 ? op->handler : code.handler_alone(op))(*this, op, budget);
}

void Core::look_for_waiting_loop() {
  memory.follow(msr);
  const auto [end, is_timed] = find_wait(*this);
  const bool found = end > board.clock.now();
  look_interval_ =
      found ? shortest_look_interval : std::min(2 * look_interval_, longest_look_interval);
  next_look_ = tally_.clocks + look_interval_;
  if (is_timed) tally_.delay_cycles += end - board.clock.now();
  if (found) skip_to(end);
}

void Core::skip_to(Cycles time) {
  tally_.idle_cycles += time - board.clock.now();
  tally_.idle_until = time;
  board.clock.advance_to(time);
}

void Core::begin_rehearsal() {
  real_tally_ = tally_;
  io.begin_rehearsal();
}

void Core::end_rehearsal() {
  tally_ = *std::exchange(real_tally_, std::nullopt);
  io.end_rehearsal();
}

Budget Core::until_next_timer(Budget limit) const {
  const Clock& clock = board.clock;
  if (clock.next_due() <= clock.now()) return 0;
  const Cycles cycles = clock.next_due() - clock.now();
  if (cycles > static_cast<u64>(limit) * half_cycles_per_clock_) return limit;
  const u64 halves = 2 * cycles - tally_.odd_half_cycle;
  return std::min(limit, static_cast<Budget>((halves - 1) / half_cycles_per_clock_ + 1));
}

void Core::settle(u32 address, Budget budget) {
  const auto clocks = static_cast<u64>(std::exchange(settled_budget_, budget) - budget);
  const u64 halves = clocks * half_cycles_per_clock_ + tally_.odd_half_cycle;
  board.clock.advance_to(board.clock.now() + halves / 2);
  tally_.odd_half_cycle = halves % 2;
  tally_.clocks += clocks;
  pc = address;
}

[[gnu::noinline]] void Core::settle(const Op* op, Budget budget) {
  settle(code.address_of(op), budget);
}

Budget Core::renew(Budget budget) {
  const bool is_over = leaving_ || budget < 0 || wants_interrupt();
  settled_budget_ = is_over ? -1 : until_next_timer(budget + reserve) - reserve;
  return settled_budget_;
}

void Core::take(Exception exception) {
  const auto vector = static_cast<u32>(exception);
  if (board.ram.read32(vector) == 0) {
    throw Crash{
        fmt::format("{}, for which there is no handler at 0x{:08X}", name_of(exception), vector)};
  }
  spr[spr::srr0] = pc;
  spr[spr::srr1] = msr & msr::saved;
  msr &= ~msr::cleared_by_exception;
  pc = vector;
}

void Core::sleep() {
  if (!has(msr::interrupts_enabled))
    throw Crash{fmt::format("an endless wait at 0x{:08X}, with interrupts off", pc)};
  if (!stopping_ && !wants_interrupt())
    skip_to(std::max(board.clock.now(), board.clock.next_due()));
}

Instruction Core::fetch(u32 address) const {
  return {board.ram.read32(memory.locate_code(address, has(msr::translate_code))), address};
}

void Core::forget_line(u32 address) {
  const std::optional<u32> physical = memory.translate(address - address % Ram::line_size);
  if (!physical) return;
  for (u32 offset = 0; offset < Ram::line_size; offset += 4) {
    code.forget(*physical + offset, false);
    code.forget(AddressSpace::cached_base + *physical + offset, true);
    code.forget(AddressSpace::uncached_base + *physical + offset, true);
  }
}

void Core::watch(u32 address, std::function<void()> reached) {
  const auto [entry, is_new] = watches_.try_emplace(address);
  entry->second.listeners.push_back(std::move(reached));
  if (!is_new) return;
  code.forget(address, false);
  code.forget(address, true);
}

void Core::decode_and_run(Core& core, const Op* op, Budget budget) {
  core.settle(op, budget);
  std::array<Op, longest_fusion> row{decode(core.fetch(core.pc))};
  u32 count = 1;
  for (u32 next = core.pc + 4; count < row.size(); next += 4, ++count) {
    if (next % CodeCache::page_size == 0 || core.watches_.contains(next)) break;
    row[count] = decode(core.fetch(next));
    core.code.prepare(op + count, row[count]);
  }
  if (const auto entry = core.watches_.find(core.pc); entry != core.watches_.end())
    entry->second.handler = std::exchange(row[0].handler, run_watched);
  core.code.replace(op, row[0], fuse(std::span(row).first(count)));
  return core.code.handler_alone(op)(core, op, budget);
}

void Core::run_watched(Core& core, const Op* op, Budget budget) {
  core.settle(op, budget);
  const u32 address = core.pc;
  const Watch& watch = core.watches_.at(address);
  if (!core.real_tally_ && std::exchange(core.announced_, std::nullopt) != address) {
    const u32 machine_state = core.msr;
    for (const auto& reached : watch.listeners) reached();
    if (core.pc != address) return;
    if (core.stopping_) {
      core.announced_ = address;
      return;
    }
    // The instruction runs in any case, but alone if a listener has given the loop work to do.
    if (core.msr != machine_state) core.leave();
    core.memory.follow(core.msr);
    budget = core.renew(budget);
  }
  watch.handler(core, op, budget);
}

}  // namespace vaquita::console::gekko
