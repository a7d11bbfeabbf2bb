#include <vaquita/analysis/inspect/reel.hpp>

#include <utility>

namespace vaquita::inspect {
namespace {

std::size_t bytes_held(const std::deque<Frame>& frames) {
  std::size_t bytes = 0;
  for (const Frame& frame : frames) {
    bytes += frame.commands.size();
    for (const MemoryUpdate& update : frame.updates) bytes += sizeof update + update.data.size();
  }
  return bytes;
}

SharedBytes copy_of(ByteSpan bytes) { return SharedBytes({bytes.begin(), bytes.end()}); }

/// Updates that turn blank memory into this memory.
std::vector<MemoryUpdate> contents_of(const Memory& memory) {
  constexpr std::size_t block_size = 0x1000;
  std::vector<MemoryUpdate> updates;
  for (const u32 bank : {0U, Memory::mem2_address}) {
    const u32 size = bank == 0 ? memory.size().mem1 : memory.size().mem2;
    for (u32 address = bank; address < bank + size; address += block_size) {
      const ByteSpan rest = memory.from(address);
      const ByteSpan block = rest.first(std::min(block_size, rest.size()));
      if (std::ranges::any_of(block, std::identity{}))
        updates.push_back({.address = address, .data = copy_of(block)});
    }
  }
  return updates;
}

}  // namespace

Reel::Reel(Source& source, const GpuOptions& options)
    : source_(source),
      player_(source.start(), options, source.name()),
      start_(player_.snapshot()),
      next_(0),
      snapshots_{{0, start_}} {}

void Reel::restart() {
  source_.rewind();
  source_failure_ = nullptr;
  first_ = 0;
  frames_.clear();
  snapshots_ = {{0, start_}};
  next_.reset();
}

const Frame& Reel::frame(std::size_t number) const {
  const auto replaced = replacements_.find(number);
  return replaced != replacements_.end() ? replaced->second : frames_[number - first_];
}

bool Reel::fetch(std::size_t number) {
  if (number < end()) return true;
  // Asked again after a failure, a source might pass over the frame at fault.
  if (source_failure_) std::rethrow_exception(source_failure_);
  try {
    std::optional<Frame> next = source_.next();
    if (next) frames_.push_back(std::move(*next));
    return next.has_value();
  } catch (const Error&) {
    source_failure_ = std::current_exception();
    throw;
  }
}

std::optional<Frame> Reel::seek(std::size_t number) {
  if (number < earliest() || number >= source_.frame_count().value_or(SIZE_MAX)) return {};
  if (number < first_) restart();
  const auto& [nearest, snapshot] = *std::prev(snapshots_.upper_bound(number));
  if (!next_ || *next_ > number || *next_ < nearest) {
    player_.restore(snapshot);
    next_ = nearest;
  }
  while (fetch(*next_)) {
    if (*next_ == number) return frame(number);
    play();
  }
  return {};
}

void Reel::play() {
  const std::size_t number = std::exchange(next_, std::nullopt).value();
  player_.play(frame(number));
  // With nothing left in the source, this only checks that no command is left unfinished.
  if (number + 1 == source_.frame_count()) player_.play(source_);
  next_ = number + 1;
  if (*next_ % frames_per_snapshot == 0 && !snapshots_.contains(*next_)) {
    snapshots_.emplace(*next_, player_.snapshot());
    while (snapshots_.size() > max_snapshots ||
           (snapshots_.size() > 2 && bytes_held(frames_) > max_frame_bytes)) {
      if (std::next(snapshots_.begin())->first > number) break;
      forget_oldest();
    }
  }
}

void Reel::forget_oldest() {
  snapshots_.erase(snapshots_.begin());
  for (; first_ < snapshots_.begin()->first; ++first_) frames_.pop_front();
}

void Reel::replace(std::size_t number, Frame frame) {
  replacements_[number] = std::move(frame);
  if (number < first_) {
    if (source_.frame_count()) restart();
    return;
  }
  snapshots_.erase(snapshots_.upper_bound(number), snapshots_.end());
  if (next_ > number) next_.reset();
}

Capture Reel::capture(std::size_t number) {
  if (source_.frame_count()) {
    Capture whole = collect(source_);
    restart();
    for (const auto& [replaced, frame] : replacements_) whole.frames.at(replaced) = frame;
    return whole;
  }
  Frame frame = seek(number).value();
  const std::vector<MemoryUpdate> contents = contents_of(player_.memory());
  frame.updates.insert(frame.updates.begin(), contents.begin(), contents.end());
  StartState start = source_.start();
  start.registers = player_.gpu().registers();
  start.tmem = copy_of(player_.gpu().tmem());
  return {start, {frame}};
}

}  // namespace vaquita::inspect
