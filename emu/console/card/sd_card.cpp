#include "console/card/sd_card.hpp"

namespace vaquita::console {

// These are the values that the SD standard fixes for an SDHC card. The card does not claim the
// commands that switch to high speed, which libogc 3 and libogc2 would go on to try.
std::array<u8, 16> SdCard::specific_data() const {
  std::array<u8, 16> data{0x40, 0x0E, 0x00, 0x32, 0x1B, 0x59, 0x00, 0x00,
                          0x00, 0x00, 0x7F, 0x80, 0x0A, 0x40, 0x00, 0x01};
  const u32 size = sector_count() / FatVolume::size_unit - 1;
  data[7] = static_cast<u8>(size >> 16);
  data[8] = static_cast<u8>(size >> 8);
  data[9] = static_cast<u8>(size);
  return data;
}

bool SdCard::holds(u32 first_sector, std::size_t size) const {
  return size % sector_size == 0 && u64{first_sector} + size / sector_size <= sector_count();
}

bool SdCard::read(u32 first_sector, std::span<u8> bytes) {
  if (!holds(first_sector, bytes.size())) return false;
  for (u32 sector = first_sector; !bytes.empty(); ++sector, bytes = bytes.subspan(sector_size)) {
    if (const auto written = written_.find(sector); written != written_.end()) {
      std::ranges::copy(written->second, bytes.begin());
    } else {
      volume_.read(sector, bytes.first<sector_size>());
    }
  }
  return true;
}

bool SdCard::write(u32 first_sector, ByteSpan bytes) {
  if (!holds(first_sector, bytes.size())) return false;
  for (u32 sector = first_sector; !bytes.empty(); ++sector, bytes = bytes.subspan(sector_size)) {
    if (is_full() && !written_.contains(sector)) return false;
    std::ranges::copy(bytes.first(sector_size), written_[sector].begin());
  }
  return true;
}

}  // namespace vaquita::console
