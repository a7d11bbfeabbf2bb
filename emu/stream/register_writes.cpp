#include "stream/register_writes.hpp"

#include <vaquita/gx/encoder.hpp>

namespace vaquita {

std::vector<u8> writes_between(const Registers& from, const Registers& to) {
  Encoder writes;
  const auto write_changes = [&](Bus bus, std::size_t count) {
    for (u32 address = 0; address < count; ++address) {
      const u32 word = to.word(bus, address);
      const bool acts = bus == Bus::bp && bp_write_acts(address);
      if (word != from.word(bus, address) && !acts) writes.load(bus, address, word);
    }
  };
  write_changes(Bus::cp, to.cp.size());
  write_changes(Bus::xf, to.xf.size());
  write_changes(Bus::bp, bp::WriteMask::slot.base);
  // A TEV colour and a constant share each of these addresses, and the register shows only the one
  // that was written last.
  for (u32 word = 0; word < to.tev_banks[0].size(); ++word) {
    const u32 address = bp::TevRedAlpha::slot.base + word;
    for (u32 bank = 0; bank < to.tev_banks.size(); ++bank) {
      if (to.tev_banks[bank][word] == from.tev_banks[bank][word]) continue;
      writes.load_bp(address, to.tev_banks[bank][word]);
      writes.load_bp(address, to.bp[address]);
    }
  }
  if (to.bp_mask != from.bp_mask) writes.load_bp(bp::WriteMask::slot.base, to.bp_mask);
  return writes.take();
}

}  // namespace vaquita
