#include <fmt/format.h>

#include <set>
#include <utility>
#include <vaquita/base/files.hpp>
#include <vaquita/gx/copy.hpp>
#include <vaquita/gx/texture_layout.hpp>
#include <vaquita/stream/gxs.hpp>

#include "stream/text/describe.hpp"
#include "stream/text/follower.hpp"
#include "stream/text/printer.hpp"
#include "stream/text/vertices.hpp"

namespace vaquita {
namespace text {
namespace {

constexpr std::size_t piece_size = 1 << 16;
constexpr std::size_t most_list_lines = 256;

bool all_zeros(const auto& values) {
  return std::ranges::all_of(values, [](auto value) { return value == 0; });
}

void put_bp_state(const Registers& registers, Encoder& out) {
  constexpr u32 mask_address = bp::WriteMask::slot.base;
  for (u32 address = 0; address < registers.bp.size(); ++address) {
    const u32 word = registers.bp[address];
    u32 hidden = 0;  // A TEV colour's register shows only the bank that was written last.
    if (const u32 half = address - bp::TevRedAlpha::slot.base; half < 8)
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
std::string explain_bp(u32 address, const Registers& registers) {
  if (const u32 half = address - bp::TevColor::slot.base; half < 2 * bp::TevColor::slot.count) {
    return half % 2 == 0 ? equation(registers.get<bp::TevColor>(half / 2))
                         : equation(registers.get<bp::TevAlpha>(half / 2));
  }
  if (address != bp::Copy::slot.base) return {};
  const CopyPlan copy(registers);
  return fmt::format("{}x{} {} at {:#010x}", copy.width, copy.height,
                     copy.control.to_xfb ? "picture" : "texture", copy.address);
}

std::string explain(const Command& command, const Registers& registers) {
  if (const auto* load = command.as<command::LoadBp>()) return explain_bp(load->address, registers);
  if (const auto* load = command.as<command::LoadIndexed>())
    return "into " + register_name(Bus::xf, load->address);
  if (command.as<command::Unknown>() != nullptr) return "unknown opcode";
  if (command.as<command::Nop>() != nullptr && command.bytes[0] != 0) return "no effect";
  return {};
}

class Disassembler {
 public:
  Disassembler(const StartState& start, const std::function<void(std::string_view)>& write,
               const DisassemblyOptions& options)
      : write_(write), options_(options), start_(start), follower_(start) {}

  void take_frame(std::size_t number, const Frame& frame) {
    if (number < options_.first_frame) return skip_frame(frame);
    if (number == options_.first_frame) print_opening();
    out_ += fmt::format("\nframe  # {}\n", number);
    for (const MemoryUpdate& update : std::exchange(skipped_updates_, {})) print_update(update);
    walk(
        frame, [&](ByteSpan commands) { print_commands(commands); },
        [&](const MemoryUpdate& update) { print_update(update); });
    flush();
  }

  void print_opening() {
    out_ += fmt::format("gxs {}\n", gxs_version);
    if (options_.first_frame > 0)
      out_ += "# Earlier frames are left out, and so are their EFB copies and TMEM loads.\n";
    start_.registers = follower_.registers();
    print_start(start_);
    flush();
  }

 private:
  /// Goes through a frame's commands and memory updates in their order.
  void walk(const Frame& frame, auto&& on_commands, auto&& on_update) {
    offset_ = 0;
    const auto advance_to = [&](std::size_t position) {
      const std::size_t end = std::clamp(position, offset_, frame.commands.size());
      on_commands(frame.commands.span().subspan(offset_, end - offset_));
      offset_ = end;
    };
    for (const MemoryUpdate& update : frame.updates) {
      advance_to(update.position);
      follower_.memory().write(update.address, update.data);
      on_update(update);
    }
    advance_to(frame.commands.size());
  }

  void skip_frame(const Frame& frame) {
    walk(
        frame, [&](ByteSpan commands) { follower_.feed(commands); },
        [&](const MemoryUpdate& update) { skipped_updates_.push_back(update); });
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
    const auto command = follower_.inside_command() ? std::nullopt : follower_.decode(bytes);
    if (!command) return print_fragment(bytes);
    if (bytes[0] == 0) return print_nops(bytes);

    print_command(out_, *command, "\n  ");
    if (const auto* draw = command->as<command::Draw>()) {
      print_vertices(*draw);
      follower_.feed(command->bytes);
    } else if (const auto* call = command->as<command::CallList>()) {
      end_statement();
      follow_call(*call, command->bytes);
    } else {
      follower_.feed(command->bytes);
      end_statement(explain(*command, follower_.registers()));
    }
    return command->bytes.size();
  }

  void end_statement(std::string_view comment = {}) {
    if (!options_.offsets) return end_line(comment);
    end_line(fmt::format("offset {}{}{}", offset_, comment.empty() ? "" : ", ", comment));
  }

  /// A piece of a command that a memory update or the end of a frame cuts in two.
  std::size_t print_fragment(ByteSpan bytes) {
    if (follower_.inside_command())
      bytes = bytes.first(std::min(follower_.missing(), bytes.size()));
    out_ += "hex";
    end_statement("part of a command");
    print_data(bytes, "  ");
    follower_.feed(bytes);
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

  void print_vertices(const command::Draw& draw) {
    const VertexLayout& layout = *draw.layout;
    if (layout.size == 0) print_setting(out_, draw_options[1], draw.count);
    end_statement(fmt::format("draw {}: {}", follower_.draws(), describe_layout(layout)));
    const bool fetches = std::ranges::any_of(layout.attributes, &AttributeLayout::indexed);
    for (u32 vertex = 0; vertex < draw.count && layout.size > 0; ++vertex) {
      out_ += ' ';
      print_vertex(out_, layout, draw.vertex(vertex));
      if (fetches) {
        out_ += "  #";
        print_fetched(out_, layout, draw.vertex(vertex), follower_.registers(), follower_.memory());
      }
      end_line();
    }
  }

  /// The first call of each list shows its commands, as comments.
  void follow_call(command::CallList call, ByteSpan bytes) {
    std::size_t lines = 0;
    if (shown_lists_.insert({call.address, call.size}).second) {
      follower_.on_list_command = [&](const Command& command) {
        if (command.as<command::Nop>() != nullptr || lines++ > most_list_lines) return;
        out_ += "  # " + (lines > most_list_lines ? "..." : describe(command));
        end_line(explain(command, follower_.registers()));
      };
    }
    follower_.feed(bytes);
    follower_.on_list_command = {};
  }

  const std::function<void(std::string_view)>& write_;
  DisassemblyOptions options_;
  StartState start_;
  Follower follower_;
  std::vector<MemoryUpdate> skipped_updates_;
  std::string out_;
  std::size_t offset_ = 0;  ///< In the frame.
  std::set<std::pair<u32, u32>> shown_lists_;
};

}  // namespace
}  // namespace text

void disassemble(Source& source, const std::function<void(std::string_view)>& write,
                 const DisassemblyOptions& options) {
  source.rewind();
  text::Disassembler disassembler(source.start(), write, options);
  std::size_t number = 0;
  for (; number <= options.last_frame; ++number) {
    const std::optional<Frame> frame = source.next();
    if (!frame) break;
    disassembler.take_frame(number, *frame);
  }
  if (number > options.first_frame) return;
  if (options.first_frame > 0) {
    throw Error(fmt::format("{}: there is no frame {}; it has {}", source.name(),
                            options.first_frame, number));
  }
  disassembler.print_opening();
}

std::string disassemble(const Capture& capture, const DisassemblyOptions& options) {
  std::string text;
  disassemble(
      *make_source(capture, "capture"), [&](std::string_view piece) { text += piece; }, options);
  return text;
}

void save_gxs(const std::filesystem::path& path, Source& source,
              const DisassemblyOptions& options) {
  std::string text;
  const auto append = [&](std::string_view piece) {
    if (text.size() + piece.size() > max_file_size)
      throw Error(fmt::format("{}: the text would take more than 4 GiB", path.native()));
    text += piece;
  };
  disassemble(source, append, options);
  write_file(path, text);
}

}  // namespace vaquita
