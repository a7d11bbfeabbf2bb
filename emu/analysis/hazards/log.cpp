#include "analysis/hazards/log.hpp"

#include "base/overloaded.hpp"
#include "stream/text/describe.hpp"

namespace vaquita::hazards {
namespace {

constexpr std::size_t most_findings_per_rule = 100;
constexpr std::size_t most_draws_per_finding = 1 << 16;
constexpr std::size_t most_repeats_in_pass = 1 << 18;

}  // namespace

Log::Log(const Gpu& gpu) : gpu_(gpu), frames_(gpu.position()), passes_{{0, gpu.position()}} {
  const Registers& registers = gpu.registers();
  writes_[static_cast<u32>(Bus::cp)].resize(registers.cp.size());
  writes_[static_cast<u32>(Bus::xf)].resize(registers.xf.size());
  writes_[static_cast<u32>(Bus::bp)].resize(registers.bp.size());
}

void Log::end_pass() {
  if (frames_.continues(gpu_.registers())) join_pass_to_frame();
  repeats_in_pass_.clear();
  frames_.add_copy(gpu_.registers(), gpu_.position());
  passes_.push_back({frames_.count(), gpu_.position()});
}

void Log::end_scanned_frame() {
  repeats_in_pass_.clear();
  frames_.add_scan_out(gpu_.position());
  passes_.push_back({frames_.count(), gpu_.position()});
}

/// The pass that was taken for a new frame has proved to be part of the frame before.
void Log::join_pass_to_frame() {
  const FrameStart frame = passes_[passes_.size() - 2];
  const FrameStart mistaken = std::exchange(passes_.back(), frame);
  const StreamPosition shift = mistaken.position.since(frame.position);
  const auto correct = [&](Place& place) {
    if (place.frame != mistaken.number) return false;
    place.frame = frame.number;
    place.offset += shift.offset;
    return true;
  };
  for (Finding& finding : findings_) {
    if (finding.culprit && finding.culprit->place) correct(*finding.culprit->place);
    if (!correct(finding.place)) continue;
    for (u64& draw : finding.draws) draw += shift.draw;
  }
  for (const auto& [finding, site] : std::exchange(repeats_in_pass_, {})) note_draw(finding, site);
}

Log::Write& Log::last_write(RegisterAddress where) {
  return writes_[static_cast<u32>(where.bus)][where.address];
}

void Log::enter(const CommandEvent& event) {
  site_ = {passes_.size() - 1, event.offset, event.list_address};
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

Site Log::site_at(u64 offset) const {
  std::size_t pass = passes_.size() - 1;
  while (pass != 0 && passes_[pass].position.offset > offset) --pass;
  return {pass, offset};
}

Place Log::place_of(const Site& site) const {
  const FrameStart& frame = passes_[site.pass];
  return {frame.number, StreamPosition{site.offset}.since(frame.position).offset, site.offset,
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
  if (fold(rule, key_for(site_, message), site_)) return;
  std::optional<Culprit> culprit;
  const auto earlier = [&](RegisterAddress a, RegisterAddress b) {
    return last_write(a).order < last_write(b).order;
  };
  if (causes.size() != 0) culprit = culprit_for(std::max(causes, earlier));
  report_at(site_, rule, std::move(message), std::move(culprit));
}

void Log::report_at(const Site& site, const Rule& rule, std::string message,
                    std::optional<Culprit> culprit) {
  const std::string key = key_for(site, message);
  if (fold(rule, key, site)) return;

  FindingsByKey& of_rule = by_rule_[rule.name];
  const bool is_last = of_rule.size() == most_findings_per_rule - 1;
  if (is_last) message += " (further findings of this rule count as repeats of this one)";
  // The empty key stands for every further finding of the rule: see fold().
  of_rule[is_last ? "" : key] = findings_.size();
  findings_.push_back({.rule = std::string(rule.name),
                       .severity = rule.severity,
                       .message = std::move(message),
                       .cure = std::string(rule.cure),
                       .place = place_of(site),
                       .culprit = std::move(culprit),
                       .source = source_of(site)});
  note_draw(findings_.size() - 1, site);
  if (on_finding) on_finding(findings_.back());
}

void Log::report_call(SourceLine call, const Rule& rule, std::string message) {
  const std::optional<SourceLine> of_commands = std::exchange(source, call);
  report_at(site_at(gpu_.offset()), rule, std::move(message));
  source = of_commands;
}

std::optional<SourceLine> Log::source_of(const Site& site) const {
  return source || !locate ? source : locate(site.offset);
}

std::string Log::key_for(const Site& site, const std::string& message) const {
  const std::optional<SourceLine> call = source_of(site);
  return call && call->line != 0 ? fmt::format("{}:{}", call->file, call->line) : message;
}

/// Counts a repeat, and says whether it was one.
bool Log::fold(const Rule& rule, const std::string& key, const Site& site) {
  const FindingsByKey& of_rule = by_rule_[rule.name];
  auto found = of_rule.find(key);
  if (found == of_rule.end()) found = of_rule.find("");
  if (found == of_rule.end()) return false;
  ++findings_[found->second].count;
  note_draw(found->second, site);
  return true;
}

void Log::note_draw(std::size_t finding, const Site& site) {
  std::vector<u64>& draws = findings_[finding].draws;
  if (!site.draw || draws.size() == most_draws_per_finding) return;
  const FrameStart& frame = passes_[site.pass];
  const std::size_t first_frame = findings_[finding].place.frame;
  if (frame.number == first_frame) {
    const u64 draw = *site.draw - frame.position.draw;
    if (draws.empty() || draw > draws.back()) draws.push_back(draw);
  } else if (frames_.is_open() && frame.number == first_frame + 1 &&
             repeats_in_pass_.size() < most_repeats_in_pass) {
    repeats_in_pass_.emplace_back(finding, site);
  }
}

void Log::forget_findings() {
  findings_.clear();
  by_rule_.clear();
  repeats_in_pass_.clear();
}

}  // namespace vaquita::hazards
