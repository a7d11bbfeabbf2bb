// CLI11 options whose values go through base/parse.hpp. CLI11's own conversions would read "010" as
// eight, and its errors do not say what was expected.
#pragma once

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "base/parse.hpp"

namespace vaquita::cli {

/// `take` gets each value, and throws Error to refuse it.
inline CLI::Option* add_callback(CLI::App& app, const std::string& names,
                                 std::function<void(const std::string&)> take,
                                 const std::string& help) {
  const auto take_all = [names, take = std::move(take)](const CLI::results_t& values) {
    try {
      for (const std::string& value : values) take(value.substr(0, value.find('\0')));
    } catch (const Error& error) {
      throw Error(names.substr(names.rfind(',') + 1) + ": " + error.what());
    }
    return true;
  };
  return app.add_option(names, CLI::callback_t(take_all), help);
}

/// What stands for a value of this type in the help.
template <class Value>
std::string placeholder_for() {
  if constexpr (requires(Value value) { value.has_value(); }) {
    return placeholder_for<typename Value::value_type>();
  } else if constexpr (std::is_enum_v<Value>) {
    return list_choices(names_of<Value>());
  } else if constexpr (std::is_same_v<Value, FrameRange>) {
    return "A-B";
  } else {
    return std::is_arithmetic_v<Value> ? "N" : "";
  }
}

template <class Value>
CLI::Option* add_value(CLI::App& app, const std::string& names, Value& value,
                       const std::string& help) {
  const auto take = [&value](const std::string& text) { parse_value(text, value); };
  return add_callback(app, names, take, help)->type_name(placeholder_for<Value>());
}

/// A positional argument that takes all the words that are left.
template <class Value>
CLI::Option* add_value(CLI::App& app, const std::string& name, std::vector<Value>& values,
                       const std::string& help) {
  const auto take = [&values](const std::string& text) {
    parse_value(text, values.emplace_back());
  };
  return add_callback(app, name, take, help)->take_all()->expected(1, -1)->allow_extra_args();
}

/// Throws Error for arguments that do not fit, and CLI::Success for --help or --version.
inline void parse_arguments(CLI::App& app, std::vector<std::string> arguments) {
  // CLI11 would take a file called "[a,b]" for a list of two. A NUL after the bracket prevents
  // that, and add_callback takes it off again.
  for (std::string& argument : arguments) {
    if (argument.ends_with(']')) argument += '\0';
  }
  std::ranges::reverse(arguments);
  try {
    app.parse(arguments);
  } catch (const CLI::Success&) {
    throw;
  } catch (const CLI::ParseError& error) {
    throw Error(std::string(error.what()) + " (see --help)");
  }
}

}  // namespace vaquita::cli
