#include "gpu/command/command_processor.hpp"

#include <fmt/format.h>

#include <utility>

#include "gx/grammar.hpp"

namespace vaquita::core {
namespace {

constexpr u32 draw_done_request = 2;  ///< The value of bp::DrawDone that asks for the signal.

constexpr std::array<bool, 256> acting_registers = [] {
  std::array<bool, 256> acts{};
  for (u32 address = 0; address < acts.size(); ++address) acts[address] = bp_write_acts(address);
  return acts;
}();

template <class Operation>
constexpr bool is_load =
    std::is_same_v<Operation, command::LoadBp> || std::is_same_v<Operation, command::LoadXf> ||
    std::is_same_v<Operation, command::LoadCp>;

bool acts(const command::LoadBp& load) { return acting_registers[load.address]; }
bool acts(const auto& /*load*/) { return false; }

}  // namespace

CommandProcessor::CommandProcessor(Memory& memory, const GpuOptions& options)
    : memory_(memory),
      state_(Registers::startup(), {}),
      queue_(state_, memory, *observers_, options) {
  queue_.clear(efb_area);
}

void CommandProcessor::reset(const Registers& registers, ByteSpan tmem) {
  queue_.finish();
  state_ = ChipState(registers, tmem);
  queue_.restart();
  queue_.clear(efb_area);
}

void CommandProcessor::restore(const ChipState& state) {
  queue_.finish();
  state_ = state;
  queue_.restart();
}

ChipState& CommandProcessor::finish() {
  queue_.finish();
  return state_;
}

void CommandProcessor::wait_for_drawing() {
  queue_.finish();
  queue_.work().add(WorkCount::per_wait);
  queue_.count_pixels();
  check_work();
}

ObserverHandle CommandProcessor::observe(Observer& observer) {
  // What is queued is reported first, since the newcomer has not seen its commands.
  queue_.finish();
  ObserverHandle handle = observers_->add(observer);
  update_watch();
  return handle;
}

void CommandProcessor::update_watch() {
  if (!observers_->changed()) return;
  queue_.finish();
  queue_.watch(observers_->update_watch());
}

// Programs send thousands of these a frame, so all that one takes is inlined here.
[[gnu::flatten]] ByteSpan CommandProcessor::load_registers(ByteSpan bytes) {
  const std::size_t size_before = bytes.size();
  for (bool loaded = true; loaded;) {
    loaded = false;
    grammar::read_command(state_.decoder, bytes, [&](const auto& operation, ByteSpan whole) {
      if constexpr (is_load<std::decay_t<decltype(operation)>>) {
        if (acts(operation)) return;
        load(operation);
        bytes = bytes.subspan(whole.size());
        loaded = true;
      }
    });
  }
  state_.offset += size_before - bytes.size();
  return bytes;
}

ByteSpan CommandProcessor::run_stream(ByteSpan bytes) {
  const auto run_next = [this](const auto& operation, ByteSpan whole) {
    command_offset_ = state_.offset;
    state_.offset += whole.size();
    run(operation, whole, nullptr);
  };
  while (!pass_ended_) {
    if (!observers_->watch().commands) bytes = load_registers(bytes);
    const std::size_t size = grammar::read_command(state_.decoder, bytes, run_next);
    if (size > bytes.size()) break;
    bytes = bytes.subspan(size);
  }
  return bytes;
}

bool CommandProcessor::write(ByteSpan bytes, bool one_pass) {
  update_watch();
  one_pass_ = one_pass;
  pass_ended_ = false;
  queue_.textures().memory_may_have_changed();
  // The caller may change memory as soon as this returns or throws, so nothing queued may read it
  // later.
  try {
    if (const auto list = std::exchange(state_.paused_list, {})) run_list(*list);
    if (!state_.unfinished_command.empty()) bytes = complete_command(bytes);
    bytes = run_stream(bytes);
  } catch (...) {
    queue_.stop_reading_memory();
    throw;
  }
  if (!pass_ended_) {
    state_.unfinished_command.insert(state_.unfinished_command.end(), bytes.begin(), bytes.end());
    state_.offset += bytes.size();
  }
  queue_.stop_reading_memory();
  return pass_ended_;
}

ByteSpan CommandProcessor::complete_command(ByteSpan bytes) {
  std::vector<u8>& start = state_.unfinished_command;
  // The size of a command can grow as more of its header arrives.
  for (std::size_t size = 0; (size = state_.decoder.measure(start)) > start.size();) {
    if (bytes.empty()) return {};
    const ByteSpan more = bytes.first(std::min(size - start.size(), bytes.size()));
    start.insert(start.end(), more.begin(), more.end());
    state_.offset += more.size();
    bytes = bytes.subspan(more.size());
  }
  const std::vector<u8> whole = std::exchange(start, {});
  state_.offset -= whole.size();
  run_stream(whole);
  return bytes;
}

void CommandProcessor::note_scan_out() {
  queue_.finish();
  observers_->tell(&Observer::on_scan_out);
}

void CommandProcessor::end_stream() {
  write({});  // A display list may be paused.
  command_offset_ = state_.offset - state_.unfinished_command.size();
  const std::vector<u8> start = std::exchange(state_.unfinished_command, {});
  queue_.finish();
  observers_->tell(&Observer::on_stream_end, ByteSpan(start));
  queue_.count_pixels();
  check_work();
  if (!start.empty()) {
    fail(Fault::truncated_command,
         fmt::format("the stream ends {} bytes into a command (opcode {:#04x}) of {} bytes",
                     start.size(), start[0], state_.decoder.measure(start)));
  }
}

template <class Operation>
void CommandProcessor::run(const Operation& operation, ByteSpan bytes, const u32* list_address) {
  if (observers_->watch().commands) [[unlikely]]
    report({operation, bytes}, list_address);
  if constexpr (is_load<Operation>) {
    load(operation);
    if (acts(operation)) act_on_write(operation.address);
  } else if constexpr (std::is_same_v<Operation, command::LoadIndexed>) {
    load_indexed(operation);
  } else if constexpr (std::is_same_v<Operation, command::Draw>) {
    draw(operation);
  } else if constexpr (std::is_same_v<Operation, command::CallList>) {
    list_address != nullptr
        ? warn(Fault::nested_display_list, "a display list calls another, which is ignored")
        : call_list(operation);
  } else if constexpr (std::is_same_v<Operation, command::Unknown>) {
    refuse_opcode(bytes[0], list_address);
  }
  // The vertex cache needs no invalidating, since vertex arrays are always read afresh.
}

void CommandProcessor::report(const Command& command, const u32* list_address) const {
  observers_->tell_if(
      [](const Watch& wanted) { return wanted.commands; }, &Observer::on_command,
      CommandEvent{command, command_offset_,
                   list_address != nullptr ? std::optional(*list_address) : std::nullopt,
                   state_.draw_count});
}

void CommandProcessor::refuse_opcode(u8 opcode, const u32* list_address) const {
  const std::string place =
      list_address != nullptr ? fmt::format(" at {:#010x} in a display list", *list_address) : "";
  fail(Fault::unknown_opcode, fmt::format("unknown opcode {:#04x}{}", opcode, place));
}

inline void CommandProcessor::load(const command::LoadCp& write) {
  if (state_.decoder.load_cp(write.address, write.value))
    queue_.compiler().cp_changed(write.address);
}

inline void CommandProcessor::load(const command::LoadXf& words) {
  if (state_.decoder.load_xf(words)) queue_.compiler().xf_changed(words.address, words.size());
}

inline void CommandProcessor::load(const command::LoadBp& write) {
  if (state_.decoder.load_bp(write.address, write.value))
    queue_.compiler().bp_changed(write.address);
}

void CommandProcessor::load_indexed(const command::LoadIndexed& indexed) {
  const Registers& registers = state_.registers();
  const MemoryRange range{registers.get<cp::ArrayBase>(indexed.array).address +
                              indexed.index * registers.get<cp::ArrayStride>(indexed.array).bytes,
                          4 * indexed.words};
  std::array<u8, 4 * command::LoadXf::max_words> storage{};
  const std::span<u8> bytes = std::span(storage).first(range.size);
  check_range(range, "an indexed XF load");
  memory_.read(range.address, bytes);
  load(command::LoadXf{indexed.address, bytes});
}

void CommandProcessor::call_list(const command::CallList& call) {
  const MemoryRange range{call.address / line_size * line_size, call.size / line_size * line_size};
  check_range(range, "a display list");
  const auto size = std::min<std::size_t>(range.size, memory_.from(range.address).size());
  run_list(
      {.call_offset = command_offset_, .address = range.address, .size = static_cast<u32>(size)});
}

void CommandProcessor::run_list(PausedList list) {
  command_offset_ = list.call_offset;
  const ByteSpan bytes = memory_.from(list.address).first(list.size);
  while (list.bytes_run < list.size && !pass_ended_) {
    const u32 address = list.address + list.bytes_run;
    const ByteSpan rest = bytes.subspan(list.bytes_run);
    const std::size_t size =
        grammar::read_command(state_.decoder, rest, [&](const auto& operation, ByteSpan whole) {
          queue_.work().add(WorkCount::per_listed_command + whole.size());
          run(operation, whole, &address);
        });
    if (size > rest.size()) {
      return warn(Fault::truncated_display_list,
                  fmt::format("the display list at {:#010x} ends inside a command", list.address));
    }
    check_work();
    list.bytes_run += static_cast<u32>(size);
  }
  if (list.bytes_run < list.size) state_.paused_list = list;
}

void CommandProcessor::act_on_write(u32 address) {
  const Registers& registers = state_.registers();
  const auto load_tmem = [&](MemoryRange source, std::string_view what) {
    check_range(source, what);
    queue_.textures().tmem_changed();
    queue_.work().add(source.size);
    check_work();
  };
  switch (address) {
    case bp::Copy::slot.base:
      return copy();
    case bp::DrawDone::slot.base:
      if (registers.get<bp::DrawDone>().value == draw_done_request)
        observers_->tell(&Observer::on_draw_done);
      return;
    case bp::Token::slot.base:
    case bp::TokenInterrupt::slot.base:
      state_.token = static_cast<u16>(registers.bp[address]);
      return observers_->tell(&Observer::on_token, state_.token,
                              address == bp::TokenInterrupt::slot.base);
    case bp::BoundingBoxX::slot.base:
      wait_for_drawing();
      state_.bounding_box.left = static_cast<u16>(registers.get<bp::BoundingBoxX>().left);
      state_.bounding_box.right = static_cast<u16>(registers.get<bp::BoundingBoxX>().right);
      return;
    case bp::BoundingBoxY::slot.base:
      wait_for_drawing();
      state_.bounding_box.top = static_cast<u16>(registers.get<bp::BoundingBoxY>().top);
      state_.bounding_box.bottom = static_cast<u16>(registers.get<bp::BoundingBoxY>().bottom);
      return;
    case bp::Preload::slot.base:
      return load_tmem(state_.tmem.preload(registers, memory_), "a texture preload");
    case bp::PaletteLoad::slot.base:
      return load_tmem(state_.tmem.load_palette(registers, memory_), "a palette");
    case bp::TextureInvalidate::slot.base:
      return queue_.textures().invalidate();
    default:
      return;
  }
}

void CommandProcessor::draw(const command::Draw& draw) {
  require_rgb_format();
  for (const MemoryRange range : queue_.draw(draw)) check_range(range, "a texture or vertex array");
  check_work();
}

void CommandProcessor::copy() {
  require_rgb_format();
  wait_for_drawing();
  const CopyPlan plan(state_.registers());
  observers_->tell(&Observer::on_copy, plan);
  check_range({plan.address, plan.extent()}, "an EFB copy");
  queue_.copy();
  if (plan.control.clear) queue_.clear(plan.source);
  if (!plan.control.to_xfb) return check_work();
  queue_.begin_frame();
  pass_ended_ = one_pass_;
  observers_->tell(&Observer::on_display_copy, plan);
}

void CommandProcessor::check_range(MemoryRange range, std::string_view what) {
  if (memory_.contains(range.address, range.size)) return;
  warn(Fault::address_outside_memory,
       fmt::format("{} of {} bytes at {:#010x} reaches outside memory", what, range.size,
                   range.address));
}

void CommandProcessor::check_work() {
  if (!queue_.work().exceeded()) return;
  queue_.finish();
  queue_.begin_frame();
  fail(Fault::too_much_work,
       "the frame is past the limit on work: it would take a console many seconds");
}

void CommandProcessor::require_rgb_format() {
  if (state_.registers().get<bp::PixelControl>().format > PixelFormat::z24) {
    fail(Fault::unsupported_format, "the YUV framebuffer formats are unsupported");
  }
}

void CommandProcessor::fail(Fault fault, const std::string& cause) const {
  throw StreamError({fault, command_offset_, cause},
                    fmt::format("offset {:#x}: {}", command_offset_, cause));
}

void CommandProcessor::warn(Fault fault, const std::string& cause) const {
  observers_->tell(&Observer::on_diagnostic, Diagnostic{fault, command_offset_, cause});
}

}  // namespace vaquita::core
