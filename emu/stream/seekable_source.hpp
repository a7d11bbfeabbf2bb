// A source that can draw any of its frames at any time, as an animation can.
#pragma once

#include <vaquita/stream/source.hpp>

namespace vaquita {

/// Each Frame that it gives is one picture.
class SeekableSource : public Source {
 public:
  /// The next Frame draws this frame. It still follows on from the Frames before it, so the same
  /// Gpu must play it.
  virtual void seek(std::size_t frame) = 0;
};

}  // namespace vaquita
