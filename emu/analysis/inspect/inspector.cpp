#include <vaquita/analysis/inspect/inspector.hpp>

#include <fmt/format.h>

#include <cstring>
#include <vaquita/gx/encoder.hpp>

#include "base/overloaded.hpp"
#include "gpu/timing/timeline.hpp"
#include "stream/replay.hpp"

namespace vaquita::inspect {

bool CommandRecord::writes(Bus bus, u32 address) const {
  if (bus == Bus::xf) return address - xf_write.address < xf_write.size();
  if (const auto* load = command.as<command::LoadBp>())
    return bus == Bus::bp && load->address == address;
  const auto* load = command.as<command::LoadCp>();
  return load != nullptr && bus == Bus::cp && load->address == address;
}

void ExposedCommand::replace(ByteSpan bytes) {
  Encoder spliced;
  spliced.append(frame.commands.span().first(begin));
  spliced.append(bytes);
  const auto new_end = static_cast<u32>(spliced.size());
  spliced.append(frame.commands.span().subspan(end));
  for (MemoryUpdate& update : frame.updates) {
    if (update.position > begin) update.position = std::max(update.position, end) - end + new_end;
  }
  frame.commands = SharedBytes(spliced.take());
  end = new_end;
}

/// Fills in the listing. The bytes that an event points to do not last, so it copies them.
class Inspector::Recorder : public Observer {
 public:
  explicit Recorder(Inspector& inspector)
      : listing_(inspector.listing_),
        arena_(inspector.arena_),
        gpu_(inspector.player_.gpu()),
        frame_start_(gpu_.offset()) {}

  void on_command(const CommandEvent& event) override {
    if (event.command.as<command::Nop>()) return;
    if (listing_.commands.size() == max_commands || kept_bytes_ > max_command_bytes) {
      throw Error(fmt::format("a frame of over {} commands or {} MiB is too large to inspect",
                              max_commands, max_command_bytes >> 20));
    }
    CommandRecord record{.command = {event.command.operation, keep(event.command.bytes)},
                         .offset = position(event.offset),
                         .end = event.list_address
                                    ? listing_.commands.back().end
                                    : position(event.offset + event.command.bytes.size()),
                         .list_address = event.list_address,
                         .draw = static_cast<u32>(listing_.draws.size()),
                         .xf_write = {}};
    const ByteSpan bytes = record.command.bytes;
    std::visit(Overloaded{[&](command::Draw& draw) {
                            draw.vertices = bytes.last(draw.vertices.size());
                            draw.layout = keep(*draw.layout);
                            listing_.draws.push_back(listing_.commands.size());
                          },
                          [&](command::LoadXf& load) {
                            load.data = bytes.last(load.data.size());
                            record.xf_write = load;
                          },
                          [&](command::LoadIndexed& load) { record.xf_write = fetch(load); },
                          [](auto&) {}},
               record.command.operation);
    listing_.commands.push_back(record);
  }

  void on_copy(const CopyPlan& copy) override {
    listing_.copies.push_back({listing_.commands.size() - 1, copy});
  }

 private:
  /// A frame's first command may have begun in the frame before.
  u32 position(u64 offset) const {
    return static_cast<u32>(std::max(offset, frame_start_) - frame_start_);
  }

  template <class T>
  T* allocate(std::size_t count) {
    kept_bytes_ += count * sizeof(T);
    return std::pmr::polymorphic_allocator<T>(&arena_).allocate(count);
  }

  ByteSpan keep(ByteSpan bytes) {
    u8* kept = allocate<u8>(bytes.size());
    return {kept, std::copy(bytes.begin(), bytes.end(), kept)};
  }

  /// Most draws can share the copy that the draw before them has.
  const VertexLayout* keep(const VertexLayout& layout) {
    static_assert(std::has_unique_object_representations_v<VertexLayout>);
    if (layout_ == nullptr || std::memcmp(layout_, &layout, sizeof layout) != 0)
      layout_ = std::construct_at(allocate<VertexLayout>(1), layout);
    return layout_;
  }

  command::LoadXf fetch(command::LoadIndexed load) {
    const std::size_t size = load.words * sizeof(u32);
    const std::span<u8> data(allocate<u8>(size), size);
    const Registers& registers = gpu_.registers();
    gpu_.memory().read(registers.get<cp::ArrayBase>(load.array).address +
                           registers.get<cp::ArrayStride>(load.array).bytes * load.index,
                       data);
    return {load.address, data};
  }

  Listing& listing_;
  std::pmr::memory_resource& arena_;
  const Gpu& gpu_;
  u64 frame_start_;
  std::size_t kept_bytes_ = 0;
  const VertexLayout* layout_ = nullptr;
};

Inspector::Inspector(Player& player, Frame frame)
    : player_(player),
      start_(player.snapshot()),
      start_registers_(player.gpu().registers()),
      start_position_(player.gpu().position()),
      frame_(player.begin(std::move(frame))) {
  Recorder recorder(*this);
  const ObserverHandle observing = player.gpu().observe(recorder);
  try {
    player.play_until(frame_.commands.size());
    player.gpu().finish();
  } catch (const StreamError& error) {
    listing_.fault = error;
  } catch (const Error&) {
    rewind();
    throw;
  }
  listing_.picture = player.picture();
}

Inspector::Inspector(Player& player, const Picture& picture)
    : Inspector(restore_frame_start(player, picture.state_before.value()), picture.commands) {}

CommandIndex Inspector::last_command() const {
  const auto shown = std::find_if(listing_.copies.rbegin(), listing_.copies.rend(),
                                  [](const CopyRecord& copy) { return copy.plan.control.to_xfb; });
  if (shown != listing_.copies.rend()) return shown->command;
  return std::max<std::size_t>(listing_.commands.size(), 1) - 1;
}

Rect Inspector::displayed_area() const {
  constexpr Rect efb{0, 0, efb_width, efb_height};
  const CopyRecord* copy = copy_at(last_command());
  if (copy == nullptr || !copy->plan.control.to_xfb) return efb;
  const Rect area = efb.intersect(copy->plan.source);
  return area.empty() ? efb : area;
}

const command::Draw* Inspector::draw_at(CommandIndex command) const {
  if (command >= listing_.commands.size()) return nullptr;
  return listing_.commands[command].command.as<command::Draw>();
}

const CopyRecord* Inspector::copy_at(CommandIndex command) const {
  const auto copy = std::ranges::lower_bound(listing_.copies, command, {}, &CopyRecord::command);
  return copy != listing_.copies.end() && copy->command == command ? &*copy : nullptr;
}

Registers Inspector::registers_after(std::size_t count) const {
  return RegisterWalk(*this).after(count);
}

ExposedCommand Inspector::expose(CommandIndex command) const {
  const std::vector<CommandRecord>& commands = listing_.commands;
  const CommandRecord& record = commands.at(command);
  ExposedCommand exposed{frame_, record.offset, record.end};
  if (!record.list_address) return exposed;

  CommandIndex index = command;
  while (commands[index - 1].list_address) --index;
  Encoder list;
  u32 begin = 0;
  u32 end = 0;
  for (; index < commands.size() && commands[index].list_address; ++index) {
    if (index == command) begin = static_cast<u32>(list.size());
    // A call inside a list is ignored, and must stay so outside it.
    if (!commands[index].command.as<command::CallList>())
      list.append(commands[index].command.bytes);
    if (index == command) end = static_cast<u32>(list.size());
  }
  exposed.replace(list.bytes());
  return {std::move(exposed.frame), record.offset + begin, record.offset + end};
}

void Inspector::rewind() {
  if (!at_start_) player_.restore(start_);
  commands_run_.reset();
  at_start_ = true;
}

/// Begins a frame that will stop at `stop`, without the updates meant for later commands.
void Inspector::begin(Frame frame, std::size_t stop) {
  std::erase_if(frame.updates, [&](const MemoryUpdate& update) { return update.position >= stop; });
  rewind();
  at_start_ = false;
  gpu().set_timing({});
  player_.begin(std::move(frame));
}

void Inspector::play_until(std::size_t position) {
  try {
    player_.play_until(position);
    player_.gpu().finish();
  } catch (const StreamError&) {
    if (!listing_.fault) throw;
  }
}

Gpu& Inspector::run(std::size_t count) {
  if (commands_run_ == count) return gpu();
  const auto size = static_cast<u32>(frame_.commands.size());
  const ExposedCommand next =
      count < listing_.commands.size() ? expose(count) : ExposedCommand{frame_, size, size};
  begin(next.frame, next.begin);
  play_until(next.begin);
  commands_run_ = count;
  return gpu();
}

Gpu& Inspector::seek(CommandIndex command) {
  return run(copy_at(command) != nullptr ? command : command + 1);
}

std::vector<TriangleTrace> Inspector::triangles(CommandIndex command) {
  if (draw_at(command) == nullptr) return {};
  struct Collector : Observer {
    std::vector<TriangleTrace> triangles;
    Watch watch() const override { return {.triangles = true}; }
    void on_triangle(const TriangleTrace& triangle) override { triangles.push_back(triangle); }
  } collector;

  const ExposedCommand draw = expose(command);
  begin(draw.frame, draw.end);
  play_until(draw.begin);
  const ObserverHandle observing = gpu().observe(collector);
  play_until(draw.end);
  commands_run_ = command + 1;
  return std::move(collector.triangles);
}

FrameTiming Inspector::time() {
  rewind();
  at_start_ = false;
  if (!gpu().has_timing()) gpu().set_timing(TimingOptions{});
  gpu().timing().sink = nullptr;
  player_.begin(frame_);
  play_until(frame_.commands.size());
  const auto is_shown = [](const CopyRecord& copy) { return copy.plan.control.to_xfb; };
  if (std::ranges::none_of(listing_.copies, is_shown)) return {};
  return static_cast<timing::Timeline&>(gpu().timing()).take_frame();
}

ObserverHandle Inspector::observe(Observer& observer) {
  rewind();
  return gpu().observe(observer);
}

const Registers& RegisterWalk::after(std::size_t count) {
  for (; applied_ < std::min(count, commands_.size()); ++applied_) {
    const CommandRecord& record = commands_[applied_];
    if (const auto* load = record.command.as<command::LoadBp>())
      registers_.load_bp(load->address, load->value);
    if (const auto* load = record.command.as<command::LoadCp>())
      registers_.load_cp(load->address, load->value);
    for (u32 word = 0; word < record.xf_write.size(); ++word)
      registers_.load_xf(record.xf_write.address + word, record.xf_write[word]);
  }
  return registers_;
}

}  // namespace vaquita::inspect
