// Dolphin's FIFO logs (.dff), versions 1 to 6. Failures throw Error.
#pragma once

#include <filesystem>
#include <vaquita/stream/source.hpp>

namespace vaquita {

/// A Source that also gives the facts in its file's header.
class DffSource : public Source {
 public:
  virtual u32 version() const = 0;
  /// Empty before version 6.
  virtual std::string game_id() const = 0;
};

bool is_dff(ByteSpan bytes);
/// Checks the header at once, and each frame when it is reached. `name` is for messages.
std::unique_ptr<DffSource> open_dff(SharedBytes bytes, std::string name);
std::unique_ptr<DffSource> open_dff(const std::filesystem::path& path);

/// A file that Dolphin plays too. Start-up state that the format has no place for is set by
/// commands ahead of the first frame, which open_dff turns back into state.
std::vector<u8> encode_dff(const Capture& capture);
/// Writes a .dff, as write_file does.
void save(const Capture& capture, const std::filesystem::path& path);

}  // namespace vaquita
