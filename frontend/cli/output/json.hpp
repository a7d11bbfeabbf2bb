#pragma once

#include <cstdio>
#include <nlohmann/json.hpp>

namespace vaquita::cli {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8, as a file name may hold, come out as U+FFFD.
inline void print_json(const Json& value) {
  std::puts(value.dump(2, ' ', false, Json::error_handler_t::replace).c_str());
}

/// The same as a string, for long lists that are written one element at a time.
inline std::string one_line(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace vaquita::cli
