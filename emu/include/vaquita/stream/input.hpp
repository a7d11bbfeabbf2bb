// Streams from files of any kind. Failures throw Error.
#pragma once

#include <filesystem>
#include <vaquita/stream/source.hpp>

namespace vaquita {

/// Whether the name ends as a stream's does: in .dff or .gxs, in either case.
bool has_stream_extension(const std::filesystem::path& path);

/// A capture, known by its first bytes; or else text, if the name ends in .gxs or has no extension.
std::unique_ptr<Source> open_stream(SharedBytes bytes, std::string name);
std::unique_ptr<Source> open_stream(const std::filesystem::path& path);

/// What lies in main memory before the first command.
struct MemoryImage {
  std::string name;  ///< For messages.
  u32 address = 0;
  SharedBytes bytes;
};

/// Bare command bytes, run on Registers::startup() and cut into frames after each display copy.
std::unique_ptr<Source> open_raw(const SharedBytes& commands, std::string name,
                                 Console console = Console::gamecube,
                                 std::span<const MemoryImage> images = {});

}  // namespace vaquita
