#pragma once

#include <vaquita/gpu/observer.hpp>

namespace vaquita::core {

/// A Gpu's observers.
class ObserverList {
 public:
  void add(Observer& observer) { members_.push_back({&observer, observer.watch()}); }
  void remove(const Observer& observer) {
    std::erase_if(members_, [&](const Member& member) { return member.observer == &observer; });
  }
  bool empty() const { return members_.empty(); }

  /// All that any of them asks for. Only one pixel can be watched: the latest asked for.
  Watch watch() const {
    Watch all;
    for (const auto& [observer, wanted] : members_) {
      all = {all.activity || wanted.activity, all.triangles || wanted.triangles,
             all.tallies || wanted.tallies, wanted.pixel ? wanted.pixel : all.pixel};
    }
    return all;
  }

  template <class... Parameters, class... Arguments>
  void tell(void (Observer::*event)(Parameters...), const Arguments&... arguments) const {
    for (const Member& member : members_) (member.observer->*event)(arguments...);
  }
  /// Tells those whose Watch satisfies `wants`.
  template <class Report>
  void tell_if(auto wants, void (Observer::*event)(const Report&), const Report& report) const {
    for (const Member& member : members_) {
      if (wants(member.wanted)) (member.observer->*event)(report);
    }
  }

 private:
  struct Member {
    Observer* observer;
    Watch wanted;
  };

  std::vector<Member> members_;
};

}  // namespace vaquita::core
