// A vertex as one line of numbers, in stream order, with a comma after each attribute.
#pragma once

#include <vaquita/gx/encoder.hpp>
#include <vaquita/gx/memory.hpp>

#include "base/recent.hpp"
#include "stream/text/lexer.hpp"
#include "stream/text/recent_text.hpp"

namespace vaquita::text {

/// The columns: "position xyz, color0 rgba, tex0 index".
std::string describe_layout(const VertexLayout& layout);

/// What printing vertices remembers from one draw to the next.
struct RecentVertices {
  /// The layout and the arrays, and the memory's version: all that a line depends on but its
  /// vertex.
  using Sources = core::Recent<attribute_count + 2, u16>;

  RecentText<0x4000, 46> attributes;  ///< An entry is a cache line, and holds nearly any 3 floats.
  RecentText<0x2000, 110> lines;      ///< Of indexed vertices, by the number of their source.
  Sources sources;
  u16 source_count = 0;

  u16 number_of(const Sources::Key& source);
};

/// Prints the vertices of one draw. Its arguments must outlive it.
class VertexPrinter {
 public:
  VertexPrinter(const VertexLayout& layout, const Registers& registers, const Memory& memory,
                RecentVertices& recent);

  /// The vertex, indented, and then a comment with the values that its indices fetch from the
  /// arrays. It lasts until the next call.
  std::string_view line(const u8* vertex);

 private:
  struct Column {
    Attribute which{};
    const AttributeLayout* attribute = nullptr;
    u32 parts = 1;
    u32 part_size = 0;
    u16 format = 0;  ///< All that the text of a part depends on, besides its bytes.
    // Of its array.
    u32 base = 0;
    u32 stride = 0;
    ByteSpan array{};  ///< As far as it lies in memory.
  };
  /// A vertex has at most 59 values and indices, and none takes as many as 32 characters.
  static constexpr std::size_t longest_line = 2048;

  std::string_view print_line(const u8* vertex);
  char* put_part(char* out, const Column& column, const u8* data);
  char* put_fetched(char* out, const u8* vertex);

  const VertexLayout& layout_;
  const Memory& memory_;
  RecentVertices& recent_;
  std::array<Column, attribute_count> columns_;
  std::size_t column_count_ = 0;
  bool fetches_ = false;
  std::optional<u16> source_;  ///< Set if whole lines are remembered.
  std::array<char, longest_line> line_;
};

void read_vertex(Lexer& lexer, const VertexLayout& layout, Encoder& out);

}  // namespace vaquita::text
