// Running another program of this machine to its end.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace vaquita::cli {

struct ChildProcess {
  std::filesystem::path program;
  std::vector<std::string> arguments;  ///< Without argv[0]. No shell sees them.
  std::filesystem::path folder;        ///< Its working directory.
  std::chrono::seconds time_limit{};
  /// Gets its standard output and standard error. Its standard input is empty.
  std::function<void(std::string_view text)> print;
  std::vector<int> descriptors{};  ///< Open files that it inherits.

  /// Throws Error unless the program starts, and exits with 0 within the time limit.
  void run() const;
};

}  // namespace vaquita::cli
