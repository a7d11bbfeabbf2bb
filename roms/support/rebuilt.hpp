#pragma once

#include <functional>
#include <optional>
#include <tuple>

namespace vaquita::roms {

/// A mesh or a texture that depends on controls, and is made again only when one of them changes.
template <class Value, class... Keys>
class Rebuilt {
 public:
  explicit Rebuilt(std::function<Value(Keys...)> make) : make_(std::move(make)) {}

  const Value& operator()(Keys... keys) const {
    if (!value_ || keys_ != std::tuple(keys...)) {
      value_ = make_(keys...);
      keys_ = {keys...};
    }
    return *value_;
  }

 private:
  std::function<Value(Keys...)> make_;
  mutable std::tuple<Keys...> keys_{};
  mutable std::optional<Value> value_;
};

}  // namespace vaquita::roms
