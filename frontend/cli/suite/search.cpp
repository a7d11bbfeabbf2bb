#include "cli/suite/search.hpp"

#include <fmt/format.h>

#include <deque>
#include <map>
#include <set>
#include <vaquita/stream/input.hpp>

#include "base/file_system.hpp"
#include "cli/arguments/test_file.hpp"
#include "cli/suite/goldens.hpp"

namespace vaquita::cli {
namespace {

namespace fs = std::filesystem;

bool is_hidden(const fs::path& path) { return path.filename().string().starts_with('.'); }

bool has_test_extension(const fs::path& path) {
  return has_stream_extension(path) || is_test_file(path);
}

/// In order, so that which of two links to a folder names it does not depend on the file system.
std::set<fs::directory_entry> visible_entries(const fs::path& folder) {
  std::set<fs::directory_entry> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (!is_hidden(entry.path())) entries.insert(entry);
  }
  return entries;
}

bool is_folder(const fs::directory_entry& entry) {
  std::error_code broken_link;
  return entry.is_directory(broken_link);
}

std::string real_name(const fs::path& path) {
  std::error_code error;
  const fs::path real = real_path(path, error);
  if (error) throw fs::filesystem_error("cannot follow", path, error);
  return real.string();
}

/// Follows the links on the way to a file. A link to a test is a test with goldens of its own, so
/// the file's own name stays.
std::string identity_of(const fs::path& file) {
  return (real_name(absolute_path(file).parent_path()) / file.filename()).string();
}

std::string real_golden_folder(const fs::path& test) {
  std::error_code absent;
  const fs::path folder = golden_folder(identity_of(test));
  const fs::path real = real_path(folder, absent);
  return (absent ? folder : real).string();
}

class TestSearch {
 public:
  void add_place(const fs::path& place) {
    if (has_test_extension(place) && fs::is_regular_file(place)) return add_test(place);
    const std::size_t tests_before = tests_seen_;
    const std::size_t goldens_before = folders_of_goldens_.size();
    const bool is_new = search(place);
    for (; !linked_folders_.empty(); linked_folders_.pop_front()) search(linked_folders_.front());

    if (tests_seen_ > tests_before) {
      // Frames that lie at the top of a suite were rendered there, and belong to no test.
      folders_of_goldens_.erase(real_name(place));
    } else if (is_new && folders_of_goldens_.size() == goldens_before) {
      found_.warnings.push_back("found no test in " + place.string());
    }
  }

  FoundTests finish() && {
    for (const auto& [real, folder] : folders_of_goldens_) note_owners_beside(real);
    for (const auto& [real, folder] : folders_of_goldens_) {
      if (owners_.contains(real)) continue;
      found_.tests.push_back(
          {folder, fmt::format("these goldens have no test: there is no {0}.gxtest, {0}.dff or "
                               "{0}.gxs; restore it, or delete them",
                               fs::path(real).filename().string())});
    }
    for (FoundTest& test : found_.tests) {
      if (!test.defect.empty()) continue;
      const std::string identity = identity_of(test.path);
      for (const auto& [other, name] : owners_[real_golden_folder(test.path)]) {
        if (other == identity) continue;
        test.shares_with = name;
        break;
      }
    }
    std::ranges::sort(found_.tests, {}, &FoundTest::path);
    return std::move(found_);
  }

 private:
  void add_test(const fs::path& test) {
    ++tests_seen_;
    if (!tests_.insert(identity_of(test)).second) return;
    found_.tests.push_back({test});
    note_owners_beside(test);
  }

  /// Says whether the folder is new. Links wait until the end, so that a folder which can be
  /// reached without one goes by its own name.
  bool search(const fs::path& folder) {
    const std::string real = real_name(folder);
    if (!searched_.insert(real).second) return false;
    for (const fs::directory_entry& entry : visible_entries(folder)) {
      const fs::path path = portable_path(entry.path());
      std::error_code broken_link;
      if (is_folder(entry)) {
        is_link(path) ? linked_folders_.push_back(path) : void(search(path));
      } else if (has_test_extension(path)) {
        add_test(path);
      } else if (Golden::named(path.filename().string())) {
        folders_of_goldens_.emplace(real, folder);
      } else if (!entry.exists(broken_link)) {
        add_broken_link(path);
      }
    }
    return true;
  }

  /// One whose name has no extension has most likely lost a folder of tests.
  void add_broken_link(const fs::path& link) {
    const std::string cause =
        fmt::format("it links to {}, which cannot be reached", describe_link_target(link));
    link.has_extension() ? found_.warnings.push_back(link.string() + ": " + cause)
                         : found_.tests.push_back({link, cause});
  }

  /// Notes whose goldens are where, for all the tests in the same folder as this file.
  void note_owners_beside(const fs::path& file) {
    const fs::path folder = file.has_parent_path() ? file.parent_path() : ".";
    if (!listed_.insert(real_name(folder)).second) return;
    for (const fs::directory_entry& entry : visible_entries(folder)) {
      if (!has_test_extension(entry.path()) || is_folder(entry)) continue;
      owners_[real_golden_folder(entry.path())].emplace(identity_of(entry.path()),
                                                        portable_path(entry.path()).string());
    }
  }

  FoundTests found_;
  std::size_t tests_seen_ = 0;  ///< With repeats.
  std::deque<fs::path> linked_folders_;

  // The keys of these are paths with no links. Their values are the names that the user knows.
  std::set<std::string> tests_;
  std::set<std::string> searched_;
  std::set<std::string> listed_;
  std::map<std::string, fs::path> folders_of_goldens_;
  std::map<std::string, std::map<std::string, std::string>> owners_;  ///< Tests, by golden folder.
};

}  // namespace

FoundTests find_tests(std::span<const fs::path> places) {
  try {
    TestSearch search;
    for (const fs::path& place : places) search.add_place(portable_path(place));
    return std::move(search).finish();
  } catch (const fs::filesystem_error& error) {
    throw Error(fmt::format("{}: cannot read: {}", error.path1().string(), error.code().message()));
  }
}

}  // namespace vaquita::cli
