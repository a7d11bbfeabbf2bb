#pragma once

#include <map>
#include <vaquita/base/types.hpp>

namespace vaquita {

/// A value for each of some ranges of addresses. Ranges are half-open.
template <class Value>
class RangeMap {
 public:
  /// Replaces whatever the range held.
  void assign(u64 start, u64 end, Value value) {
    if (start >= end) return;
    split_at(start);
    split_at(end);
    ranges_.erase(ranges_.lower_bound(start), ranges_.lower_bound(end));
    ranges_.emplace(start, Range{end, std::move(value)});
  }

  /// Calls `visitor(start, end, value)`, in order, for each part of the range that holds a value.
  void visit(u64 start, u64 end, auto&& visitor) const {
    auto range = ranges_.upper_bound(start);
    if (range != ranges_.begin() && std::prev(range)->second.end > start) --range;
    for (; range != ranges_.end() && range->first < end; ++range) {
      visitor(std::max(range->first, start), std::min(range->second.end, end), range->second.value);
    }
  }

 private:
  struct Range {
    u64 end;
    Value value;
  };

  void split_at(u64 address) {
    const auto after = ranges_.lower_bound(address);
    if (after == ranges_.begin()) return;
    Range& before = std::prev(after)->second;
    if (before.end <= address) return;
    ranges_.emplace_hint(after, address, before);
    before.end = address;
  }

  std::map<u64, Range> ranges_;
};

}  // namespace vaquita
