// A copy of parts of host memory, as they were at some moment. The rest of it reads as zeros.
#pragma once

#include <array>
#include <unordered_map>
#include <vaquita/base/types.hpp>

namespace vaquita::ogc {

class PageCopies {
 public:
  /// Copies these bytes as they are now.
  void store(ByteSpan bytes);
  /// The same for bytes that may not all be the program's, or even be there.
  void store_unowned(ByteSpan bytes);
  void store_byte(const u8* where, u8 value);
  void clear(ByteSpan bytes);

  /// Whether anything has been stored near this byte. It is quick, and does not read it.
  bool has_page_of(const u8* byte) const;
  /// Whether these bytes still equal the copy.
  bool matches(ByteSpan bytes) const;

 private:
  static constexpr std::size_t page_size = 4096;
  using Page = std::array<u8, page_size>;

  /// Calls `visit(page number, offset in the page, bytes)` for each page's share of a range, until
  /// it returns false. Says whether it never did.
  static bool for_each_page(ByteSpan bytes, auto&& visit);

  std::unordered_map<u64, Page> pages_;  ///< By number.
};

}  // namespace vaquita::ogc
