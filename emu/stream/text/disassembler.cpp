#include <fmt/format.h>

#include <cstring>
#include <deque>
#include <set>
#include <utility>
#include <vaquita/base/files.hpp>
#include <vaquita/gx/copy.hpp>
#include <vaquita/gx/texture_layout.hpp>
#include <vaquita/stream/gxs.hpp>

#include "base/draft_file.hpp"
#include "base/ordered_tasks.hpp"
#include "stream/call_list.hpp"
#include "stream/frame_range.hpp"
#include "stream/text/describe.hpp"
#include "stream/text/frame_finder.hpp"
#include "stream/text/growing_text.hpp"
#include "stream/text/printer.hpp"
#include "stream/text/vertices.hpp"

namespace vaquita {
namespace text {
namespace {

/// The text is handed out in pieces of about this many bytes.
constexpr std::size_t piece_size = 1 << 16;
constexpr std::size_t most_list_lines = 256;

using RecentEquations = RecentText<256, 110>;

bool all_zeros(const auto& values) {
  return std::ranges::all_of(values, [](auto value) { return value == 0; });
}

void put_bp_state(const Registers& registers, Encoder& out) {
  constexpr u32 mask_address = bp::WriteMask::slot.base;
  for (u32 address = 0; address < registers.bp.size(); ++address) {
    const u32 word = registers.bp[address];
    u32 hidden = 0;  // A TEV colour's register shows only the bank that was written last.
    if (const u32 half = address - bp::TevRedAlpha::slot.base; half < registers.tev_banks[0].size())
      hidden = registers.tev_banks[unpack<bp::TevRedAlpha>(word).konst ? 0 : 1][half];
    if (hidden != 0) out.load_bp(address, hidden);
    if ((word != 0 || hidden != 0) && address != mask_address) out.load_bp(address, word);
  }
  const bool masking = registers.bp_mask != low_bits(24);
  if (registers.bp[mask_address] == 0 && !masking) return;
  out.load_bp(mask_address, registers.bp[mask_address]);
  // Any other write lifts the mask again.
  if (!masking) out.load_bp(0xFF, registers.bp[0xFF]);
}

/// The commands that turn blank registers into these.
std::vector<u8> commands_for(const Registers& registers) {
  Encoder out;
  for (u32 address = 0; address < registers.cp.size(); ++address) {
    if (registers.cp[address] != 0) out.load_cp(address, registers.cp[address]);
  }
  for (u32 address = 0; address < registers.xf.size();) {
    const RegisterSyntax* target = locate(Bus::xf, address).syntax;
    const auto words = std::span(registers.xf).subspan(address, target ? target->words : 1);
    if (!all_zeros(words)) out.load_xf(address, words);
    address += static_cast<u32>(words.size());
  }
  put_bp_state(registers, out);
  return out.take();
}

/// What a BP write amounts to, given the registers after it.
std::string explain_bp(u32 address, const Registers& registers, RecentEquations& equations) {
  if (const u32 half = address - bp::TevColor::slot.base; half < 2 * bp::TevColor::slot.count) {
    const auto word = std::bit_cast<std::array<u8, sizeof(u32)>>(registers.bp[address]);
    return std::string(equations.of(word, half % 2, [&](std::string& text) {
      text = half % 2 == 0 ? equation(registers.get<bp::TevColor>(half / 2))
                           : equation(registers.get<bp::TevAlpha>(half / 2));
    }));
  }
  if (address != bp::Copy::slot.base) return {};
  const CopyPlan copy(registers);
  return fmt::format("{}x{} {} at {:#010x}", copy.width, copy.height,
                     copy.control.to_xfb ? "picture" : "texture", copy.address);
}

}  // namespace

class Disassembler {
 public:
  Disassembler(const StartState& start, std::function<void(std::string_view)> write,
               const DisassemblyOptions& options)
      : write_(std::move(write)),
        options_(options),
        start_(start),
        finder_(start),
        dry_run_(start) {}

  /// The text of a Frame waits until it is known which pictures its commands belong to.
  void add(Frame frame) {
    finder_.add(frame);
    waiting_.push_back(std::move(frame));
    // The latest call may yet prove to hold the start of the first wanted frame.
    if (!has_first_frame() && finder_.is_in_a_list({finder_.copied_up_to()})) return;
    // What follows the latest display copy can be printed only if it cannot be a further pass, and
    // the first wanted frame is known to exist.
    const bool rest_is_known = finder_.start_of(finder_.count()) && has_first_frame();
    while (!waiting_.empty() &&
           (rest_is_known || offset_ + waiting_.front().commands.size() <= finder_.copied_up_to()))
      print_waiting_frame();
  }

  /// Prints what is waiting, even if the frame numbers in its comments may yet prove wrong.
  void print_waiting_frames() {
    while (!waiting_.empty()) print_waiting_frame();
  }

  bool wants_more() const { return end_offset() == UINT64_MAX; }

  void end_stream(const Source& source) {
    finder_.end_stream();
    if (!has_first_frame()) refuse_frame(source, options_.first_frame, finder_.count());
    print_waiting_frames();
    if (!opened_) print_opening();
  }

 private:
  /// Frame 0 can be printed even if nothing is ever displayed.
  bool has_first_frame() const {
    return options_.first_frame == 0 || finder_.count() > options_.first_frame;
  }

  u64 offset_of(std::size_t frame) const {
    const std::optional<StreamPosition> start = finder_.start_of(frame);
    return start ? start->offset : UINT64_MAX;
  }
  /// A call cannot be cut in two, so one that holds the start of the first frame is printed whole.
  u64 begin_offset() const {
    const std::optional<StreamPosition> start = finder_.start_of(options_.first_frame);
    if (!has_first_frame() || !start) return UINT64_MAX;
    return start->offset - (finder_.is_in_a_list(*start) ? call_list_size : 0);
  }
  u64 end_offset() const {
    return options_.last_frame < finder_.count() ? offset_of(options_.last_frame + 1) : UINT64_MAX;
  }

  /// The place of the next command in its frame.
  StreamPosition position_in_frame() {
    while (offset_of(frame_ + 1) <= offset_) ++frame_;
    return StreamPosition{offset_, dry_run_.position().draw}.since(*finder_.start_of(frame_));
  }

  /// Prints the part of the oldest Frame that lies in the wanted frames.
  void print_waiting_frame() {
    const Frame frame = std::move(waiting_.front());
    waiting_.pop_front();
    const u64 begin = begin_offset();
    const u64 end = end_offset();
    const u64 frame_end = offset_ + frame.commands.size();
    if (offset_ >= end) return;
    if (offset_ >= begin) open_frame();
    // Libraries restore some state after a display copy. If that is all that this Frame holds of
    // the first wanted frame, the next Frame is printed as a part of it.
    const bool only_tidies_up =
        offset_ < begin && begin < frame_end && offset_of(options_.first_frame + 1) > frame_end;

    const auto take_commands = [&](ByteSpan commands) {
      const auto before = [&](u64 offset) {
        return commands.first(std::min<u64>(offset - std::min(offset, offset_), commands.size()));
      };
      const ByteSpan skipped = before(begin);
      const ByteSpan printed = before(end).subspan(skipped.size());
      dry_run_.feed(skipped);
      offset_ += skipped.size();
      if (!printed.empty() && !opened_) open_frame();
      print_commands(printed);
    };
    const auto take_update = [&](const MemoryUpdate& update) {
      if (offset_ >= end) return;
      dry_run_.memory().write(update.address, update.data);
      opened_ ? print_update(update) : skipped_updates_.push_back(update);
    };
    walk(frame, take_commands, take_update);
    joins_next_ = only_tidies_up;
    flush();
  }

  void open_frame() {
    if (std::exchange(joins_next_, false)) return;
    if (!opened_) print_opening();
    position_in_frame();
    out_ += fmt::format("\nframe  # {}\n", frame_);
    for (const MemoryUpdate& update : std::exchange(skipped_updates_, {})) print_update(update);
  }

  void print_opening() {
    opened_ = true;
    out_ += fmt::format("gxs {}\n", gxs_version);
    if (options_.first_frame > 0)
      out_ += "# Earlier frames are left out, and so are their EFB copies and TMEM loads.\n";
    start_.registers = dry_run_.registers();
    print_start(start_);
    flush();
  }

  void flush() {
    write_(out_);
    out_.clear();
  }

  void end_line(std::string_view comment = {}) {
    if (!comment.empty()) out_.append("  # ").append(comment);
    out_ += '\n';
    if (out_.size() >= piece_size) flush();
  }

  void print_data(ByteSpan bytes, std::string_view indent) {
    for (std::size_t at = 0; at < bytes.size(); at += line_size) {
      out_ += indent;
      print_bytes(out_, bytes.subspan(at, std::min<std::size_t>(line_size, bytes.size() - at)));
      end_line();
    }
  }

  void print_start(const StartState& start) {
    const auto& [console, mem1, mem2, blank, spare_copies] = start_options;
    const bool own_registers = start.registers != Registers::startup();
    out_ += "start";
    print_setting(out_, console, static_cast<u32>(start.console));
    if (start.memory_size != MemorySize{}) {
      print_setting(out_, mem1, start.memory_size.mem1);
      print_setting(out_, mem2, start.memory_size.mem2);
    }
    if (own_registers) print_setting(out_, blank, 1);
    if (start.updates_spare_copies) print_setting(out_, spare_copies, 1);
    end_line();
    if (own_registers) print_registers(start.registers);
    print_tmem(start.tmem);
    out_ += "end\n";
  }

  std::string explain(const Command& command, const Registers& registers) {
    if (const auto* load = command.as<command::LoadBp>())
      return explain_bp(load->address, registers, recent_equations_);
    if (const auto* load = command.as<command::LoadIndexed>())
      return "into " + register_name(Bus::xf, load->address);
    if (command.as<command::Unknown>() != nullptr) return "unknown opcode";
    if (command.as<command::Nop>() != nullptr && command.bytes[0] != 0) return "no effect";
    return {};
  }

  void print_registers(const Registers& registers) {
    Decoder().scan(commands_for(registers), [&](const Command& command, std::size_t, bool) {
      out_ += "  ";
      print_command(out_, command, " ");
      end_line(explain(command, registers));
    });
  }

  /// Only the runs of lines that are not all zeros.
  void print_tmem(ByteSpan tmem) {
    const auto line_at = [&](std::size_t at) {
      return tmem.subspan(at, std::min<std::size_t>(line_size, tmem.size() - at));
    };
    for (std::size_t at = 0; at < tmem.size(); at += line_size) {
      if (all_zeros(line_at(at))) continue;
      out_ += fmt::format("  tmem {:#07x}\n", at);
      for (; at < tmem.size() && !all_zeros(line_at(at)); at += line_size)
        print_data(line_at(at), "    ");
      out_ += "  end\n";
    }
  }

  void print_update(const MemoryUpdate& update) {
    out_ += fmt::format("memory {:#010x}", update.address);
    print_setting(out_, memory_options[0], static_cast<u32>(update.kind));
    end_line(fmt::format("{} bytes", update.data.size()));
    print_data(update.data, "  ");
    out_ += "end\n";
  }

  void print_commands(ByteSpan bytes) {
    while (!bytes.empty()) {
      const std::size_t size = print_next(bytes);
      bytes = bytes.subspan(size);
      offset_ += size;
    }
  }

  /// Returns how many bytes it has dealt with.
  std::size_t print_next(ByteSpan bytes) {
    const auto command = dry_run_.inside_command() ? std::nullopt : dry_run_.decode(bytes);
    if (!command) return print_partial_command(bytes);
    if (bytes[0] == 0) return print_nops(bytes);

    const auto print = [&](std::string& text) { print_command(text, *command, "\n  "); };
    if (command->bytes.size() <= most_remembered_bytes && !command->as<command::Draw>()) {
      out_ += recent_statements_.of(command->bytes, 0, print);
    } else {
      print(out_);
    }
    if (const auto* draw = command->as<command::Draw>()) {
      print_vertices(*draw);
      dry_run_.feed(command->bytes);
    } else if (const auto* call = command->as<command::CallList>()) {
      end_statement();
      follow_call(*call, command->bytes);
    } else {
      dry_run_.feed(command->bytes);
      end_statement(explain(*command, dry_run_.registers()));
    }
    return command->bytes.size();
  }

  void end_statement(std::string_view comment = {}) {
    if (!options_.offsets) return end_line(comment);
    end_line(fmt::format("offset {}{}{}", position_in_frame().offset, comment.empty() ? "" : ", ",
                         comment));
  }

  /// A piece of a command that a memory update or the end of a frame cuts in two.
  std::size_t print_partial_command(ByteSpan bytes) {
    if (dry_run_.inside_command()) bytes = bytes.first(std::min(dry_run_.missing(), bytes.size()));
    out_ += "hex";
    end_statement("part of a command");
    print_data(bytes, "  ");
    dry_run_.feed(bytes);
    return bytes.size();
  }

  std::size_t print_nops(ByteSpan bytes) {
    std::size_t count = 1;
    while (count < std::min<std::size_t>(bytes.size(), longest_nop_run) && bytes[count] == 0)
      ++count;
    out_ += count == 1 ? "nop" : fmt::format("nop {}", count);
    end_statement();
    return count;
  }

  const std::string& columns_of(const VertexLayout& layout) {
    static_assert(std::has_unique_object_representations_v<VertexLayout>);
    if (columns_.empty() || std::memcmp(&layout, &described_layout_, sizeof layout) != 0) {
      described_layout_ = layout;
      columns_ = describe_layout(layout);
    }
    return columns_;
  }

  void print_vertices(const command::Draw& draw) {
    const VertexLayout& layout = *draw.layout;
    if (layout.size == 0) print_setting(out_, draw_options[1], draw.count);
    end_statement(fmt::format("draw {}: {}", position_in_frame().draw, columns_of(layout)));
    if (layout.size == 0) return;
    VertexPrinter printer(layout, dry_run_.registers(), dry_run_.memory(), recent_vertices_);
    for (u32 vertex = 0; vertex < draw.count; ++vertex) {
      out_ += printer.line(draw.vertex(vertex));
      end_line();
    }
  }

  /// The first call of each list shows its commands, as comments.
  void follow_call(command::CallList call, ByteSpan bytes) {
    std::size_t lines = 0;
    if (shown_lists_.insert({call.address, call.size}).second) {
      dry_run_.on_list_command = [&](const Command& command) {
        if (command.as<command::Nop>() != nullptr || lines++ > most_list_lines) return;
        out_ += "  # " + (lines > most_list_lines ? "..." : describe(command));
        end_line(explain(command, dry_run_.registers()));
      };
    }
    dry_run_.feed(bytes);
    dry_run_.on_list_command = {};
  }

  std::function<void(std::string_view)> write_;
  DisassemblyOptions options_;
  StartState start_;
  FrameFinder finder_;  ///< It runs ahead of the text.
  std::deque<Frame> waiting_;
  DryRun dry_run_;
  std::vector<MemoryUpdate> skipped_updates_;
  std::string out_;
  RecentText<512, 366> recent_statements_;
  RecentEquations recent_equations_;
  RecentVertices recent_vertices_;
  VertexLayout described_layout_;
  std::string columns_;  ///< Of that layout.
  u64 offset_ = 0;       ///< Of the next byte to print, in the whole stream.
  std::size_t frame_ = 0;
  bool opened_ = false;
  bool joins_next_ = false;
  std::set<std::pair<u32, u32>> shown_lists_;
};

GrowingText::GrowingText(const StartState& start)
    : disassembler_(std::make_unique<Disassembler>(
          start,
          [this](std::string_view piece) { text_.insert(text_.end(), piece.begin(), piece.end()); },
          DisassemblyOptions{})) {}

GrowingText::~GrowingText() = default;

std::vector<u8> GrowingText::add(const Frame& frame) {
  disassembler_->add(frame);
  disassembler_->print_waiting_frames();
  return std::exchange(text_, {});
}

}  // namespace text

void disassemble(Source& source, const std::function<void(std::string_view)>& write,
                 const DisassemblyOptions& options) {
  source.rewind();
  text::Disassembler disassembler(source.start(), write, options);
  while (disassembler.wants_more()) {
    std::optional<Frame> frame = source.next();
    if (!frame) break;
    disassembler.add(std::move(*frame));
  }
  disassembler.end_stream(source);
}

std::string disassemble(const Capture& capture, const DisassemblyOptions& options) {
  std::string text;
  disassemble(
      *make_source(capture, "capture"), [&](std::string_view piece) { text += piece; }, options);
  return text;
}

void save_gxs(const std::filesystem::path& path, Source& source,
              const DisassemblyOptions& options) {
  DraftFile file(path);
  u64 size = 0;
  // Writing the text takes about as long as printing it, so another thread does that.
  constexpr std::size_t batch_size = 1 << 20;
  std::string batch;
  OrderedTasks writing(2);
  const auto write_batch = [&] {
    writing.add([&file, text = std::make_shared<std::string>(std::exchange(batch, {}))] {
      return [&file, text] { file.write(*text); };
    });
  };
  const auto append = [&](std::string_view piece) {
    size += piece.size();
    if (size > max_file_size)
      throw Error(fmt::format("{}: the text would take more than 4 GiB", path.string()));
    if (batch.size() + piece.size() > batch_size) write_batch();
    batch.reserve(batch_size);
    batch += piece;
  };
  disassemble(source, append, options);
  writing.finish();
  file.write(batch);
  file.commit();
}

}  // namespace vaquita
