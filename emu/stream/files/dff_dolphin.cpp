#include "stream/files/dff_dolphin.hpp"

#include <vaquita/gx/copy.hpp>
#include <vaquita/gx/encoder.hpp>

namespace vaquita::dff {
namespace {

constexpr auto separator = static_cast<u8>(Opcode::invalidate_vertex_cache);
constexpr std::array<u8, 1> before_copy{separator};
constexpr std::array<u8, 4> after_record{separator, static_cast<u8>(Opcode::draw), 0, 0};

/// The value that a command writes to bp::Copy, if it does.
std::optional<bp::Copy> copy_in(const Command& command) {
  const auto* load = command.as<command::LoadBp>();
  if (load == nullptr || load->address != bp::Copy::slot.base) return {};
  return unpack<bp::Copy>(load->value);
}

void add(StoredCommands& stored, ByteSpan bytes) {
  if (bytes.empty()) return;
  stored.additions.push_back(
      {static_cast<u32>(stored.bytes.size()), static_cast<u32>(bytes.size())});
  stored.bytes.insert(stored.bytes.end(), bytes.begin(), bytes.end());
}

}  // namespace

DolphinFixes::DolphinFixes(const StartState& start)
    : dry_run_(start), taken_(start.memory_size.mem1 / fifo_size) {}

StoredCommands DolphinFixes::store(const Frame& frame, std::vector<u8> prelude) {
  bool needs_ending = !prelude.empty();
  bool after_draw = false;
  StoredCommands stored{std::move(prelude), {}, {}};
  auto update = frame.updates.begin();
  const ByteSpan commands = frame.commands;
  for (std::size_t offset = 0; offset < commands.size();) {
    const ByteSpan rest = commands.subspan(offset);
    const auto command = dry_run_.inside_command() ? std::nullopt : dry_run_.decode(rest);
    // A command that a record's end has cut in two is stored as it is.
    const ByteSpan bytes =
        command ? command->bytes : rest.first(std::min(dry_run_.missing(), rest.size()));
    if (command && after_draw && copy_in(*command)) add(stored, before_copy);

    for (; update != frame.updates.end() && update->position < offset + bytes.size(); ++update) {
      const std::size_t into_command = update->position - std::min<u64>(update->position, offset);
      stored.update_positions.push_back(static_cast<u32>(stored.bytes.size() + into_command));
      apply(*update);
    }
    stored.bytes.insert(stored.bytes.end(), bytes.begin(), bytes.end());
    offset += bytes.size();

    if (command && command->as<command::CallList>() != nullptr) {
      add(stored, follow_call(*command));
    } else {
      dry_run_.feed(bytes);
    }
    if (!command || command->as<command::Nop>() != nullptr) continue;
    note_copy(*command);
    after_draw = command->as<command::Draw>() != nullptr;
    needs_ending = !copy_in(*command).value_or(bp::Copy{}).to_xfb;
  }
  for (; update != frame.updates.end(); ++update) apply(*update);
  if (needs_ending && !dry_run_.inside_command()) add(stored, after_record);
  return stored;
}

/// Returns the writes that repeat the list's changes to the vertex formats.
std::vector<u8> DolphinFixes::follow_call(const Command& call) {
  const auto before = dry_run_.registers().cp;
  dry_run_.on_list_command = [this](const Command& command) { note_copy(command); };
  dry_run_.feed(call.bytes);
  Encoder writes;
  for (u32 address = cp::VcdLow::slot.base; address < cp::ArrayBase::slot.base; ++address) {
    const u32 word = dry_run_.registers().cp[address];
    if (word != before[address]) writes.load_cp(address, word);
  }
  return writes.take();
}

void DolphinFixes::apply(const MemoryUpdate& update) {
  take_memory(update.address, update.data.size());
  const std::span<u8> target = dry_run_.memory().edit(update.address, update.data.size());
  std::ranges::copy(update.data.span().first(target.size()), target.begin());
}

void DolphinFixes::note_copy(const Command& command) {
  if (!copy_in(command)) return;
  const CopyPlan copy(dry_run_.registers());
  take_memory(copy.address, copy.extent());
}

void DolphinFixes::take_memory(u32 address, std::size_t size) {
  const std::size_t start = address % (2 * Memory::largest_bank);
  const std::size_t end = std::min(start + size, taken_.size() * fifo_size);
  for (auto block = start / fifo_size; block * fifo_size < end; ++block) taken_[block] = true;
}

u32 DolphinFixes::room_for_fifo() const {
  const auto highest = std::find(taken_.rbegin(), taken_.rend(), false);
  return highest == taken_.rend() ? 0 : static_cast<u32>(taken_.rend() - highest - 1) * fifo_size;
}

}  // namespace vaquita::dff
