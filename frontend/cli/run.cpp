// vaquita run: starts a homebrew program, which has the viewer in it, with these options.
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "homebrew/run_options.hpp"

namespace vaquita::cli {
namespace {

class Run final : public Subcommand {
  void declare(Options& options) override {
    options.add("PROGRAM", program_, "A program built by vaquita_add_homebrew").required();
    options.add("ARGUMENTS", arguments_, "For the program itself; put -- before them");
    Options shared;
    checked_.declare(shared);
    for (const Option& option : shared.all()) {
      const std::string name = option.names.substr(option.names.rfind("--"));
      const auto pass_on = [this, option, name](const std::string& value) {
        option.take(value);
        passed_.push_back(name);
        if (!option.is_flag) passed_.push_back(value);
      };
      options.add_callback(option.names, pass_on, option.help)
          .value_name(option.placeholder)
          .is_flag = option.is_flag;
    }
  }

  ExitCode run() override {
    std::string path = program_.string();
    passed_.emplace_back("--");
    std::vector<char*> words{path.data()};
    for (std::string& word : passed_) words.push_back(word.data());
    for (std::string& word : arguments_) words.push_back(word.data());
    words.push_back(nullptr);
    execv(path.c_str(), words.data());
    throw Error(path + ": " +
                (errno == ENOEXEC
                     ? "not a desktop program; build its source with vaquita_add_homebrew"
                     : std::strerror(errno)));
  }

  std::filesystem::path program_;
  std::vector<std::string> arguments_;
  homebrew::RunOptions checked_;
  std::vector<std::string> passed_;
};

const Registration<Run> run_command("run", "Start a homebrew program, in the window or headless");

}  // namespace
}  // namespace vaquita::cli
