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
                 std::initializer_list<RegisterWrite> writes) {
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

Frame set_at_source(const Inspector& inspector, CommandIndex command, RegisterWrite write) {
  Encoder bytes;
  const std::optional<CommandIndex> source = source_of(inspector, command, write);
  if (!source) {
    bytes.load(write.bus, write.address, write.value);
    ExposedCommand start{inspector.frame()};
    start.replace(bytes.bytes());
    return std::move(start.frame);
  }
  const Command& writer = inspector.listing().commands[*source].command;
  if (const auto* load = writer.as<command::LoadXf>()) {
    std::vector<u32> words(load->size());
    for (u32 word = 0; word < words.size(); ++word) words[word] = (*load)[word];
    words[write.address - load->address] = write.value;
    bytes.load_xf(load->address, words);
  } else {
    // A masked write or a load from an array cannot carry the new value, so it stays, and a plain
    // write follows it.
    const bool masked = write.bus == Bus::bp && !bp_write_acts(write.address) &&
                        inspector.registers_after(*source).bp_mask != Registers{}.bp_mask;
    if (masked || writer.as<command::LoadIndexed>()) bytes.append(writer.bytes);
    bytes.load(write.bus, write.address, write.value);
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
  // Writing one of these twice more would start a copy or a load twice more.
  const bool acts = write.bus == Bus::bp && bp_write_acts(write.address);
  const std::vector<CommandRecord>& commands = inspector.listing().commands;
  const auto writes = [&](CommandIndex index) {
    return index < commands.size() && commands[index].writes(write.bus, write.address);
  };
  // An earlier edit has already put a write on each side of the command, so change the first.
  const bool already_local = !tev_bank(write) && writes(command - 1) && writes(command + 1);
  if (scope == Scope::at_source || acts || already_local)
    return set_at_source(inspector, command, write);
  return set_around(inspector, command, {write});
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
  return set_around(inspector, draw,
                    {{Bus::bp, bp::TevColor::slot.address(stage), pack(color)},
                     {Bus::bp, bp::TevAlpha::slot.address(stage), pack(alpha)}});
}

}  // namespace vaquita::inspect
