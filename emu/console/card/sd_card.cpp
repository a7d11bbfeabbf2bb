#include "console/card/sd_card.hpp"

namespace vaquita::console {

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
