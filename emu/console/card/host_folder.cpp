#include "console/card/host_folder.hpp"

#include <fmt/format.h>

#include <set>
#include <vaquita/base/error.hpp>

#include "base/file_system.hpp"

namespace vaquita::console {
namespace {

namespace fs = std::filesystem;

/// Empty if FAT cannot hold the name.
std::u16string long_name_of(const fs::path& path) {
  constexpr std::size_t longest = 255;
  constexpr std::u16string_view forbidden = u"\"*/:<>?\\|";
  std::u16string name;
  try {
    name = path.filename().u16string();
  } catch (const std::exception&) {
    return {};  // It is not UTF-8.
  }
  const auto is_forbidden = [&](char16_t letter) {
    return letter < u' ' || forbidden.find(letter) != std::u16string_view::npos;
  };
  const bool fits = name.size() <= longest && !name.ends_with(u'.') && !name.ends_with(u' ') &&
                    std::ranges::none_of(name, is_forbidden);
  return fits ? name : std::u16string();
}

}  // namespace

std::u16string in_capitals(std::u16string name) {
  for (char16_t& letter : name) {
    if (letter >= u'a' && letter <= u'z') letter = static_cast<char16_t>(letter - u'a' + u'A');
  }
  return name;
}

HostFolder::HostFolder(const fs::path& folder) : given_(folder) {
  std::error_code error;
  Item& root = items_.emplace_back();
  root.path = real_path(folder, error).string();
  if (error) refuse(error.message());
  root.is_folder = fs::is_directory(root.path, error);
  if (!root.is_folder) refuse("it is not a folder");
  // Listing a folder adds its children to the end, where this loop comes to them in turn.
  for (std::size_t item = 0; item < items_.size(); ++item) {
    if (items_[item].is_folder) list(item);
  }
}

void HostFolder::refuse(std::string_view reason) const {
  throw Error(fmt::format("cannot make an SD card of {}: {}", given_.string(), reason));
}

void HostFolder::list(std::size_t folder) {
  if (items_[folder].depth > max_depth)
    refuse(fmt::format("its folders lie more than {} deep", max_depth));
  std::vector<fs::directory_entry> entries;
  std::error_code error;
  for (fs::directory_iterator next(items_[folder].path, error), end; !error && next != end;
       next.increment(error)) {
    if (++files_seen_ > max_files)
      refuse(fmt::format("it holds more than {} files and folders", max_files));
    entries.push_back(*next);
  }
  if (error) omit(items_[folder].path, "cannot be read");
  std::sort(entries.begin(), entries.end());

  items_[folder].first_child = items_.size();
  std::set<std::u16string> taken;
  for (const fs::directory_entry& entry : entries) {
    Item item;
    item.parent = folder;
    std::string_view reason = examine(entry, item);
    if (reason.empty() && !taken.insert(in_capitals(item.name)).second)
      reason = "differs from another name only in case";
    if (reason.empty()) {
      items_.push_back(std::move(item));
      ++items_[folder].child_count;
    } else {
      omit(entry.path(), reason);
    }
  }
}

std::string_view HostFolder::examine(const fs::directory_entry& entry, Item& item) const {
  const Item& parent = items_[item.parent];
  item.name = long_name_of(entry.path());
  if (item.name.empty()) return "has a name that FAT cannot hold";

  // On Windows a file can have the name of a device, such as COM1, which is what it then opens.
  if (is_device(entry.path())) return "is not an ordinary file";

  std::error_code error;
  const bool linked = is_link(entry.path());
  const fs::path path = linked ? real_path(entry.path(), error) : entry.path();
  if (error || !lies_in(path, items_.front().path)) return "leads to nothing inside the folder";
  item.path = path.string();
  item.depth = parent.depth + 1;
  item.is_linked = parent.is_linked || linked;
  item.is_folder = fs::is_directory(path, error);
  if (item.is_folder) {
    // With one link to a folder at most on any path, links can neither loop nor multiply.
    const bool may_loop = linked && (parent.is_linked || lies_in(parent.path, path));
    return may_loop ? "is a link that could lead in a circle" : "";
  }

  const u64 size = fs::file_size(path, error);
  if (error) return "cannot be read";
  if (size > UINT32_MAX) return "is too large for FAT";
  item.size = static_cast<u32>(size);
  return {};
}

void HostFolder::omit(const fs::path& path, std::string_view reason) {
  if (omitted_++ > 0) return;
  first_omission_ =
      fmt::format("{}, which {}", path.lexically_relative(items_.front().path).string(), reason);
}

std::string HostFolder::omissions() const {
  if (omitted_ == 0) return {};
  return fmt::format("the SD card leaves out {}{}", first_omission_,
                     omitted_ > 1 ? fmt::format(", and {} more", omitted_ - 1) : "");
}

void HostFolder::read(std::size_t item, u64 offset, std::span<u8> bytes) {
  if (std::exchange(open_item_, item) != item) {
    open_file_.close();
    // Since the listing, a link or a pipe may have taken the place of the file or of its folder.
    const fs::path path = items_[item].path;
    std::error_code error;
    if (real_path(path, error) == path && fs::is_regular_file(path, error))
      open_file_.open(path, std::ios::binary);
  }
  open_file_.clear();
  open_file_.seekg(static_cast<std::streamoff>(offset));
  open_file_.read(reinterpret_cast<char*>(bytes.data()),
                  static_cast<std::streamsize>(bytes.size()));
}

}  // namespace vaquita::console
