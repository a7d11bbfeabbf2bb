// What our own tools need besides <vaquita/base/files.hpp>. Failures throw Error, as they do there.
#pragma once

#include <filesystem>
#include <vaquita/base/files.hpp>

namespace vaquita {

/// Makes a folder and its parents, unless they exist.
void make_folder(const std::filesystem::path& path);

/// Removes the file that the path leads to, if there is one. Links to it stay.
void remove_file(const std::filesystem::path& path);
/// Throws Error, as writing the file would, unless a file can be made in that folder.
void require_room_for(const std::filesystem::path& file, const std::filesystem::path& folder);

/// The absolute path, free of links, of a file that need not exist yet.
std::filesystem::path follow_links(const std::filesystem::path& path);
/// Both must be absolute and free of links.
bool lies_in(const std::filesystem::path& path, const std::filesystem::path& folder);
/// Whether it is a pipe, a terminal or the like, which is written to and never replaced.
bool is_device(const std::filesystem::path& path);

/// In either case. `extension` has its dot.
bool has_extension(const std::filesystem::path& path, const char* extension);

}  // namespace vaquita
