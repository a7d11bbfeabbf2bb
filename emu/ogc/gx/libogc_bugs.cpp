#include "ogc/gx/libogc_bugs.hpp"

#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

void report_bug_at(SourceLine call, const Bug& bug) {
  hazards::Rule rule = hazards::rules::libogc_bug;
  rule.cure = bug.cure;
  gx().log().report_call(call, rule, std::string(bug.effect));
}

}  // namespace

void report_bug(const Bug& bug) { report_bug_at(gx().site, bug); }

void LatentBugs::suspect(const Bug& bug, Check bites, u32 index) {
  std::erase_if(suspicions_,
                [&](const Suspicion& old) { return old.bites == bites && old.index == index; });
  suspicions_.push_back({&bug, bites, index, gx().site});
}

void LatentBugs::check_draw() {
  std::erase_if(suspicions_, [](const Suspicion& suspicion) {
    if (!suspicion.bites(suspicion.index)) return false;
    report_bug_at(suspicion.call, *suspicion.bug);
    return true;
  });
}

}  // namespace vaquita::ogc
