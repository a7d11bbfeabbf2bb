// A compressor for PNG's filtered rows, which makes a zlib stream (RFC 1950 and RFC 1951).
//
// It looks for no repeats but those of the pixel before, and gives the other bytes Huffman codes.
// On rendered frames a search for further repeats gains little, and even the quickest levels of
// zlib and libdeflate take longer than drawing most frames does.
#pragma once

#include <vaquita/base/types.hpp>
#include <vector>

namespace vaquita::png {

class RunDeflater {
 public:
  /// The stream is appended to `out`. A pixel has 3 or 4 bytes.
  RunDeflater(std::vector<u8>& out, u32 pixel_size);

  /// Adds a block, which gets codes of its own. It must not be empty.
  void add(ByteSpan bytes, bool is_last);

 private:
  /// Bytes of a block that are the same as those one pixel before them.
  struct Run {
    u32 start = 0;
    u32 length = 0;
  };

  void find_runs(ByteSpan bytes);
  void walk(ByteSpan bytes, auto&& on_literals, auto&& on_run) const;

  std::vector<u8>& out_;
  u32 pixel_size_;
  u32 checksum_ = 1;
  u32 bits_in_last_byte_ = 0;  ///< A block starts at the bit where the one before has ended.
  std::vector<Run> runs_;
};

}  // namespace vaquita::png
