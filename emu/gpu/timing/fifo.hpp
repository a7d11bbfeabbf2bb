#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace vaquita::timing {

/// A queue that keeps its storage, since a frame puts thousands of items through it. A std::deque
/// would allocate for every few of them.
template <class Item>
class Fifo {
 public:
  bool empty() const { return first_ == items_.size(); }
  std::size_t size() const { return items_.size() - first_; }
  const Item& front() const { return items_[first_]; }
  Item& back() { return items_.back(); }

  template <class... Members>
  void push_back(Members&&... members) {
    if (items_.size() == items_.capacity() && first_ > size()) reclaim();
    items_.push_back({std::forward<Members>(members)...});
  }
  void pop_back() { items_.pop_back(); }
  void pop_front() {
    if (++first_ == items_.size()) reclaim();
  }

 private:
  void reclaim() {
    items_.erase(items_.begin(), items_.begin() + static_cast<std::ptrdiff_t>(first_));
    first_ = 0;
  }

  std::vector<Item> items_;
  std::size_t first_ = 0;
};

}  // namespace vaquita::timing
