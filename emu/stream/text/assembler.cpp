// Parses the structure of a .gxs file: its version, start state, records and blocks of memory.
#include <fmt/format.h>

#include <map>
#include <utility>
#include <vaquita/base/files.hpp>
#include <vaquita/gx/texture_layout.hpp>
#include <vaquita/stream/gxs.hpp>

#include "stream/dff_limits.hpp"
#include "stream/text/dry_run.hpp"
#include "stream/text/statements.hpp"
#include "stream/text/vocabulary.hpp"

namespace vaquita {
namespace text {
namespace {

constexpr std::size_t most_assembled_bytes = std::size_t{1} << 30;

class Assembler {
 public:
  Assembler(Lexer& lexer, SourceLines* lines) : lexer_(lexer), lines_(lines) {}

  Capture run() {
    std::string_view keyword = lexer_.next_statement();
    if (keyword.empty()) throw SyntaxError(keyword, "there are no statements");
    // These bytes give away UTF-16 text, and a .dff file.
    if (keyword.substr(0, 4).find_first_of(std::string_view("\0\xF0\xFE\xFF", 4)) != keyword.npos)
      throw SyntaxError(keyword, "this is not UTF-8 text");
    if (spells(keyword, "gxs")) {
      read_version();
      keyword = lexer_.next_statement();
    }
    if (spells(keyword, "start")) {
      read_start(keyword);
      keyword = lexer_.next_statement();
    }
    DryRun dry_run(capture_.start);
    for (; !keyword.empty(); keyword = lexer_.next_statement()) read_statement(keyword, dry_run);
    end_frame();
    return std::move(capture_);
  }

 private:
  void read_version() {
    const std::string_view word = lexer_.take("a version");
    if (const s64 version = parse_integer(word, 1, UINT32_MAX); version > gxs_version) {
      throw SyntaxError(
          word, fmt::format("this is version {} of the format; the newest known is {}", version,
                            gxs_version));
    }
  }

  void read_start(std::string_view opening) {
    StartState& start = capture_.start;
    const auto [console, mem1, mem2, blank, spare_copies] = read_options(lexer_, start_options);
    start.console = static_cast<Console>(console.value_or(0));
    start.memory_size = {mem1.value_or(start.memory_size.mem1),
                         mem2.value_or(start.memory_size.mem2)};
    if (start.memory_size.mem1 == 0 ||
        std::max(start.memory_size.mem1, start.memory_size.mem2) > Memory::largest_bank) {
      throw SyntaxError(opening,
                        fmt::format("mem1 must be from 1 to {0:#x}, and mem2 at most {0:#x}",
                                    Memory::largest_bank));
    }
    start.updates_spare_copies = spare_copies == 1U;

    Decoder decoder(blank == 1U ? Registers{} : start.registers);
    std::vector<u8> tmem;
    read_block(opening, [&](std::string_view keyword) {
      if (spells(keyword, "tmem")) return read_tmem(keyword, tmem);
      Encoder out;
      if (!read_command(lexer_, keyword, decoder.registers(), out))
        reject(keyword, command_keywords(), {"tmem", "end"});
      decoder.scan(out.bytes(), [&](const Command& command, std::size_t, bool) {
        if (!command.as<command::LoadCp>() && !command.as<command::LoadXf>() &&
            !command.as<command::LoadBp>()) {
          throw SyntaxError(keyword, "start holds only registers and tmem");
        }
      });
    });
    start.registers = decoder.registers();
    start.tmem = SharedBytes(std::move(tmem));
  }

  void read_tmem(std::string_view opening, std::vector<u8>& tmem) {
    const u32 address = parse_natural(lexer_.take("an address"), tmem_size - 1);
    const std::vector<u8> bytes = read_data_block(opening);
    if (bytes.size() > tmem_size - address)
      throw SyntaxError(opening, "these bytes run past the end of TMEM");
    tmem.resize(tmem_size);
    std::ranges::copy(bytes, tmem.begin() + address);
  }

  void read_statement(std::string_view keyword, DryRun& dry_run) {
    const bool opens_frame = spells(keyword, "frame");
    if (opens_frame) end_frame();
    marks_frames_ |= opens_frame;
    frame_is_open_ = true;
    check_limit(keyword, capture_.frames.size() + 1, dff::max_frames, "frames");
    if (opens_frame) return;
    if (spells(keyword, "memory") || spells(keyword, "list")) {
      return add_update(keyword, read_update(keyword, dry_run.registers()), dry_run.memory());
    }
    const std::size_t start = commands_.size();
    if (!read_bytes(keyword, dry_run.registers(), commands_))
      reject_command(keyword, {"memory", "list", "frame"});
    if (lines_ != nullptr) (*lines_)[stream_size_] = lexer_.position_of(keyword.data()).line;
    stream_size_ += commands_.size() - start;
    const u64 copies = dry_run.display_copies();
    dry_run.feed(commands_.bytes().subspan(start));
    if (!marks_frames_ && dry_run.display_copies() != copies) end_frame();
  }

  void add_update(std::string_view opening, MemoryUpdate update, Memory& memory) {
    check_limit(opening, updates_.size() + 1, dff::max_updates_per_frame,
                "memory blocks in a frame");
    if (!memory.contains(update.address, update.data.size())) {
      throw SyntaxError(opening,
                        fmt::format("{} bytes at {:#010x} lie outside the {}'s memory",
                                    update.data.size(), update.address, name_of(memory.console())));
    }
    memory.write(update.address, update.data);
    updates_.push_back(std::move(update));
  }

  MemoryUpdate read_update(std::string_view opening, const Registers& registers) {
    MemoryUpdate update;
    update.position = static_cast<u32>(commands_.size());
    update.address = parse_natural(lexer_.take("an address"));
    // The default kind, unlike `texture`, takes effect exactly where it stands.
    if (const auto [kind] = read_options(lexer_, memory_options); kind)
      update.kind = static_cast<UpdateKind>(*kind);
    const bool is_list = spells(opening, "list");
    update.data = SharedBytes(is_list ? read_list(opening, registers) : read_data_block(opening));
    if (is_list) list_sizes_[update.address] = static_cast<u32>(update.data.size());
    return update;
  }

  std::vector<u8> read_list(std::string_view opening, const Registers& registers) {
    Decoder decoder(registers);
    Encoder out;
    std::size_t scanned = 0;
    read_block(opening, [&](std::string_view keyword) {
      if (!read_bytes(keyword, decoder.registers(), out)) reject_command(keyword, {"end"});
      scanned += decoder.scan(out.bytes().subspan(scanned), [](auto&&...) {});
    });
    out.pad();
    return out.take();
  }

  std::vector<u8> read_data_block(std::string_view opening) {
    Encoder out;
    read_block(opening, [&](std::string_view keyword) {
      const std::size_t before = out.size();
      if (!read_data(lexer_, keyword, out)) reject(keyword, data_keywords(), {"end"});
      count_bytes(keyword, out.size() - before);
    });
    return out.take();
  }

  void read_block(std::string_view opening, const std::function<void(std::string_view)>& read) {
    for (auto word = lexer_.next_statement(); !spells(word, "end");
         word = lexer_.next_statement()) {
      if (word.empty())
        throw SyntaxError(opening, fmt::format("{} has no 'end'", in_quotes(opening)));
      read(word);
    }
  }

  /// Anything that a command stream or a display list can hold.
  bool read_bytes(std::string_view keyword, const Registers& registers, Encoder& out) {
    const std::size_t before = out.size();
    if (spells(keyword, "call")) {
      read_call(out);
    } else if (!read_data(lexer_, keyword, out) && !read_command(lexer_, keyword, registers, out)) {
      return false;
    }
    count_bytes(keyword, out.size() - before);
    return true;
  }

  void read_call(Encoder& out) {
    const std::string_view word = lexer_.take("an address");
    const u32 address = parse_natural(word);
    const auto [size] = read_options(lexer_, call_options);
    if (!size && !list_sizes_.contains(address))
      throw SyntaxError(word, "no list has been written at this address, so the call needs size=");
    out.call_list(address, size ? *size : list_sizes_[address]);
  }

  static void check_limit(std::string_view at, u64 count, u64 limit, std::string_view what) {
    if (count > limit) throw SyntaxError(at, fmt::format("the limit is {} {}", limit, what));
  }

  void count_bytes(std::string_view keyword, std::size_t size) {
    check_limit(keyword, assembled_ += size, most_assembled_bytes, "bytes of commands and memory");
  }

  [[noreturn]] static void reject(std::string_view keyword, std::vector<std::string_view> names,
                                  std::initializer_list<std::string_view> more_names) {
    if (is_numeric(keyword)) throw SyntaxError(keyword, "no statement above takes these numbers");
    for (const std::string_view name : {"gxs", "start", "frame", "memory", "list", "tmem", "end"}) {
      if (spells(keyword, name))
        throw SyntaxError(keyword, fmt::format("'{}' cannot stand here", name));
    }
    names.insert(names.end(), more_names);
    throw_unknown("statement", keyword, names);
  }

  [[noreturn]] static void reject_command(std::string_view keyword,
                                          std::initializer_list<std::string_view> more_names) {
    std::vector<std::string_view> names = command_keywords();
    std::ranges::copy(data_keywords(), std::back_inserter(names));
    names.emplace_back("call");
    reject(keyword, names, more_names);
  }

  void end_frame() {
    if (!std::exchange(frame_is_open_, false)) return;
    capture_.frames.push_back({SharedBytes(commands_.take()), std::exchange(updates_, {}), {}});
  }

  Lexer& lexer_;
  SourceLines* lines_;
  Capture capture_;
  Encoder commands_;
  std::vector<MemoryUpdate> updates_;
  std::map<u32, u32> list_sizes_;
  bool frame_is_open_ = false;
  bool marks_frames_ =
      false;  ///< Set by the first `frame`. Until then, a display copy ends each record.
  u64 stream_size_ = 0;
  std::size_t assembled_ = 0;
};

}  // namespace
}  // namespace text

Capture assemble(std::string_view text, std::string_view name, SourceLines* lines) {
  text::Lexer lexer(text);
  try {
    return text::Assembler(lexer, lines).run();
  } catch (const text::SyntaxError& error) {
    const auto [line, column] = lexer.position_of(error.at());
    throw Error(fmt::format("{}:{}:{}: {}", name, line, column, error.what()));
  }
}

Capture load_gxs(const std::filesystem::path& path, SourceLines* lines) {
  return assemble(read_text(path), path.string(), lines);
}

}  // namespace vaquita
