#include <cstdio>
#include <vaquita/stream/gxs.hpp>

#include "cli/arguments/input.hpp"
#include "cli/arguments/outputs.hpp"
#include "cli/output/terminal.hpp"

namespace vaquita::cli {
namespace {

class Dis final : public Subcommand {
  void declare(CLI::App& app) override {
    input_.declare(app);
    add_output(app, "-o,--output", output_, Output::gxs,
               "The .gxs file to write (default: standard output)");
    declare_frames(app, frames_);
    app.add_flag("--offsets", offsets_, "Note each command's offset in its frame");
    input_.declare_program(app);
  }

  ExitCode run() override {
    const std::unique_ptr<Source> source = input_.open();
    const FrameRange frames = bounded(frames_, *source);
    const DisassemblyOptions options{frames.first, frames.last, offsets_};
    if (output_.empty() || output_ == "-") {
      disassemble(*source, print_piece, options);
    } else {
      save_gxs(output_, *source, options);
    }
    return ExitCode::success;
  }

  static void print_piece(std::string_view piece) {
    std::fwrite(piece.data(), 1, piece.size(), stdout);
    flush_output();
  }

  Input input_;
  std::filesystem::path output_;
  FrameRange frames_;
  bool offsets_ = false;
};

const Registration<Dis> dis_command("dis", "Print a stream as text (.gxs)");

}  // namespace
}  // namespace vaquita::cli
