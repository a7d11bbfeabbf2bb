// Keeps a run's outputs from replacing its inputs, or each other.
//
// A command claims its outputs as it reads its options, before it opens any input. Every file is
// then read through InputFile, which tells the guard. So the guard also knows the inputs that only
// other inputs name, such as a script's pictures. It goes by the identity of a file, not by its
// name. A program that claims nothing, as one that only uses the library, is never refused.
#pragma once

#include "base/open_file.hpp"

namespace vaquita {

enum class OutputRole : u8 {
  asset,   ///< A picture or the like, which a homebrew program might load.
  result,  ///< A capture or a report.
  frame,   ///< One of a folder of frames. Those that are alike may be hard links to one file.
};

/// Throws Error if the file has been claimed before.
void claim_output(const std::filesystem::path& path, OutputRole role);

/// Throws Error if the file has been claimed.
void note_input(FileIdentity file);

/// Which of the files in a folder count as inputs.
enum class FolderInputs : u8 { all, assets };
/// The same for the files under a folder.
void note_input_folder(const std::filesystem::path& folder, FolderInputs inputs);

/// Call it just before a file is replaced or removed. It throws Error if that output has proved to
/// be an input, since the caller of note_input may have caught the first error and gone on.
void note_replacement(const std::filesystem::path& path);

}  // namespace vaquita
