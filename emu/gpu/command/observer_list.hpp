#pragma once

#include <memory>
#include <vaquita/gpu/observer.hpp>
#include <vector>

namespace vaquita::core {

/// A Gpu's observers. One may be removed at any time, even while it is being called.
class ObserverList : public std::enable_shared_from_this<ObserverList> {
 public:
  ObserverHandle add(Observer& observer);
  void remove(const Observer* observer);

  /// Whether an observer has come or gone since the last call of update_watch.
  bool changed() const { return changed_; }
  /// Works out all that any observer asks for. Only one pixel can be watched: the latest asked for.
  const Watch& update_watch();
  const Watch& watch() const { return watch_; }

  template <class... Parameters, class... Arguments>
  void tell(void (Observer::*event)(Parameters...), const Arguments&... arguments) const {
    tell_if([](const Watch&) { return true; }, event, arguments...);
  }
  /// Tells those whose Watch satisfies `wants`.
  template <class... Parameters, class... Arguments>
  void tell_if(auto wants, void (Observer::*event)(Parameters...),
               const Arguments&... arguments) const {
    for (const Member& member : members_) {
      if (member.observer != nullptr && wants(member.wanted))
        (member.observer->*event)(arguments...);
    }
  }

 private:
  struct Member {
    Observer* observer;  ///< Null once it has been removed.
    Watch wanted;
  };

  std::vector<Member> members_;
  Watch watch_{.commands = false};
  bool changed_ = false;
};

}  // namespace vaquita::core
