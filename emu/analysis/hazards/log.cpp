#include "analysis/hazards/log.hpp"

#include "base/overloaded.hpp"
#include "stream/text/describe.hpp"

namespace vaquita::hazards {
namespace {

constexpr std::size_t most_findings_per_rule = 100;
constexpr std::size_t most_draws_per_finding = 1 << 16;

std::span<const u64> draws_of(const Site& site) {
  return site.draw ? std::span(&*site.draw, 1) : std::span<const u64>();
}

}  // namespace

Log::Log(const Gpu& gpu, const std::function<void(const Finding&)>& on_finding)
    : gpu_(gpu), on_finding_(on_finding), frames_{{gpu.offset(), 0}} {
  const Registers& registers = gpu.registers();
  writes_[static_cast<u32>(Bus::cp)].resize(registers.cp.size());
  writes_[static_cast<u32>(Bus::xf)].resize(registers.xf.size());
  writes_[static_cast<u32>(Bus::bp)].resize(registers.bp.size());
}

void Log::begin_frame(std::size_t frame, u64 offset) { frames_.push_back({offset, frame}); }

Log::Write& Log::last_write(RegisterAddress where) {
  return writes_[static_cast<u32>(where.bus)][where.address];
}

void Log::enter(const CommandEvent& event) {
  site_ = {event.offset, event.list_address};
  const Write write{++commands_, site_};
  const auto note_xf = [&](u32 first, u32 words) {
    for (u32 address = first; address < std::min(first + words, xf::address_count); ++address)
      last_write({Bus::xf, address}) = write;
  };
  std::visit(Overloaded{[&](command::LoadCp load) {
                          last_write({Bus::cp, load.address}) = write;
                        },
                        [&](command::LoadBp load) {
                          last_write({Bus::bp, load.address}) = write;
                        },
                        [&](command::LoadXf load) { note_xf(load.address, load.size()); },
                        [&](command::LoadIndexed load) { note_xf(load.address, load.words); },
                        [&](const command::Draw&) { site_.draw = event.draw; }, [](const auto&) {}},
             event.command.operation);
}

Place Log::place_of(const Site& site) const {
  const auto later = std::upper_bound(frames_.begin() + 1, frames_.end(), site.offset,
                                      [](u64 offset, FrameStart f) { return offset < f.offset; });
  const FrameStart frame = later[-1];
  return {frame.number, site.offset - std::min(frame.offset, site.offset), site.offset,
          site.list_address};
}

Culprit Log::culprit_for(RegisterAddress where) {
  const u32 word = gpu_.registers().word(where.bus, where.address);
  Culprit culprit{describe_register(where.bus, where.address, word)};
  if (where.bus == Bus::xf && where.address < xf::first_register)
    culprit.command = register_name(where.bus, where.address);
  if (const Write& write = last_write(where); write.order != 0)
    culprit.place = place_of(write.site);
  return culprit;
}

void Log::report(const Rule& rule, std::initializer_list<RegisterAddress> causes,
                 std::string message) {
  if (fold(rule.name, message, draws_of(site_))) return;
  std::optional<Culprit> culprit;
  const auto earlier = [&](RegisterAddress a, RegisterAddress b) {
    return last_write(a).order < last_write(b).order;
  };
  if (causes.size() != 0) culprit = culprit_for(std::max(causes, earlier));
  report_at(site_, rule, std::move(message), std::move(culprit));
}

void Log::report_at(const Site& site, const Rule& rule, std::string message,
                    std::optional<Culprit> culprit) {
  const std::string key = message;
  const std::span<const u64> draws = draws_of(site);
  add({.rule = std::string(rule.name),
       .severity = rule.severity,
       .message = std::move(message),
       .cure = std::string(rule.cure),
       .place = place_of(site),
       .culprit = std::move(culprit),
       .draws = {draws.begin(), draws.end()}},
      key);
}

void Log::add(Finding finding, const std::string& key) {
  if (fold(finding.rule, key, finding.draws)) return;
  Folder& folder = folders_[finding.rule];
  const bool is_last = folder.size() == most_findings_per_rule - 1;
  if (is_last) finding.message += " (further findings of this rule count as repeats of this one)";
  folder[is_last ? "" : key] = findings_.size();
  findings_.push_back(std::move(finding));
  if (on_finding_) on_finding_(findings_.back());
}

bool Log::fold(std::string_view rule, const std::string& key, std::span<const u64> draws) {
  const auto entry = folders_.find(rule);
  if (entry == folders_.end()) return false;
  const Folder& folder = entry->second;
  auto found = folder.find(key);
  if (found == folder.end()) found = folder.find("");
  if (found == folder.end()) return false;

  Finding& finding = findings_[found->second];
  ++finding.count;
  for (const u64 draw : draws) {
    const bool is_new = finding.draws.empty() || draw > finding.draws.back();
    if (is_new && finding.draws.size() < most_draws_per_finding) finding.draws.push_back(draw);
  }
  return true;
}

}  // namespace vaquita::hazards
