// Between rows in memory and lanes in vectors. A row is 16 bytes that belong to one lane: a vertex
// attribute, a row of a matrix, the texels round a sample. Plain loads and a transposition are
// several times faster than gather instructions.
#pragma once

#include "base/simd/ops.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

template <class V>
using Four = std::array<V, 4>;

/// A vector whose successive 128 bits are `row_of(lane)`, `row_of(lane + 4)`, and so on.
template <class D = ScalableTag<u32>, class RowOf>
HWY_INLINE Vec<D> join_rows(const RowOf& row_of, u32 lane) {
  if constexpr (MaxLanes(D()) == 4) {
    return BitCast(D(), row_of(lane));
  } else {
    return Combine(D(), join_rows<Half<D>>(row_of, lane + MaxLanes(D()) / 2),
                   join_rows<Half<D>>(row_of, lane));
  }
}

/// The same for rows in memory.
template <class Address>
HWY_INLINE Words load_rows(const Address& address_of, u32 first_lane) {
  return join_rows(
      [&](u32 lane) VAQUITA_INLINE {
        const void* row = address_of(lane);
        return LoadU(Full128<u8>(), static_cast<const u8*>(row));
      },
      first_lane);
}

template <class V, class Address>
HWY_INLINE void store_rows(V rows, const Address& address_of, u32 lane) {
  using D = DFromV<V>;
  if constexpr (MaxLanes(D()) == 4) {
    void* row = address_of(lane);
    StoreU(BitCast(Full128<u8>(), rows), Full128<u8>(), static_cast<u8*>(row));
  } else {
    store_rows(LowerHalf(Half<D>(), rows), address_of, lane);
    store_rows(UpperHalf(Half<D>(), rows), address_of, lane + MaxLanes(D()) / 2);
  }
}

/// Transposes the 4x4 words at each 128-bit position, and gives them the lane type of `d`.
template <class D, class V>
HWY_INLINE Four<Vec<D>> transpose(D d, V a, V b, V c, V e) {
  constexpr ScalableTag<u64> pairs;
  const auto low = [&](V x, V y) VAQUITA_INLINE {
    return BitCast(pairs, InterleaveLower(DFromV<V>(), x, y));
  };
  const auto high = [&](V x, V y) VAQUITA_INLINE {
    return BitCast(pairs, InterleaveUpper(DFromV<V>(), x, y));
  };
  return {BitCast(d, InterleaveLower(pairs, low(a, b), low(c, e))),
          BitCast(d, InterleaveUpper(pairs, low(a, b), low(c, e))),
          BitCast(d, InterleaveLower(pairs, high(a, b), high(c, e))),
          BitCast(d, InterleaveUpper(pairs, high(a, b), high(c, e)))};
}

/// Vector k holds word k of the row at `address_of(lane)`, for every lane.
template <class D, class Address>
HWY_INLINE Four<Vec<D>> gather(D d, const Address& address_of) {
  return transpose(d, load_rows(address_of, 0), load_rows(address_of, 1), load_rows(address_of, 2),
                   load_rows(address_of, 3));
}

/// The inverse of gather.
template <class V, class Address>
HWY_INLINE void scatter(const Four<V>& columns, const Address& address_of) {
  const Four<Words> rows = transpose(words, columns[0], columns[1], columns[2], columns[3]);
  store_rows(rows[0], address_of, 0);
  store_rows(rows[1], address_of, 1);
  store_rows(rows[2], address_of, 2);
  store_rows(rows[3], address_of, 3);
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
