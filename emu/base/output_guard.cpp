#include "base/output_guard.hpp"

#include <map>
#include <mutex>

#include "base/file_system.hpp"
#include "base/require.hpp"

namespace vaquita {
namespace {

/// An output that exists already.
struct Claim {
  std::string name;
  std::filesystem::path target;
  OutputRole role{};
  bool is_input = false;
};

struct Claims {
  std::mutex mutex;
  std::map<std::filesystem::path, std::string> names_by_target;
  std::map<FileIdentity, Claim> existing;
};

Claims& claims() {
  // It is never deleted, since a homebrew program's exit handlers may still read and write files.
  static auto* const all = new Claims;
  return *all;
}

[[noreturn]] void refuse_as_input(Claim& claim) {
  claim.is_input = true;
  throw Error(claim.name + ": the output would replace an input");
}

}  // namespace

void claim_output(const std::filesystem::path& path, OutputRole role) {
  static constexpr const char* one_file = "{} and {}: two outputs cannot be one file";
  const std::filesystem::path target = follow_links(path);
  const std::scoped_lock lock(claims().mutex);
  const auto [named, is_new_name] = claims().names_by_target.try_emplace(target, path.string());
  require(is_new_name, one_file, named->second, path.string());

  const std::optional<FileIdentity> identity = identity_of(path);
  if (!identity) return;
  const auto [entry, is_new_file] =
      claims().existing.try_emplace(*identity, Claim{path.string(), target, role});
  const bool both_frames = role == OutputRole::frame && entry->second.role == role;
  require(is_new_file || both_frames, one_file, entry->second.name, path.string());
}

void note_input(FileIdentity file) {
  const std::scoped_lock lock(claims().mutex);
  const auto entry = claims().existing.find(file);
  if (entry != claims().existing.end()) refuse_as_input(entry->second);
}

void note_input_folder(const std::filesystem::path& folder, FolderInputs inputs) {
  const std::filesystem::path root = follow_links(folder);
  const std::scoped_lock lock(claims().mutex);
  for (auto& [identity, claim] : claims().existing) {
    const bool counts = inputs == FolderInputs::all || claim.role == OutputRole::asset;
    if (counts && lies_in(claim.target, root)) refuse_as_input(claim);
  }
}

void note_replacement(const std::filesystem::path& path) {
  const std::optional<FileIdentity> identity = identity_of(path);
  if (!identity) return;
  const std::scoped_lock lock(claims().mutex);
  const auto entry = claims().existing.find(*identity);
  if (entry == claims().existing.end()) return;
  if (entry->second.is_input) refuse_as_input(entry->second);
  // The file system may now give this identity to any new file.
  claims().existing.erase(entry);
}

}  // namespace vaquita
