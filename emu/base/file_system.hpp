// What our own tools need besides <vaquita/base/files.hpp>. Failures throw Error, as they do there.
#pragma once

#include <filesystem>
#include <vaquita/base/files.hpp>

#include "base/system_calls.hpp"

namespace vaquita {

/// Makes a folder and its parents, unless they exist.
void make_folder(const std::filesystem::path& path);

/// Removes the file that the path leads to, if there is one. Links to it stay.
void remove_file(const std::filesystem::path& path);
/// Throws Error, as writing the file would, unless a file can be made in that folder.
void require_room_for(const std::filesystem::path& file, const std::filesystem::path& folder);

/// The absolute path, free of links, of a file that need not exist yet.
std::filesystem::path follow_links(const std::filesystem::path& path);
/// What a link leads to, for messages.
std::string describe_link_target(const std::filesystem::path& link);
/// Both must be absolute and free of links.
bool lies_in(const std::filesystem::path& path, const std::filesystem::path& folder);
/// The path itself if it exists, or else the folder in which its first missing part would be made.
std::filesystem::path nearest_existing(std::filesystem::path path);

/// With forward slashes, so that a report names a file in the same way on every system.
std::filesystem::path portable_path(const std::filesystem::path& path);

/// In either case. `extension` is in lower case, and has its dot.
bool has_extension(const std::filesystem::path& path, const char* extension);

}  // namespace vaquita
