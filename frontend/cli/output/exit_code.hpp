#pragma once

namespace vaquita::cli {

/// As in diff(1). Any exception becomes one line on standard error, and `trouble`.
enum class ExitCode { success = 0, findings = 1, trouble = 2 };

}  // namespace vaquita::cli
