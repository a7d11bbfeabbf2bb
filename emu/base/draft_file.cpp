#include "base/draft_file.hpp"

#include <fmt/format.h>

#include <random>

#include "base/file_system.hpp"
#include "base/output_guard.hpp"

namespace vaquita {

DraftFile::DraftFile(const std::filesystem::path& path, const std::string& name) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (is_device(path) || fs::is_directory(path, ignored)) {
    file_.emplace(path, OpenFile::Mode::write, name);
    return;
  }
  target_ = follow_links(path);
  draft_.emplace(target_.parent_path() / fmt::format(".vaquita-{:08x}", std::random_device()()));
  {
    const WriteInProgress in_progress;
    file_.emplace(draft_->path(), OpenFile::Mode::create, name);
  }
  // Some file systems have no modes.
  if (const fs::file_status old = fs::status(path, ignored); fs::exists(old))
    fs::permissions(draft_->path(), old.permissions() & fs::perms::all, ignored);
}

void DraftFile::write(ByteSpan bytes) {
  constexpr std::size_t most_held = 0x1'0000;
  if (held_.size() + bytes.size() <= most_held) {
    held_.insert(held_.end(), bytes.begin(), bytes.end());
    return;
  }
  file_->write(held_);
  held_.clear();
  file_->write(bytes);
}

void DraftFile::commit() {
  file_->write(held_);
  file_->close();
  if (!draft_) return;
  note_replacement(target_);
  if (const std::error_code error = replace_file(draft_->path(), target_)) file_->fail(error);
}

}  // namespace vaquita
