// The passes that turn a Translation into a Program: dropping what nothing reads, merging
// multiplications, finding what the rest needs from the other stages, and giving values their
// temporaries.
#include "gpu/tev/program.hpp"

#include <bitset>
#include <optional>
#include <stdexcept>
#include <utility>

#include "gpu/tev/translation.hpp"

namespace vaquita::core {
namespace {

/// Decides which texture instructions stay. It must see them from the last to the first.
class LookupFilter {
 public:
  LookupFilter(const Registers& registers, Fidelity fidelity)
      : keeps_all_(fidelity != Fidelity::picture),
        depth_wants_texel_(registers.get<bp::DepthTexture>().op != DepthTextureOp::off) {}

  bool keep(StageLookup& lookup, bool texel_is_read) {
    lookup.samples &= texel_is_read || depth_wants_texel_ || keeps_all_;
    if (!lookup.samples && !next_adds_coordinate_) return false;
    // A z texture takes the last texel that is looked up.
    if (lookup.samples) depth_wants_texel_ = false;

    const bool moved = lookup.indirect.moves_coordinate();
    lookup.direct = !moved && !next_adds_coordinate_;
    lookup.lod_follows_offset = moved && !lookup.indirect.command.unmodified_lod;
    next_adds_coordinate_ = lookup.indirect.command.add_previous;
    return true;
  }

 private:
  bool keeps_all_;
  bool depth_wants_texel_;
  bool next_adds_coordinate_ = false;
};

/// Drops the instructions whose results nothing reads, and blanks the unread outputs of the rest.
void remove_dead_code(Translation& code, LookupFilter lookups) {
  std::bitset<max_values> read_later;
  for (const Value value : code.result) read_later[value] = true;

  // The instructions that stay gather at the end of the list.
  auto first_kept = code.instructions.end();
  for (auto next = code.instructions.rbegin(); next != code.instructions.rend(); ++next) {
    ValueInstruction& instruction = *next;
    bool stays = instruction.operation == TevOperation::trace;
    for (Value& value : instruction.out) {
      if (!read_later[value]) value = no_value;
      stays |= value != no_value;
      // An earlier stage may load the same constant, but it does so only for itself.
      read_later[value] = false;
    }
    if (instruction.operation == TevOperation::texture)
      stays = lookups.keep(code.lookups[instruction.argument], stays);
    if (!stays) continue;
    for (const Value value : instruction.in) read_later[value] = true;
    *--first_kept = instruction;
  }
  code.instructions.erase(code.instructions.begin(), first_kept);
}

/// The `modulate` that does the work of the first four instructions, if they multiply each
/// component of `texel` by the same one of `color`.
std::optional<ValueInstruction> as_modulate(std::span<const ValueInstruction> next,
                                            const std::array<Value, 4>& texel,
                                            const std::array<Value, 4>& color) {
  if (next.size() < 4) return {};
  std::array<Value, 4> b{};
  std::array<Value, 4> c{};
  ValueInstruction whole{.operation = TevOperation::modulate};
  for (u32 i = 0; i < 4; ++i) {
    if (next[i].operation != TevOperation::multiply) return {};
    b[i] = next[i].in[1];
    c[i] = next[i].in[2];
    whole.out[i] = next[i].out[0];
  }
  if (!(b == texel && c == color) && !(b == color && c == texel)) return {};
  whole.argument = static_cast<u8>(c == color ? Weight::color : Weight::texel);
  return whole;
}

/// Most stages multiply a texel by a colour. Doing that to whole pixels saves splitting the two
/// into components, and joining the product.
void merge_multiplications(Translation& code) {
  // The values that lie whole in the batch's `texels` and `colors`.
  std::array<Value, 4> texel{};
  std::array<Value, 4> color{};
  auto kept = code.instructions.begin();
  for (std::span<const ValueInstruction> rest = code.instructions; !rest.empty(); ++kept) {
    const std::optional<ValueInstruction> modulate = as_modulate(rest, texel, color);
    *kept = modulate.value_or(rest.front());
    rest = rest.subspan(modulate ? 4 : 1);
    if (kept->operation == TevOperation::texture) texel = kept->out;
    if (modulate || kept->operation == TevOperation::color || kept->operation == TevOperation::bump)
      color = kept->out;
  }
  code.instructions.erase(kept, code.instructions.end());
}

/// Notes the maps, indirect stages and varyings that the instructions use.
void find_resources(const Translation& code, Fidelity fidelity, Program& program) {
  const auto use_indirect_stage = [&](u32 stage) {
    program.indirect_stages |= static_cast<u8>(1U << stage);
    program.maps[code.indirect_lookups[stage].map] = true;
    program.varyings.add_coord(code.indirect_lookups[stage].coord);
  };
  for (const ValueInstruction& instruction : code.instructions) {
    if (instruction.operation == TevOperation::color) {
      program.varyings.add_color(instruction.argument);
    } else if (instruction.operation == TevOperation::bump) {
      use_indirect_stage(code.lookups[instruction.argument].indirect.command.stage);
    } else if (instruction.operation == TevOperation::texture) {
      const StageLookup& lookup = code.lookups[instruction.argument];
      program.varyings.add_coord(lookup.coord);
      program.needs_whole_quads |= lookup.lod_follows_offset;
      program.has_texel |= lookup.samples;
      if (lookup.samples) program.maps[lookup.map] = true;
      if (lookup.indirect.has_matrix) use_indirect_stage(lookup.indirect.command.stage);
    }
  }
  if (fidelity == Fidelity::picture) return;
  for (u32 stage = 0; stage < code.indirect_stage_count; ++stage) use_indirect_stage(stage);
}

/// Hands out temporaries to values. It works backwards, so a value takes one where it is last
/// read, and gives it up where it is computed.
class TemporaryAllocator {
 public:
  Temporary read(Value value) {
    if (value != no_value && temporary_of_[value] == unused_temporary) {
      const auto lowest_free = static_cast<u32>(std::countr_one(taken_));
      if (lowest_free >= max_temporaries) throw std::logic_error("out of TEV temporaries");
      temporary_of_[value] = static_cast<Temporary>(lowest_free);
      taken_ |= u64{1} << lowest_free;
    }
    return temporary_of_[value];
  }

  Temporary write(Value value) {
    const Temporary temporary = std::exchange(temporary_of_[value], unused_temporary);
    if (temporary != unused_temporary) taken_ &= ~(u64{1} << temporary);
    return temporary;
  }

 private:
  // The most that can be alive at once. From earlier stages there are four registers, two colour
  // channels and two texels. A stage adds its bump alpha, the constants of four operands with one
  // and zero, its result, and a few low bytes and verdicts.
  static constexpr u32 most_alive = 4 * (4 + 2 + 2) + 4 + (4 * 4 + 2) + 4 + 5;
  static_assert(most_alive < max_temporaries && max_temporaries <= 64);

  std::array<Temporary, max_values> temporary_of_{};
  u64 taken_ = u64{1} << unused_temporary;
};

void allocate_temporaries(const Translation& code, Arena& arena, Program& program) {
  TemporaryAllocator allocator;
  program.passes_through = code.instructions.back().out == code.result;
  for (u32 i = 0; i < 4 && !program.passes_through; ++i)
    program.result[i] = allocator.read(code.result[i]);

  const std::span<Instruction> instructions =
      arena.make_array<Instruction>(code.instructions.size());
  for (std::size_t index = instructions.size(); index-- > 0;) {
    const ValueInstruction& from = code.instructions[index];
    Instruction& to = instructions[index];
    to = {from.operation, from.argument, from.arithmetic};
    // Instructions work lane by lane, so an input may have the temporary that an output gives up.
    for (u32 i = 0; i < 4; ++i) to.out[i] = allocator.write(from.out[i]);
    for (u32 i = 0; i < 4; ++i) to.in[i] = allocator.read(from.in[i]);
  }
  program.instructions = instructions;
}

}  // namespace

const Program* compile_program(const Registers& registers, Fidelity fidelity, Arena& arena) {
  Translation code = translate_stages(registers, fidelity);
  remove_dead_code(code, LookupFilter(registers, fidelity));
  merge_multiplications(code);

  Program& program = *arena.make<Program>();
  program.stage_count = registers.get<bp::GenMode>().last_stage + 1;
  program.stages = arena.copy<StageLookup>(std::span(code.lookups).first(program.stage_count));
  program.indirect_lookups = code.indirect_lookups;
  program.missing_texel = code.missing_texel;
  find_resources(code, fidelity, program);
  if (fidelity == Fidelity::trace) program.varyings = Varyings::all(generated_coords(registers));
  allocate_temporaries(code, arena, program);
  return &program;
}

}  // namespace vaquita::core
