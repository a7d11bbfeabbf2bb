#include <vaquita/analysis/inspect/edits.hpp>

#include <vaquita/gx/encoder.hpp>

namespace vaquita::inspect {
namespace {

/// Which of the two banks behind the TEV colour registers a write goes to; nothing for others.
std::optional<u32> tev_bank(RegisterWrite write) {
  constexpr u32 words_in_bank = 2 * bp::TevRedAlpha::slot.count;
  if (write.bus != Bus::bp || write.address - bp::TevRedAlpha::slot.base >= words_in_bank)
    return {};
  return unpack<bp::TevRedAlpha>(write.value).konst ? 1 : 0;
}

/// The word that a write would replace.
u32 overwritten(const Registers& registers, RegisterWrite write) {
  const std::optional<u32> bank = tev_bank(write);
  if (!bank) return registers.word(write.bus, write.address);
  auto word = unpack<bp::TevRedAlpha>(
      registers.tev_banks[*bank][write.address - bp::TevRedAlpha::slot.base]);
  word.konst = bank == 1;
  return pack(word);
}

Frame replace_command(const Inspector& inspector, CommandIndex command, const Encoder& bytes) {
  ExposedCommand exposed = inspector.expose(command);
  exposed.replace(bytes.bytes());
  return std::move(exposed.frame);
}

/// Makes the writes just before a command, and puts the old values back just after it.
Frame set_around(const Inspector& inspector, CommandIndex command,
                 std::span<const RegisterWrite> writes) {
  const Registers registers = inspector.registers_after(command);
  Encoder bytes;
  for (const RegisterWrite& write : writes) bytes.load(write.bus, write.address, write.value);
  bytes.append(inspector.listing().commands.at(command).command.bytes);
  for (const RegisterWrite& write : writes)
    bytes.load(write.bus, write.address, overwritten(registers, write));
  return replace_command(inspector, command, bytes);
}

/// The command that gave the register its value, unless it had that before the frame.
std::optional<CommandIndex> source_of(const Inspector& inspector, CommandIndex command,
                                      RegisterWrite write) {
  const Listing& listing = inspector.listing();
  const auto in_other_bank = [&](CommandIndex index) {
    const auto* load = listing.commands[index].command.as<command::LoadBp>();
    return load != nullptr && tev_bank({Bus::bp, load->address, load->value}) != tev_bank(write);
  };
  std::optional<CommandIndex> source = last_write(listing, command, write.bus, write.address);
  while (source && in_other_bank(*source)) {
    source =
        *source == 0 ? std::nullopt : last_write(listing, *source - 1, write.bus, write.address);
  }
  return source;
}

Frame set_at_source(const Inspector& inspector, CommandIndex command,
                    std::span<const RegisterWrite> writes) {
  std::optional<CommandIndex> source;
  for (const RegisterWrite& write : writes)
    source = std::max(source, source_of(inspector, command, write));

  Encoder bytes;
  const auto load_all = [&](std::span<const RegisterWrite> some) {
    for (const RegisterWrite& write : some) bytes.load(write.bus, write.address, write.value);
  };
  if (!source) {
    load_all(writes);
    ExposedCommand start{inspector.frame()};
    start.replace(bytes.bytes());
    return std::move(start.frame);
  }
  const CommandRecord& writer = inspector.listing().commands[*source];
  if (const auto* load = writer.command.as<command::LoadXf>()) {
    std::vector<u32> words(load->size());
    for (u32 word = 0; word < words.size(); ++word) words[word] = (*load)[word];
    std::vector<RegisterWrite> others;
    for (const RegisterWrite& write : writes) {
      if (writer.writes(write.bus, write.address)) {
        words[write.address - load->address] = write.value;
      } else {
        others.push_back(write);
      }
    }
    bytes.load_xf(load->address, words);
    load_all(others);
  } else {
    // A masked write or a load from an array cannot carry the new value, so it stays, and a plain
    // write follows it.
    const auto* bp_load = writer.command.as<command::LoadBp>();
    const bool masked = bp_load != nullptr && !bp_write_acts(bp_load->address) &&
                        inspector.registers_after(*source).bp_mask != Registers{}.bp_mask;
    if (masked || writer.command.as<command::LoadIndexed>()) bytes.append(writer.command.bytes);
    load_all(writes);
  }
  return replace_command(inspector, *source, bytes);
}

const command::Draw& draw_at(const Inspector& inspector, CommandIndex command) {
  const auto* draw = inspector.draw_at(command);
  if (draw == nullptr) throw Error("that command is not a draw");
  return *draw;
}

}  // namespace

std::optional<CommandIndex> last_write(const Listing& listing, CommandIndex command, Bus bus,
                                       u32 address) {
  for (std::size_t count = std::min(command + 1, listing.commands.size()); count > 0; --count) {
    if (listing.commands[count - 1].writes(bus, address)) return count - 1;
  }
  return {};
}

Frame set_register(const Inspector& inspector, CommandIndex command, RegisterWrite write,
                   Scope scope) {
  return set_registers(inspector, command, {&write, 1}, scope);
}

Frame set_registers(const Inspector& inspector, CommandIndex command,
                    std::span<const RegisterWrite> writes, Scope scope) {
  if (writes.empty()) return inspector.frame();
  // Writing one of these twice more would start a copy or a load twice more.
  const auto acts = [](RegisterWrite write) {
    return write.bus == Bus::bp && bp_write_acts(write.address);
  };
  // If an earlier edit has already put a write on each side of the command, the first is changed.
  const auto is_already_local = [&](RegisterWrite write) {
    const std::vector<CommandRecord>& commands = inspector.listing().commands;
    const auto sets_it = [&](CommandIndex index) {
      return index < commands.size() && commands[index].writes(write.bus, write.address);
    };
    return !tev_bank(write) && sets_it(command - 1) && sets_it(command + 1);
  };
  if (scope == Scope::at_source || std::ranges::any_of(writes, acts) ||
      std::ranges::all_of(writes, is_already_local))
    return set_at_source(inspector, command, writes);
  return set_around(inspector, command, writes);
}

Frame disable_draw(const Inspector& inspector, CommandIndex draw) {
  const command::Draw& command = draw_at(inspector, draw);
  Encoder bytes;
  bytes.begin_draw(command.primitive, command.vat, 0);
  return replace_command(inspector, draw, bytes);
}

Frame disable_stage(const Inspector& inspector, CommandIndex draw, u32 stage) {
  draw_at(inspector, draw);
  if (stage >= bp::TevColor::slot.count) throw Error("the TEV has 16 stages");
  // The TEV's output is the result of its last stage, so copy the previous result onto itself.
  const Registers registers = inspector.registers_after(draw);
  const TevStageSetup previous = stage == 0 ? TevStageSetup{} : registers.tev_stage(stage - 1);
  constexpr std::array color_inputs{ColorInput::prev, ColorInput::c0, ColorInput::c1,
                                    ColorInput::c2};
  const bp::TevColor color{.d = color_inputs[static_cast<u32>(previous.color.dest)],
                           .dest = previous.color.dest};
  const bp::TevAlpha alpha{.d = static_cast<AlphaInput>(previous.alpha.dest),
                           .dest = previous.alpha.dest};
  const std::array writes{RegisterWrite{Bus::bp, bp::TevColor::slot.address(stage), pack(color)},
                          RegisterWrite{Bus::bp, bp::TevAlpha::slot.address(stage), pack(alpha)}};
  return set_around(inspector, draw, writes);
}

}  // namespace vaquita::inspect
