// The contents of a program's XFBs.
//
// An XFB holds what display copies and libogc's own drawing have put there, which is in the
// console's byte order, and what the program has stored, which may be the host's words. To tell the
// two apart, this keeps a record of the first kind: whatever differs from it is the program's.
#pragma once

#include <functional>
#include <map>
#include <vaquita/base/types.hpp>
#include <vector>

namespace vaquita::ogc {

class Framebuffers {
 public:
  /// A display copy has written these bytes of a line.
  void note_copy(const u8* destination, ByteSpan bytes);

  // libogc's own drawing.
  void write(u8* destination, ByteSpan bytes);
  /// Repeats a pair of pixels, such as COLOR_BLACK.
  void fill(std::span<u8> destination, u32 pair);
  void move(u8* destination, ByteSpan source);

  /// Whether anything but a display copy has written this XFB since the last copy into it. Like
  /// `read`, it is safe for one that has been freed.
  bool is_written_by_cpu(ByteSpan xfb);
  /// The XFB in the console's byte order, until the next call. `declared_word` is the size of the
  /// words that the program stores, or 0 to tell that from the picture.
  ByteSpan read(ByteSpan xfb, u32 declared_word);

  /// Called when the picture does not show the size of the words, which are then taken for u32.
  std::function<void()> on_unclear_order = [] {};

 private:
  struct Record {
    std::vector<u8> bytes;
    bool is_drawn_on = false;  ///< By libogc, since the last display copy.
  };
  struct Part {
    std::span<u8> bytes;
    bool& is_drawn_on;
  };

  Part record_of(ByteSpan range);
  void load(ByteSpan xfb, ByteSpan recorded);

  std::map<const u8*, Record> records_;  ///< By their start. They do not overlap.
  std::vector<u8> loaded_;
};

}  // namespace vaquita::ogc
