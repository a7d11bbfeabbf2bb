#include <vaquita/base/files.hpp>
#include <vaquita/stream/dff.hpp>
#include <vaquita/stream/gxs.hpp>

#include "cli/arguments/input.hpp"
#include "cli/arguments/outputs.hpp"
#include "cli/output/terminal.hpp"

namespace vaquita::cli {
namespace {

class Asm final : public Subcommand {
  void declare(CLI::App& app) override {
    add_value(app, "INPUT", input_, "A .gxs file, or - for standard input")->required();
    add_output(app, "-o,--output", output_, Output::dff,
               "The .dff file to write, or - for standard output")
        ->required();
  }

  ExitCode run() override {
    const SharedBytes text = read_argument(input_);
    const Capture capture = assemble(as_text(text), describe_argument(input_));
    write_output(output_, encode_dff(capture));
    return ExitCode::success;
  }

  std::string input_;
  std::filesystem::path output_;
};

const Registration<Asm> asm_command("asm", "Turn a stream as text (.gxs) into a capture (.dff)");

}  // namespace
}  // namespace vaquita::cli
