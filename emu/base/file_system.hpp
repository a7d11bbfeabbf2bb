// What our own tools need besides <vaquita/base/files.hpp>. Failures throw Error, as they do there.
#pragma once

#include <filesystem>
#include <vaquita/base/files.hpp>

namespace vaquita {

SharedBytes read_standard_input(u64 limit = max_file_size);

/// Makes a folder and its parents, unless they exist.
void make_folder(const std::filesystem::path& path);

/// In either case. `extension` has its dot.
bool has_extension(const std::filesystem::path& path, const char* extension);

}  // namespace vaquita
