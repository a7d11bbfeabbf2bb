// The example programs. Link vaquita::roms.
#pragma once

#include <string_view>
#include <vaquita/stream/source.hpp>

namespace vaquita {

struct RomInfo {
  std::string_view name;
  std::string_view summary;  ///< One line.
};

struct RomOptions {
  bool depth24 = false;  ///< Draws in rgb8_z24, not in dithered rgb565_z16.
  int first_frame = 0;   ///< Where in its animation the stream starts.
};

/// In the order in which they are best read.
std::vector<RomInfo> list_roms();
bool is_rom(std::string_view name);
/// A stream without end. Throws Error if there is no ROM of that name.
std::unique_ptr<Source> open_rom(std::string_view name, const RomOptions& options = {});

}  // namespace vaquita
