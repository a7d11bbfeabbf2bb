#include "console/cpu/decode.hpp"

#include <fmt/format.h>

#include "console/cpu/handlers.hpp"

namespace vaquita::console::gekko {
namespace {

void illegal(Core& core, const Op& op) {
  throw Crash{fmt::format("an illegal instruction, 0x{:08X}, at 0x{:08X} (program exception)",
                          op.immediate, core.pc)};
}

}  // namespace

Op decode(Instruction instruction) {
  for (const auto family :
       {decode_integer, decode_branch, decode_load_store, decode_floating_point, decode_system}) {
    if (const std::optional<Op> op = family(instruction)) return *op;
  }
  return make_op(settled<illegal>, instruction, instruction.word);
}

}  // namespace vaquita::console::gekko
