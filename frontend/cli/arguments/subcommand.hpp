// How a file adds a subcommand to the program:
//
//   class Greet final : public Subcommand {
//     void declare(CLI::App& app) override {
//       add_value(app, "NAME", name_, "Whom to greet")->required();
//       app.add_flag("--loud", loud_, "Shout");
//     }
//     ExitCode run() override { ... }
//     std::string name_;
//     bool loud_ = false;
//   };
//   const Registration<Greet> greet_command("greet", "Say hello");
#pragma once

#include <map>
#include <memory>

#include "cli/arguments/options.hpp"
#include "cli/output/exit_code.hpp"

namespace vaquita::cli {

class Subcommand {
 public:
  virtual ~Subcommand() = default;
  virtual void declare(CLI::App& app) = 0;
  virtual ExitCode run() = 0;
};

struct RegisteredSubcommand {
  std::string summary;
  std::unique_ptr<Subcommand> command;
};

/// By name.
inline std::map<std::string, RegisteredSubcommand>& subcommands() {
  static std::map<std::string, RegisteredSubcommand> all;
  return all;
}

template <class Kind>
struct Registration {
  Registration(const char* name, const char* summary) {
    subcommands()[name] = {summary, std::make_unique<Kind>()};
  }
};

}  // namespace vaquita::cli
