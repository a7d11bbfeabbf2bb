// How FAT stores a folder: as a file of 32-byte entries.
//
// Each child has one entry with its size, its first cluster and a short name of 8 + 3 capitals.
// Its real name comes just before that, in entries of 13 letters each, the last part first.
#pragma once

#include "console/card/host_folder.hpp"

namespace vaquita::console::fat {

inline constexpr u32 entry_size = 32;
inline constexpr u32 max_directory_size = 65'536 * entry_size;

/// In bytes. `folder` counts in `items`.
u32 directory_size(std::span<const HostFolder::Item> items, std::size_t folder);
/// `first_clusters` says where each of the items lies.
std::vector<u8> make_directory(std::span<const HostFolder::Item> items, std::size_t folder,
                               std::span<const u32> first_clusters);

}  // namespace vaquita::console::fat
