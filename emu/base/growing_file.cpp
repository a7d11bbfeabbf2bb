#include "base/growing_file.hpp"

#include <utility>

#include "base/file_system.hpp"
#include "base/interrupts.hpp"

namespace vaquita {

void FileGrowth::apply_to(std::vector<u8>& file) const {
  file.insert(file.end(), tail.begin(), tail.end());
  for (const Patch& patch : patches) std::ranges::copy(patch.bytes, file.data() + patch.offset);
}

GrowingFile::GrowingFile(const std::filesystem::path& path)
    : name_(path.string()), path_(path), is_device_(is_device(path)) {
  if (is_device_) return;
  std::error_code absent;
  const std::filesystem::file_status old = std::filesystem::status(path, absent);
  if (std::filesystem::hard_link_count(path, absent) == 0) {
    // A temporary file that has no name cannot be replaced, and is written where it is.
    file_.emplace(path, OpenFile::Mode::write, name_).truncate(0);
    return;
  }
  if (exists(old)) old_permissions_ = old.permissions();
  path_ = follow_links(path);
  remove_file(path);
}

void GrowingFile::grow(const FileGrowth& step) {
  if (is_device_) return step.apply_to(held_);
  if (step.tail.empty()) return;
  const WriteInProgress in_progress;
  const bool is_new = !file_;
  if (is_new) create();
  try {
    file_->write_at(size_, step.tail);
  } catch (const Error&) {
    if (is_new) {
      file_.reset();
      remove_file(path_);
    } else {
      file_->truncate(size_);
    }
    throw;
  }
  size_ += step.tail.size();
  for (const FileGrowth::Patch& patch : step.patches) file_->write_at(patch.offset, patch.bytes);
}

void GrowingFile::create() {
  file_.emplace(path_, OpenFile::Mode::create, name_);
  std::error_code has_no_modes;
  if (old_permissions_) std::filesystem::permissions(path_, *old_permissions_, has_no_modes);
}

void GrowingFile::close() {
  if (!held_.empty()) write_file(path_, std::exchange(held_, {}));
  if (file_) file_->close();
  file_.reset();
}

}  // namespace vaquita
