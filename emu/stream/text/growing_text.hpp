#pragma once

#include <vaquita/stream/source.hpp>

namespace vaquita::text {

class Disassembler;

/// Disassembles a stream that is still being recorded.
class GrowingText {
 public:
  explicit GrowingText(const StartState& start);
  ~GrowingText();

  /// Returns the text that this frame adds to the file.
  std::vector<u8> add(const Frame& frame);

 private:
  std::vector<u8> text_;
  std::unique_ptr<Disassembler> disassembler_;
};

}  // namespace vaquita::text
