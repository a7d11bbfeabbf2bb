#include "console/card/fat_volume.hpp"

#include <fmt/format.h>

#include "console/card/fat_directory.hpp"
#include "console/card/fat_fields.hpp"

namespace vaquita::console {
namespace {

constexpr u32 sectors_per_cluster = 8;
constexpr u32 cluster_size = sectors_per_cluster * FatVolume::sector_size;
constexpr u32 reserved_sectors = 32;
constexpr u32 free_count_sector = 1;
/// The boot sector and the free count are repeated from here on.
constexpr u32 backup_sector = 6;
constexpr u32 table_copies = 2;
constexpr u32 links_per_sector = FatVolume::sector_size / sizeof(u32);
constexpr u32 root_cluster = 2;
/// Drivers take a volume of fewer than 65,525 clusters for FAT16, whatever its label says.
constexpr u32 least_free_clusters = 65'536;

constexpr u8 fixed_disk = 0xF8;
constexpr u32 end_of_chain = 0x0FFF'FFFF;
constexpr std::size_t signature_offset = 0x1FE;
constexpr u32 sector_signature = 0xAA55;

constexpr u32 divide_up(u64 count, u32 unit) { return static_cast<u32>((count + unit - 1) / unit); }

}  // namespace

FatVolume::FatVolume(const std::filesystem::path& folder) : folder_(folder) {
  place_items();
  // Rounding up the size adds a few more free clusters, for which the table needs room too.
  const u32 clusters = extents_.back().end + least_free_clusters;
  sectors_per_table_ =
      divide_up(clusters + size_unit, links_per_sector * sectors_per_cluster) * sectors_per_cluster;
  sector_count_ =
      divide_up(first_data_sector() + clusters * sectors_per_cluster, size_unit) * size_unit;
}

void FatVolume::place_items() {
  const std::vector<HostFolder::Item>& items = folder_.items();
  std::vector<u32> first_clusters(items.size());  // An empty file keeps 0.
  u32 next = root_cluster;
  for (std::size_t item = 0; item < items.size(); ++item) {
    u32 size = items[item].size;
    if (items[item].is_folder) {
      size = std::max(fat::directory_size(items, item), fat::entry_size);
      if (size > fat::max_directory_size)
        folder_.refuse(items[item].path + " holds more names than a FAT folder can");
    }
    if (size == 0) continue;
    first_clusters[item] = next;
    next += divide_up(size, cluster_size);
    extents_.push_back({first_clusters[item], next, item});
    if (next > max_contents / cluster_size)
      folder_.refuse(fmt::format("it holds more than {} GiB", max_contents >> 30));
  }
  for (std::size_t item = 0; item < items.size(); ++item) {
    if (items[item].is_folder)
      directories_[item] = fat::make_directory(items, item, first_clusters);
  }
}

const FatVolume::Extent* FatVolume::extent_at(u32 cluster) const {
  const auto extent = std::ranges::upper_bound(extents_, cluster, {}, &Extent::end);
  return extent == extents_.end() ? nullptr : &*extent;
}

u32 FatVolume::first_data_sector() const {
  return reserved_sectors + table_copies * sectors_per_table_;
}

u32 FatVolume::next_cluster(u32 cluster) const {
  // The table's first two places belong to no cluster.
  if (cluster == 0) return (end_of_chain & ~0xFFU) | fixed_disk;
  if (cluster == 1) return end_of_chain;
  const Extent* extent = extent_at(cluster);
  if (!extent) return 0;
  return cluster + 1 == extent->end ? end_of_chain : cluster + 1;
}

void FatVolume::read(u32 sector, std::span<u8, sector_size> bytes) {
  std::ranges::fill(bytes, 0);
  if (sector >= first_data_sector()) {
    make_data(sector - first_data_sector(), bytes);
  } else if (sector >= reserved_sectors) {
    make_table((sector - reserved_sectors) % sectors_per_table_, bytes);
  } else if (sector == 0 || sector == backup_sector) {
    make_boot_sector(bytes);
  } else if (sector == free_count_sector || sector == backup_sector + free_count_sector) {
    make_free_count(bytes);
  }
}

void FatVolume::make_boot_sector(std::span<u8> bytes) const {
  fat::put_text(bytes, 0x00, "\xEB\x58\x90");  // A PC's jump, by which drivers know the sector.
  fat::put_text(bytes, 0x03, "VAQUITA ");
  fat::put16(bytes, 0x0B, sector_size);
  bytes[0x0D] = sectors_per_cluster;
  fat::put16(bytes, 0x0E, reserved_sectors);
  bytes[0x10] = table_copies;
  bytes[0x15] = fixed_disk;
  fat::put16(bytes, 0x18, 32);  // Sectors in a track, and heads, which some tools want to see.
  fat::put16(bytes, 0x1A, 32);
  fat::put32(bytes, 0x20, sector_count_);
  fat::put32(bytes, 0x24, sectors_per_table_);
  fat::put32(bytes, 0x2C, root_cluster);
  fat::put16(bytes, 0x30, free_count_sector);
  fat::put16(bytes, 0x32, backup_sector);
  bytes[0x42] = 0x29;  // Says that a serial number and two labels follow.
  fat::put_text(bytes, 0x47, "NO NAME    ");
  fat::put_text(bytes, 0x52, "FAT32   ");
  fat::put16(bytes, signature_offset, sector_signature);
}

// Without this sector, libfat would count the free clusters by reading the whole table.
void FatVolume::make_free_count(std::span<u8> bytes) const {
  const u32 first_free = extents_.back().end;
  const u32 end = root_cluster + (sector_count_ - first_data_sector()) / sectors_per_cluster;
  fat::put_text(bytes, 0x000, "RRaA");
  fat::put_text(bytes, 0x1E4, "rrAa");
  fat::put32(bytes, 0x1E8, end - first_free);
  fat::put32(bytes, 0x1EC, first_free);
  fat::put16(bytes, signature_offset, sector_signature);
}

void FatVolume::make_table(u32 sector, std::span<u8> bytes) const {
  for (u32 link = 0; link < links_per_sector; ++link)
    fat::put32(bytes, link * sizeof(u32), next_cluster(sector * links_per_sector + link));
}

void FatVolume::make_data(u32 sector, std::span<u8> bytes) {
  const Extent* extent = extent_at(root_cluster + sector / sectors_per_cluster);
  if (!extent) return;
  const u64 offset = u64{sector} * sector_size - u64{extent->first - root_cluster} * cluster_size;
  const auto part_of = [&](u64 size) { return std::min<u64>(size - offset, sector_size); };
  const HostFolder::Item& item = folder_.items()[extent->item];
  if (item.is_folder) {
    const ByteSpan directory = directories_.at(extent->item);
    if (offset < directory.size())
      std::ranges::copy(directory.subspan(offset, part_of(directory.size())), bytes.begin());
  } else if (offset < item.size) {
    folder_.read(extent->item, offset, bytes.first(part_of(item.size)));
  }
}

}  // namespace vaquita::console
