// A host folder as a FAT32 volume, whose sectors are made when they are read.
//
// Programs bring their own FAT driver and ask the card only for sectors, so that is all that a card
// can offer. The volume has no partition table:
//
//   | boot sector, free count | FAT | its copy | root | files and folders | free clusters |
//
// The FAT, or file allocation table, names the cluster that follows each cluster of a file. Here
// every file lies in one piece, so the table follows from where the files start and end.
#pragma once

#include <map>

#include "console/card/host_folder.hpp"

namespace vaquita::console {

class FatVolume {
 public:
  static constexpr u32 sector_size = 512;
  /// A card gives its size in units of this many sectors, so the volume has a whole number of them.
  static constexpr u32 size_unit = 1024;
  /// What the largest SDHC card holds.
  static constexpr u64 max_contents = u64{32} << 30;

  /// Throws Error if the folder does not fit.
  explicit FatVolume(const std::filesystem::path& folder);

  const HostFolder& folder() const { return folder_; }
  u32 sector_count() const { return sector_count_; }
  void read(u32 sector, std::span<u8, sector_size> bytes);

 private:
  /// The clusters of one file or folder.
  struct Extent {
    u32 first = 0;
    u32 end = 0;
    std::size_t item = 0;
  };

  void place_items();
  /// Null for a free cluster.
  const Extent* extent_at(u32 cluster) const;
  u32 first_data_sector() const;
  u32 next_cluster(u32 cluster) const;

  void make_boot_sector(std::span<u8> bytes) const;
  void make_free_count(std::span<u8> bytes) const;
  void make_table(u32 sector, std::span<u8> bytes) const;
  void make_data(u32 sector, std::span<u8> bytes);

  HostFolder folder_;
  std::vector<Extent> extents_;                         ///< In order, without gaps.
  std::map<std::size_t, std::vector<u8>> directories_;  ///< By item.
  u32 sectors_per_table_ = 0;
  u32 sector_count_ = 0;
};

}  // namespace vaquita::console
