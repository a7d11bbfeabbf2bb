#include "base/draft_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <random>

#include "base/file_system.hpp"
#include "base/output_guard.hpp"

namespace vaquita {

DraftFile::DraftFile(const std::filesystem::path& path, std::string name) : name_(std::move(name)) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const fs::file_status old = fs::status(path, ignored);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    file_.reset(std::fopen(path.c_str(), "wbe"));
    check(file_ != nullptr);
    return;
  }
  target_ = follow_links(path);
  draft_.emplace(target_.parent_path() / fmt::format(".vaquita-{:08x}", std::random_device()()));
  {
    const WriteInProgress in_progress;
    file_.reset(std::fopen(draft_->c_str(), "wbxe"));
    check(file_ != nullptr);
  }
  // Some file systems have no modes.
  if (fs::exists(old))
    fs::permissions(draft_->c_str(), old.permissions() & fs::perms::all, ignored);
}

void DraftFile::write(ByteSpan bytes) {
  check(bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file_.get()) == 1);
}

void DraftFile::commit() {
  check(std::ferror(file_.get()) == 0);
  check(std::fclose(file_.release()) == 0);
  if (!draft_) return;
  note_replacement(target_);
  check(std::rename(draft_->c_str(), target_.c_str()) == 0);
}

void DraftFile::check(bool succeeded) const {
  if (succeeded) return;
  throw Error(fmt::format("{}: cannot write: {}", name_, std::generic_category().message(errno)));
}

}  // namespace vaquita
