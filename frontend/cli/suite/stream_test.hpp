#pragma once

#include "cli/suite/suite.hpp"

namespace vaquita::cli {

/// Tests one stream, or the program of one .gxtest file. Whatever goes wrong is a mismatch in the
/// result.
StreamResult run_test(const FoundTest& test, const SuiteOptions& options);

}  // namespace vaquita::cli
