// The vertices between GX_Begin and the next command.
//
// A console takes them as plain bytes, and hangs or draws garbage if they do not add up. We also
// know which call wrote each, so we can say what is wrong and draw what was meant.
#pragma once

#include <vaquita/gx/encoder.hpp>

#include "analysis/hazards/log.hpp"

namespace vaquita::ogc {

/// The family of a call: GX_Position3f32 and GX_Position1x8 both write a position.
enum class Role : u8 { matrix, position, normal, color, tex_coord, raw };

/// Some numbers of one type: what one call writes, or what one part of a vertex takes.
struct VertexPart {
  Role role{};
  ComponentType type{};  ///< Colours are bytes, or one uint16; indices are uint8 or uint16.
  u8 count = 0;
  bool index = false;

  u32 size() const { return count * size_of(type); }
  /// Integers of one width can stand for one another, as they do on a console.
  bool fits(const VertexPart& expected) const {
    return role == expected.role && size() == expected.size() &&
           (type == ComponentType::float32) == (expected.type == ComponentType::float32);
  }
};

class OpenDraw {
 public:
  struct Header {
    Primitive primitive{};
    u32 vat = 0;
    u64 count = 0;
    SourceLine site;
    /// False in a display list, whose format is the one in force when it is called.
    bool format_is_final = true;
  };

  bool is_open() const { return open_; }
  SourceLine site() const { return header_.site; }
  /// Whether all the bytes that the header promises have come.
  bool is_full() const { return data_.size() >= header_.count * layout_.size; }

  void open(const Header& header, const VertexLayout& layout);
  template <class... Numbers>
  void add(VertexPart part, Numbers... numbers) {
    parts_.push_back(part);
    data_.put(numbers...);
  }
  /// Writes the draw. If GX_End has not `ended` it, raw bytes past its end are further commands.
  void close(Encoder& out, hazards::Log& log, bool ended);
  void discard() { open_ = false; }

 private:
  /// One part of a vertex, as the format expects it.
  struct ExpectedPart : VertexPart {
    const AttributeLayout* attribute = nullptr;  ///< Null for a matrix index.
  };

  void list_expected_parts();
  std::size_t first_mismatch() const;
  bool fits_by_type() const;
  void report_mismatch(std::size_t mismatch, hazards::Log& log) const;
  std::vector<u8> rebuild() const;
  void write_draws(ByteSpan vertices, u32 vertex_size, Encoder& out, hazards::Log& log) const;

  bool open_ = false;
  Header header_;
  VertexLayout layout_;
  std::vector<ExpectedPart> expected_;
  std::vector<VertexPart> parts_;
  Encoder data_;
};

/// Rewrites what one call wrote in the form that the format wants. False if it has no such form.
bool convert_part(VertexPart part, const u8* bytes, VertexPart expected,
                  const AttributeLayout* attribute, Encoder& out);

}  // namespace vaquita::ogc
