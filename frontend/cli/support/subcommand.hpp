// How a file adds a subcommand to the program:
//
//   class Greet final : public Subcommand {
//     void declare(Options& options) override {
//       options.add("NAME", name_, "Whom to greet").required();
//       options.add("-n,--times", times_, "How often").value_name("N");
//     }
//     ExitCode run() override { ... }
//     std::string name_;
//     unsigned times_ = 1;
//   };
//   const Registration<Greet> greet_command("greet", "Say hello");
#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "cli/support/values.hpp"

namespace vaquita::cli {

/// As in diff(1). Any exception becomes one line on standard error, and `trouble`.
enum class ExitCode { success = 0, findings = 1, trouble = 2 };

/// Names with dashes ("-o,--output") make an option; a bare name makes a positional argument.
struct Option {
  std::string names;
  std::string help;
  std::function<void(const std::string&)> take;  ///< Throws Error to refuse a value.
  std::string placeholder{};
  bool is_flag = false;
  bool is_required = false;
  bool is_repeated = false;

  Option& required(bool yes = true) {
    is_required = yes;
    return *this;
  }
  Option& repeated() {
    is_repeated = true;
    return *this;
  }
  /// What stands for the value in the help.
  Option& value_name(std::string name) {
    placeholder = std::move(name);
    return *this;
  }
};

class Options {
 public:
  Option& add_callback(const std::string& names, std::function<void(const std::string&)> take,
                       const std::string& help) {
    return all_.emplace_back(Option{names, help, std::move(take)});
  }
  /// For any type that parse_value knows.
  template <class Value>
  Option& add(const std::string& names, Value& value, const std::string& help) {
    return add_callback(
               names, [&value](const std::string& text) { parse_value(text, value); }, help)
        .value_name(placeholder_for<Value>());
  }
  template <class Value>
  Option& add(const std::string& names, std::vector<Value>& values, const std::string& help) {
    const auto take = [&values](const std::string& text) {
      parse_value(text, values.emplace_back());
    };
    return add_callback(names, take, help).repeated();
  }
  Option& add(const std::string& names, bool& flag, const std::string& help) {
    Option& option = add_callback(
        names, [&flag](const std::string&) { flag = true; }, help);
    option.is_flag = true;
    return option;
  }

  const std::deque<Option>& all() const { return all_; }

 private:
  std::deque<Option> all_;
};

class Subcommand {
 public:
  virtual ~Subcommand() = default;
  virtual void declare(Options& options) = 0;
  virtual ExitCode run() = 0;
};

void register_subcommand(const char* name, const char* summary,
                         std::unique_ptr<Subcommand> command);

template <class Kind>
struct Registration {
  Registration(const char* name, const char* summary) {
    register_subcommand(name, summary, std::make_unique<Kind>());
  }
};

}  // namespace vaquita::cli
