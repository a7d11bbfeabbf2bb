#include "stream/files/capture_file.hpp"

#include "base/file_system.hpp"

namespace vaquita {

CaptureFile::CaptureFile(const std::filesystem::path& path)
    : is_text_(has_extension(path, ".gxs")), file_(path) {}

void CaptureFile::begin(const StartState& start, std::size_t expected_frames) {
  // A run may end long before its last frame, and the room for the rest would then be wasted.
  constexpr std::size_t most_expected_frames = 1024;
  if (is_text_) {
    gxs_.emplace(start);
  } else {
    dff_.emplace(start, std::min(expected_frames, most_expected_frames));
  }
}

void CaptureFile::add(const Frame& frame) {
  if (gxs_) return file_.grow({gxs_->add(frame)});
  dff_.value().add(frame);
  file_.grow(dff_.value().take());
}

void CaptureFile::close() { file_.close(); }

}  // namespace vaquita
