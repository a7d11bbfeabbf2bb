// The text that users type for controls.
#pragma once

#include <string>
#include <string_view>

namespace vaquita::api {

/// The one spelling of a name: in lower case, with "-" between its words.
std::string canonical_name(std::string_view name);

}  // namespace vaquita::api
