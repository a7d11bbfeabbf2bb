#include "stream/text/dry_run.hpp"

#include <vaquita/gx/texture_layout.hpp>

#include "stream/call_list.hpp"

namespace vaquita::text {
namespace {

// Nine bytes can call a list of millions of commands. To keep the work in proportion to the stream,
// lists are followed only this far. Past that, the text is still exact, but may misread vertices.
constexpr u64 free_list_commands = 1 << 18;
constexpr u64 list_commands_per_call = 1 << 10;

}  // namespace

DryRun::DryRun(const StartState& start)
    : decoder_(start.registers),
      console_(start.console),
      memory_size_(start.memory_size),
      list_budget_(free_list_commands) {}

void DryRun::feed(ByteSpan bytes) {
  while (!bytes.empty()) {
    if (const auto whole = inside_command() ? std::nullopt : decode(bytes)) {
      run(*whole);
      bytes = bytes.subspan(whole->bytes.size());
      continue;
    }
    const ByteSpan piece = bytes.first(std::min(missing(), bytes.size()));
    partial_.insert(partial_.end(), piece.begin(), piece.end());
    bytes = bytes.subspan(piece.size());
    if (const auto completed = decode(partial_)) {
      run(*completed);
      partial_.clear();
    }
  }
}

Memory& DryRun::memory() {
  if (!memory_) memory_.emplace(console_, memory_size_);
  return *memory_;
}

void DryRun::run(const Command& command) {
  position_.offset += command.bytes.size();
  const auto* call = command.as<command::CallList>();
  if (call == nullptr) return apply(command);
  ByteSpan list = called_list(memory(), *call);
  for (list_budget_ += list_commands_per_call; list_budget_ > 0; --list_budget_) {
    const std::optional<Command> inner = decode(list);
    if (!inner) break;
    apply(*inner);
    if (on_list_command) on_list_command(*inner);
    list = list.subspan(inner->bytes.size());
  }
}

void DryRun::apply(const Command& command) {
  decoder_.apply(command);
  if (command.as<command::Draw>() != nullptr) ++position_.draw;
  const auto* load = command.as<command::LoadBp>();
  if (load == nullptr || load->address != bp::Copy::slot.base ||
      !registers().get<bp::Copy>().to_xfb)
    return;
  ++display_copies_;
  frames_.add_copy(registers(), position_);
  if (on_display_copy) on_display_copy();
}

}  // namespace vaquita::text
