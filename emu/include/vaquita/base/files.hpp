// Whole files in and out. Failures throw Error, with the file's name and the cause.
#pragma once

#include <filesystem>
#include <string_view>
#include <vaquita/base/error.hpp>
#include <vaquita/base/shared_bytes.hpp>

namespace vaquita {

inline constexpr u64 max_file_size = 0xFFFF'FFFF;
/// A pipe has to be held in memory, so it may bring less than a file.
inline constexpr u64 max_piped_size = u64{256} << 20;

/// Refuses more than `limit` bytes.
SharedBytes read_file(const std::filesystem::path& path, u64 limit = max_file_size);
/// The same, as a string.
std::string read_text(const std::filesystem::path& path, u64 limit = max_file_size);

/// Replaces a file in one step: after any failure, it is as it was and nothing else is left.
/// Links are followed; devices and pipes are simply written to.
void write_file(const std::filesystem::path& path, ByteSpan bytes);

inline std::string_view as_text(ByteSpan bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
inline ByteSpan as_bytes(std::string_view text) {
  return {reinterpret_cast<const u8*>(text.data()), text.size()};
}
inline void write_file(const std::filesystem::path& path, std::string_view text) {
  write_file(path, as_bytes(text));
}

}  // namespace vaquita
