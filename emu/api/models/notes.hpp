#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace vaquita::api {

/// What a model loses on its way to GX. Each remark makes one line, however many things it is true
/// of.
class ModelNotes {
 public:
  void add(const std::string& remark) { subjects_[remark]; }
  void add(const std::string& remark, const std::string& subject) {
    subjects_[remark].insert(subject);
  }
  /// As in "normal maps are left out: brick, slate, tile and 2 more".
  std::vector<std::string> lines() const;

 private:
  std::map<std::string, std::set<std::string>> subjects_;
};

}  // namespace vaquita::api
