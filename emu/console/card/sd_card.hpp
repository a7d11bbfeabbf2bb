// An SD card that holds what a folder of the host does. What a program writes stays in memory, so
// the folder never changes and every run starts from the same card.
#pragma once

#include <array>
#include <unordered_map>

#include "console/card/fat_volume.hpp"

namespace vaquita::console {

class SdCard {
 public:
  static constexpr u32 sector_size = FatVolume::sector_size;
  /// How much of the card a program may change. Writes to further sectors fail.
  static constexpr u64 max_written = u64{64} << 20;

  /// Lists the folder, but reads no file yet. Throws Error if it is missing or too large.
  explicit SdCard(const std::filesystem::path& folder) : volume_(folder) {}

  u32 sector_count() const { return volume_.sector_count(); }
  /// The register in which a card gives its size and its abilities, called CSD. High byte first.
  std::array<u8, 16> specific_data() const;
  /// Tells the user which files of the folder are not on the card. Empty if all are.
  std::string omissions() const { return volume_.folder().omissions(); }

  // These move whole sectors. They fail if that is not what `bytes` holds, or past the card's end.
  bool read(u32 first_sector, std::span<u8> bytes);
  bool write(u32 first_sector, ByteSpan bytes);

  bool is_full() const { return written_.size() >= max_written / sector_size; }

 private:
  bool holds(u32 first_sector, std::size_t size) const;

  FatVolume volume_;
  std::unordered_map<u32, std::array<u8, sector_size>> written_;
};

}  // namespace vaquita::console
