// Streams as text: the .gxs format of docs/streams.md. Assembling a disassembly gives back the same
// start state, commands and memory updates, byte for byte.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string_view>
#include <vaquita/stream/source.hpp>

namespace vaquita {

/// The newest version of the format, which is the one that is written.
inline constexpr u32 gxs_version = 1;

/// The line of each statement that gave commands, by their offset from the start of the stream.
using SourceLines = std::map<u64, std::size_t>;

/// Throws Error as "NAME:LINE:COLUMN: CAUSE". It opens no file, and takes time and memory in
/// proportion to the text.
Capture assemble(std::string_view text, std::string_view name = "text",
                 SourceLines* lines = nullptr);
Capture load_gxs(const std::filesystem::path& path, SourceLines* lines = nullptr);

struct DisassemblyOptions {
  /// Earlier frames leave their registers and memory updates, but not their copies and TMEM loads.
  std::size_t first_frame = 0;
  std::size_t last_frame = SIZE_MAX;  ///< A source that never ends needs it.
  bool offsets = false;               ///< Note each command's offset in its frame.
};

/// Disassembles a source from its start, handing the text to `write` piece by piece.
void disassemble(Source& source, const std::function<void(std::string_view)>& write,
                 const DisassemblyOptions& options = {});
std::string disassemble(const Capture& capture, const DisassemblyOptions& options = {});
/// Writes the whole file, or leaves what was there.
void save_gxs(const std::filesystem::path& path, Source& source,
              const DisassemblyOptions& options = {});

}  // namespace vaquita
