#include "stream/files/run_deflater.hpp"

#include <libdeflate.h>

#include <array>
#include <bit>
#include <cstring>
#include <numeric>

namespace vaquita::png {
namespace {

// The symbols are the 256 literal bytes, the end of the block, and then the lengths of runs.
constexpr u32 end_of_block = 256;
constexpr u32 first_length_symbol = 257;
constexpr u32 symbol_count = 286;
constexpr u32 longest_run = 258;
/// The format allows 15 bits. With 14, four codes and the rest of a byte fit one word.
constexpr u32 longest_code = 14;

using Counts = std::array<u32, symbol_count>;

/// Some bits, in the order in which they are written: from the lowest up.
struct Bits {
  u32 value = 0;
  u32 count = 0;
};
using Codes = std::array<Bits, symbol_count>;

class BitWriter {
 public:
  /// It goes on from the `used` low bits of `*next`, and needs a word of room past its end.
  BitWriter(u8* next, u32 used) : next_(next), pending_(*next), count_(used) {}

  /// Up to 56 bits may be added between two flushes.
  void add(Bits bits) {
    pending_ |= u64{bits.value} << count_;
    count_ += bits.count;
  }
  void flush() {
    static_assert(std::endian::native == std::endian::little);
    std::memcpy(next_, &pending_, sizeof pending_);
    next_ += count_ / 8;
    pending_ >>= count_ / 8 * 8;
    count_ %= 8;
  }
  void put(Bits bits) {
    add(bits);
    flush();
  }

  const u8* end() const { return next_ + (count_ != 0 ? 1 : 0); }
  u32 bits_in_last_byte() const { return count_; }

 private:
  u8* next_;
  u64 pending_;
  u32 count_;
};

/// A length is a symbol for its top three bits, followed by the others as they are.
struct RunLength {
  u32 symbol = symbol_count - 1;
  Bits low_bits;

  explicit RunLength(u32 length) {
    if (length == longest_run) return;
    const u32 excess = length - 3;
    const auto shift = static_cast<u32>(std::bit_width(excess >> 3));
    symbol = first_length_symbol + 4 * shift + (excess >> shift);
    low_bits = {excess % (1U << shift), shift};
  }
};

/// A Huffman code is written from its highest bit down.
Bits reversed(u32 code, u32 length) {
  Bits bits{0, length};
  for (u32 bit = 0; bit < length; ++bit) bits.value = bits.value << 1 | (code >> bit & 1);
  return bits;
}

/// How deep each symbol lies in a Huffman tree; 0 for those that never occur.
Counts huffman_depths(const Counts& counts) {
  struct Node {
    u32 count = 0;
    u32 symbol = 0;
    u32 parent = 0;
    u32 depth = 0;
  };
  std::vector<Node> nodes;
  for (u32 symbol = 0; symbol < symbol_count; ++symbol) {
    if (counts[symbol] != 0) nodes.push_back({counts[symbol], symbol});
  }
  std::ranges::stable_sort(nodes, {}, &Node::count);

  // Branches are made in rising order too, so the rarest node is the next leaf or the next branch.
  const auto leaves = static_cast<u32>(nodes.size());
  u32 next_leaf = 0;
  u32 next_branch = leaves;
  for (u32 branch = leaves; branch < 2 * leaves - 1; ++branch) {
    u32 sum = 0;
    for (int side = 0; side < 2; ++side) {
      const bool takes_leaf =
          next_leaf < leaves &&
          (next_branch == branch || nodes[next_leaf].count <= nodes[next_branch].count);
      Node& child = nodes[takes_leaf ? next_leaf++ : next_branch++];
      child.parent = branch;
      sum += child.count;
    }
    nodes.push_back({sum});
  }

  Counts depths{};
  for (std::size_t index = nodes.size() - 1; index-- > 0;) {
    Node& node = nodes[index];
    node.depth = nodes[node.parent].depth + 1;
    if (index < leaves) depths[node.symbol] = node.depth;
  }
  return depths;
}

Codes make_codes(Counts counts) {
  // Rare symbols are taken for commoner ones, until the tree is shallow enough.
  Counts lengths{};
  u32 least = std::accumulate(counts.begin(), counts.end(), 0U) >> longest_code;
  do {
    for (u32& count : counts) count = count == 0 ? 0 : std::max(count, least);
    lengths = huffman_depths(counts);
    least = 2 * least + 1;
  } while (std::ranges::max(lengths) > longest_code);

  // The format numbers the codes by their length, and then by their symbol.
  Codes codes{};
  for (u32 code = 0, length = 1; length <= longest_code; ++length, code *= 2) {
    for (u32 symbol = 0; symbol < symbol_count; ++symbol) {
      if (lengths[symbol] == length) codes[symbol] = reversed(code++, length);
    }
  }
  return codes;
}

void put_block_header(BitWriter& out, const Codes& codes, bool is_last) {
  constexpr Bits has_own_codes{2, 2};
  // Of the distances 1 to 4, only those of a pixel have codes: 0 for 3 bytes, and 1 for 4.
  constexpr std::array<u32, 4> distance_lengths{0, 0, 1, 1};
  // The codes' lengths have codes themselves. The three for repeats go unused here, and the lengths
  // 0 to 15 take four bits each.
  constexpr u32 repeat_codes = 3;
  constexpr u32 length_codes = repeat_codes + 16;
  constexpr u32 length_bits = 4;

  out.put({is_last ? 1U : 0U, 1});
  out.put(has_own_codes);
  out.put({symbol_count - first_length_symbol, 5});
  out.put({distance_lengths.size() - 1, 5});
  out.put({length_codes - 4, 4});
  for (u32 code = 0; code < length_codes; ++code)
    out.put({code < repeat_codes ? 0 : length_bits, 3});
  for (const Bits code : codes) out.put(reversed(code.count, length_bits));
  for (const u32 length : distance_lengths) out.put(reversed(length, length_bits));
}

u64 word_at(const u8* bytes) {
  u64 word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

}  // namespace

RunDeflater::RunDeflater(std::vector<u8>& out, u32 pixel_size)
    : out_(out), pixel_size_(pixel_size) {
  constexpr std::array<u8, 2> zlib_header{0x78, 0x01};
  out.insert(out.end(), zlib_header.begin(), zlib_header.end());
}

/// It compares a word at a time, and so passes over most runs that are shorter than two.
void RunDeflater::find_runs(ByteSpan bytes) {
  constexpr u32 word = sizeof(u64);
  const auto size = static_cast<u32>(bytes.size());
  const u32 distance = pixel_size_;
  const auto word_repeats = [&](u32 at) {
    return word_at(&bytes[at]) == word_at(&bytes[at - distance]);
  };
  const auto byte_repeats = [&](u32 at) { return bytes[at] == bytes[at - distance]; };
  runs_.clear();
  for (u32 at = distance, earliest = at; at + word <= size;) {
    if (!word_repeats(at)) {
      at += word;
      continue;
    }
    u32 start = at;
    while (start > earliest && byte_repeats(start - 1)) --start;
    const u32 limit = std::min(size, start + longest_run);
    while (at + word <= limit && word_repeats(at)) at += word;
    while (at < limit && byte_repeats(at)) ++at;
    runs_.push_back({start, at - start});
    earliest = at;
  }
}

/// Goes through a block's runs, and the literal bytes around them.
void RunDeflater::walk(ByteSpan bytes, auto&& on_literals, auto&& on_run) const {
  u32 done = 0;
  for (const Run run : runs_) {
    on_literals(bytes.subspan(done, run.start - done));
    on_run(RunLength(run.length));
    done = run.start + run.length;
  }
  on_literals(bytes.subspan(done));
}

void RunDeflater::add(ByteSpan bytes, bool is_last) {
  constexpr u32 group = 4;
  find_runs(bytes);

  // Neighbours are counted apart, since a count that has just risen is slow to raise again.
  std::array<Counts, group> partial_counts{};
  Counts counts{};
  counts[end_of_block] = 1;
  walk(
      bytes,
      [&](ByteSpan literals) {
        for (; literals.size() >= group; literals = literals.subspan(group)) {
          for (u32 place = 0; place < group; ++place) ++partial_counts[place][literals[place]];
        }
        for (const u8 literal : literals) ++counts[literal];
      },
      [&](RunLength length) { ++counts[length.symbol]; });
  for (const Counts& part : partial_counts)
    std::ranges::transform(counts, part, counts.begin(), std::plus{});
  const Codes codes = make_codes(counts);

  constexpr std::size_t header_room = 256;
  constexpr std::size_t most_bits_after_length = 6;
  std::size_t most_bits = runs_.size() * most_bits_after_length;
  for (u32 symbol = 0; symbol < symbol_count; ++symbol)
    most_bits += counts[symbol] * codes[symbol].count;
  const std::size_t start = out_.size() - (bits_in_last_byte_ != 0 ? 1 : 0);
  out_.resize(start + header_room + most_bits / 8);

  BitWriter writer(&out_[start], bits_in_last_byte_);
  put_block_header(writer, codes, is_last);
  const Bits distance{pixel_size_ - 3, 1};
  walk(
      bytes,
      [&](ByteSpan literals) {
        BitWriter local = writer;  // A copy that nothing points to can stay in registers.
        for (; literals.size() >= group; literals = literals.subspan(group)) {
          for (u32 place = 0; place < group; ++place) local.add(codes[literals[place]]);
          local.flush();
        }
        for (const u8 literal : literals) local.put(codes[literal]);
        writer = local;
      },
      [&](RunLength length) {
        writer.add(codes[length.symbol]);
        writer.add(length.low_bits);
        writer.put(distance);
      });
  writer.put(codes[end_of_block]);
  out_.resize(writer.end() - out_.data());
  bits_in_last_byte_ = writer.bits_in_last_byte();

  checksum_ = libdeflate_adler32(checksum_, bytes.data(), bytes.size());
  if (!is_last) return;
  for (const int shift : {24, 16, 8, 0}) out_.push_back(static_cast<u8>(checksum_ >> shift));
}

}  // namespace vaquita::png
