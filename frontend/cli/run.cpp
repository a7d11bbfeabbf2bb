// vaquita run: starts a homebrew program, which has the viewer in it, with these options.
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "cli/arguments/run_options.hpp"
#include "cli/arguments/subcommand.hpp"

namespace vaquita::cli {
namespace {

class Run final : public Subcommand {
  void declare(CLI::App& app) override {
    add_value(app, "PROGRAM", program_, "A program built by vaquita_add_homebrew")->required();
    add_value(app, "ARGUMENTS", arguments_, "For the program itself; put -- before them");
    checked_.declare(app);
    app_ = &app;
  }

  ExitCode run() override {
    std::string path = program_.string();
    std::vector<std::string> options = options_given();
    options.emplace_back("--");
    std::vector<char*> words{path.data()};
    for (std::string& word : options) words.push_back(word.data());
    for (std::string& word : arguments_) words.push_back(word.data());
    words.push_back(nullptr);
    execv(path.c_str(), words.data());
    throw Error(path + ": " +
                (errno == ENOEXEC
                     ? "not a desktop program; build its source with vaquita_add_homebrew"
                     : std::strerror(errno)));
  }

  std::vector<std::string> options_given() const {
    std::vector<std::string> words;
    for (const CLI::Option* option : app_->get_options()) {
      if (option->get_positional() || option->empty()) continue;
      words.push_back(option->get_name());
      // parse_arguments may have added a NUL to the value. execv takes C strings, so that is
      // harmless.
      if (option->get_expected_min() > 0) words.push_back(option->results().back());
    }
    return words;
  }

  std::filesystem::path program_;
  std::vector<std::string> arguments_;
  RunOptions checked_;  ///< Only so that a wrong option is refused here.
  const CLI::App* app_ = nullptr;
};

const Registration<Run> run_command("run", "Start a homebrew program, in the window or headless");

}  // namespace
}  // namespace vaquita::cli
