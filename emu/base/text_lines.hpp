// Text files as people save them: with or without a byte order mark, and with LF, CR LF or CR.
#pragma once

#include <functional>
#include <string_view>

namespace vaquita {

std::string_view without_byte_order_mark(std::string_view text);

/// Calls `read` with each line, less its ending, and its number from 1. An Error that `read` throws
/// comes out with "name:number: " in front.
void for_each_line(std::string_view text, std::string_view name,
                   const std::function<void(std::string_view line, int number)>& read);

}  // namespace vaquita
