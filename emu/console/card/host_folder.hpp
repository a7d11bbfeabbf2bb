// The part of the host's file system that a program may see. This is the only code of the card that
// touches the host, and it only reads.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <vaquita/base/types.hpp>
#include <vector>

namespace vaquita::console {

/// The files and folders under one folder, as they were when it was listed.
///
/// It leaves out links that lead outside, devices, pipes, files of 4 GiB or more, names that FAT
/// cannot hold, and all but the first of some names that differ only in case.
class HostFolder {
 public:
  static constexpr std::size_t max_files = 50'000;
  static constexpr int max_depth = 32;

  struct Item {
    std::u16string name;
    std::string path;  ///< Absolute, and free of links.
    bool is_folder = false;
    u32 size = 0;  ///< Of a file.
    int depth = 0;
    bool is_linked = false;  ///< Whether the way here leads through a link.
    // These count in items().
    std::size_t parent = 0;
    std::size_t first_child = 0;
    std::size_t child_count = 0;
  };

  /// Throws Error if `folder` is not one, or is past a limit.
  explicit HostFolder(const std::filesystem::path& folder);

  /// The root comes first. A folder's children lie together, sorted by name.
  const std::vector<Item>& items() const { return items_; }
  /// Tells the user what was left out. Empty if nothing was.
  std::string omissions() const;

  /// Fills as much of `bytes` as the file still has, and leaves the rest alone.
  void read(std::size_t item, u64 offset, std::span<u8> bytes);

  [[noreturn]] void refuse(std::string_view reason) const;

 private:
  void list(std::size_t folder);
  /// Gives the reason if it has to be left out, and otherwise nothing.
  std::string_view examine(const std::filesystem::directory_entry& entry, Item& item) const;
  void omit(const std::filesystem::path& path, std::string_view reason);

  std::filesystem::path given_;
  std::vector<Item> items_;
  std::size_t files_seen_ = 0;
  std::size_t omitted_ = 0;
  std::string first_omission_;
  std::size_t open_item_ = 0;
  std::ifstream open_file_;
};

/// FAT compares names in this form.
std::u16string in_capitals(std::u16string name);

}  // namespace vaquita::console
