#include "console/card/fat_directory.hpp"

#include <fmt/format.h>

#include <array>
#include <set>

#include "console/card/fat_fields.hpp"

namespace vaquita::console::fat {
namespace {

constexpr std::size_t stem_length = 8;
constexpr std::size_t extension_length = 3;
/// Where an entry of a long name keeps its UTF-16 letters.
constexpr std::array<u8, 13> letter_offsets{1, 3, 5, 7, 9, 14, 16, 18, 20, 22, 24, 28, 30};

constexpr std::size_t attributes_offset = 0x0B;
constexpr u8 long_name_attributes = 0x0F;
constexpr u8 folder_attribute = 0x10;
constexpr u8 file_attribute = 0x20;

struct ShortName {
  std::string stem;
  std::string extension;

  std::string stored() const { return fmt::format("{:8}{:3}", stem, extension); }
  std::u16string spelled() const {
    const std::string text = extension.empty() ? stem : stem + "." + extension;
    return {text.begin(), text.end()};
  }
};

/// Gives short names to the children of one folder. A driver finds a file by either of its names,
/// so no short name may be another file's long one.
class ShortNames {
 public:
  explicit ShortNames(std::span<const HostFolder::Item> children) {
    for (const HostFolder::Item& child : children) long_names_.insert(in_capitals(child.name));
  }

  ShortName shorten(const std::u16string& long_name) {
    const std::u16string capitals = in_capitals(long_name);
    const std::size_t dot = std::min(capitals.rfind(u'.'), capitals.size());
    ShortName name{plain_letters(capitals.substr(0, dot), stem_length),
                   plain_letters(capitals.substr(dot), extension_length)};
    if (!name.stem.empty() && name.spelled() == capitals) return name;
    do {
      const std::string tail = fmt::format("~{}", ++last_number_);
      name.stem = plain_letters(capitals.substr(0, dot), stem_length - tail.size()) + tail;
    } while (long_names_.contains(name.spelled()));
    return name;
  }

 private:
  static std::string plain_letters(const std::u16string& capitals, std::size_t most) {
    std::string plain;
    for (const char16_t letter : capitals) {
      const bool allowed = (letter >= u'A' && letter <= u'Z') ||
                           (letter >= u'0' && letter <= u'9') || letter == u'_' || letter == u'-';
      if (allowed && plain.size() < most) plain += static_cast<char>(letter);
    }
    return plain;
  }

  std::set<std::u16string> long_names_;
  u32 last_number_ = 0;
};

std::span<u8> add_entry(std::vector<u8>& directory) {
  directory.resize(directory.size() + entry_size);
  return std::span(directory).last(entry_size);
}

void add_short_entry(std::vector<u8>& directory, const ShortName& name,
                     const HostFolder::Item& item, u32 first_cluster) {
  // Every file has the same date, so that runs repeat: the first of January 2010.
  constexpr u32 date = (2010 - 1980) << 9 | 1 << 5 | 1;
  const std::span<u8> entry = add_entry(directory);
  put_text(entry, 0, name.stored());
  entry[attributes_offset] = item.is_folder ? folder_attribute : file_attribute;
  put16(entry, 0x10, date);                 // Created.
  put16(entry, 0x12, date);                 // Last read.
  put16(entry, 0x18, date);                 // Last written.
  put16(entry, 0x14, first_cluster >> 16);  // The cluster's two halves lie apart.
  put16(entry, 0x1A, first_cluster);
  put32(entry, 0x1C, item.size);
}

std::size_t parts_of(const std::u16string& name) {
  return (name.size() + letter_offsets.size() - 1) / letter_offsets.size();
}

void add_long_entries(std::vector<u8>& directory, std::u16string name, const ShortName& owner) {
  constexpr u8 last_part = 0x40;
  constexpr std::size_t checksum_offset = 0x0D;
  u8 checksum = 0;
  for (const char letter : owner.stored())
    checksum = static_cast<u8>((checksum << 7 | checksum >> 1) + letter);

  // A name that does not fill its last part is ended by a zero, and padded with ones.
  const std::size_t parts = parts_of(name);
  name += u'\0';
  name.resize(parts * letter_offsets.size(), char16_t{0xFFFF});
  for (std::size_t part = parts; part > 0; --part) {
    const std::span<u8> entry = add_entry(directory);
    entry[0] = static_cast<u8>(part == parts ? part | last_part : part);
    entry[attributes_offset] = long_name_attributes;
    entry[checksum_offset] = checksum;
    std::size_t letter = (part - 1) * letter_offsets.size();
    for (const u8 offset : letter_offsets) put16(entry, offset, name[letter++]);
  }
}

std::span<const HostFolder::Item> children_of(std::span<const HostFolder::Item> items,
                                              std::size_t folder) {
  return items.subspan(items[folder].first_child, items[folder].child_count);
}

}  // namespace

u32 directory_size(std::span<const HostFolder::Item> items, std::size_t folder) {
  std::size_t entries = folder == 0 ? 0 : 2;
  for (const HostFolder::Item& child : children_of(items, folder))
    entries += parts_of(child.name) + 1;
  return static_cast<u32>(entries * entry_size);
}

std::vector<u8> make_directory(std::span<const HostFolder::Item> items, std::size_t folder,
                               std::span<const u32> first_clusters) {
  std::vector<u8> directory;
  if (folder != 0) {
    // The root has no dots of its own, and the dots of other folders call it cluster 0.
    const std::size_t parent = items[folder].parent;
    add_short_entry(directory, {".", ""}, items[folder], first_clusters[folder]);
    add_short_entry(directory, {"..", ""}, items[parent], parent == 0 ? 0 : first_clusters[parent]);
  }
  ShortNames short_names(children_of(items, folder));
  std::size_t index = items[folder].first_child;
  for (const HostFolder::Item& child : children_of(items, folder)) {
    const ShortName short_name = short_names.shorten(child.name);
    add_long_entries(directory, child.name, short_name);
    add_short_entry(directory, short_name, child, first_clusters[index++]);
  }
  return directory;
}

}  // namespace vaquita::console::fat
