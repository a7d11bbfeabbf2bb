#pragma once

#include "cli/suite/suite.hpp"

namespace vaquita::cli {

/// Tests one stream, or the program of one .gxtest file. Whatever goes wrong is a mismatch in the
/// result.
StreamResult test_stream(const std::filesystem::path& stream, const SuiteOptions& options);

inline std::filesystem::path golden_folder(std::filesystem::path stream) {
  return stream.replace_extension();
}

}  // namespace vaquita::cli
