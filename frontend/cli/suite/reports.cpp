// Results as text, as JUnit XML and as a page.
#include <fmt/format.h>

#include <locale>

#include "cli/suite/suite.hpp"
#include "report_assets.hpp"

namespace vaquita::cli {
namespace {

constexpr std::size_t mismatches_per_stream = 50;

/// Text for XML or HTML, in an element or an attribute. What XML cannot hold becomes U+FFFD.
std::string escape_markup(std::string_view text) {
  const auto& utf8 =
      std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  const std::u8string bytes(text.begin(), text.end());
  const char8_t* const end = bytes.data() + bytes.size();
  std::string result;
  for (const char8_t* next = bytes.data(); next != end;) {
    const char8_t* const start = next;
    std::mbstate_t state{};
    char32_t code = 0;
    char32_t* decoded = nullptr;
    utf8.in(state, start, end, next, &code, &code + 1, decoded);
    next = std::max(next, start + 1);
    const bool legal = code == '\t' || code == '\n' || (code >= ' ' && code < 0xD800) ||
                       (code >= 0xE000 && code < 0xFFFE) || code > 0xFFFF;
    if (!legal) {
      result += "\uFFFD";
    } else if (std::u32string_view(U"<>&\"'\t\n").find(code) != std::u32string_view::npos) {
      result += fmt::format("&#{};", u32{code});
    } else {
      result.append(start, next);
    }
  }
  return result;
}

std::string base64(ByteSpan bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t start = 0; start < bytes.size(); start += 3) {
    std::array<u8, 3> group{};
    const std::size_t count = std::min(group.size(), bytes.size() - start);
    std::copy_n(&bytes[start], count, group.begin());
    const u32 bits = read_big_endian<3>(group.data());
    for (u32 digit = 0; digit < 4; ++digit) {
      text += digit <= count ? digits[bits >> (18 - 6 * digit) & 63] : '=';
    }
  }
  return text;
}

std::size_t count_failures(std::span<const StreamResult> results) {
  return results.size() - std::ranges::count_if(results, &StreamResult::passed);
}

std::string html_figure(std::string_view kind, std::string_view caption, ByteSpan png) {
  if (png.empty()) return {};
  return fmt::format(R"(<figure><figcaption>{1}</figcaption><img class="{0}" alt="{1}" )"
                     R"(src="data:image/png;base64,{2}"></figure>)",
                     kind, caption, base64(png));
}

std::string html_mismatch(const Mismatch& mismatch) {
  std::string html = "<article><h3>" + escape_markup(mismatch.summary()) + "</h3>";
  if (!mismatch.draws.empty()) {
    html += "<p>Last written by</p><ul>";
    for (const std::string& draw : mismatch.draws) html += "<li>" + escape_markup(draw) + "</li>";
    html += "</ul>";
  }
  if (!mismatch.printed.empty()) {
    html += "<p>The program last printed</p><pre>";
    for (const std::string& line : mismatch.printed) html += escape_markup(line) + '\n';
    html += "</pre>";
  }
  return html + R"(<div class="figures">)" +
         html_figure("expected", "Expected", mismatch.images.expected) +
         html_figure("actual", "Actual", mismatch.images.actual) +
         html_figure("heat", "Heat map", mismatch.images.heat_map) + "</div></article>\n";
}

std::string html_failure(const StreamResult& result) {
  std::string html = "<section><h2>" + escape_markup(result.stream.string()) + "</h2>\n";
  const std::size_t shown = std::min(result.mismatches.size(), mismatches_per_stream);
  for (const Mismatch& mismatch : std::span(result.mismatches).first(shown)) {
    html += html_mismatch(mismatch);
  }
  if (shown < result.mismatches.size()) {
    html += fmt::format("<p>and {} more</p>", result.mismatches.size() - shown);
  }
  return html + "</section>\n";
}

}  // namespace

std::string Mismatch::summary() const {
  if (golden.empty() || cause.starts_with(golden.string())) return cause;
  return golden.filename().string() + ": " + cause;
}

std::vector<std::string> describe_mismatches(const StreamResult& result, std::size_t limit) {
  std::vector<std::string> lines;
  const std::size_t count = result.mismatches.size();
  for (std::size_t index = 0; index < count; ++index) {
    const Mismatch& mismatch = result.mismatches[index];
    if (index == limit) lines.push_back(fmt::format("and {} more", count - limit));
    if (index >= limit && !mismatch.golden.empty()) continue;  // A stream's fault is always told.
    lines.push_back(mismatch.summary());
    for (const std::string& draw : mismatch.draws) lines.push_back("  " + draw);
    for (const std::string& line : mismatch.printed) lines.push_back("  > " + line);
  }
  return lines;
}

std::string junit_report(std::span<const StreamResult> results) {
  std::string cases;
  double seconds = 0;
  for (const StreamResult& result : results) {
    seconds += result.seconds;
    cases += fmt::format(R"(    <testcase classname="vaquita" name="{}" time="{:.3f}">)",
                         escape_markup(result.stream.string()), result.seconds);
    if (!result.passed()) {
      cases += fmt::format(R"(<failure message="{}">)",
                           escape_markup(result.mismatches.front().summary()));
      for (const auto& line : describe_mismatches(result, mismatches_per_stream)) {
        cases += escape_markup(line) + '\n';
      }
      cases += "</failure>";
    }
    cases += "</testcase>\n";
  }
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="{0}" failures="{1}" time="{2:.3f}">
  <testsuite name="vaquita" tests="{0}" failures="{1}" errors="0" time="{2:.3f}">
{3}  </testsuite>
</testsuites>
)",
                     results.size(), count_failures(results), seconds, cases);
}

std::string html_report(std::span<const StreamResult> results) {
  std::string failures;
  std::string passes;
  for (const StreamResult& result : results) {
    if (result.passed()) {
      passes += "<li>" + escape_markup(result.stream.string()) + "</li>\n";
    } else {
      failures += html_failure(result);
    }
  }
  const std::size_t failed = count_failures(results);
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Vaquita: {0} failed, {1} passed</title>
<style>{2}</style>
<h1><span class="failed">{0} failed</span>, <span class="passed">{1} passed</span></h1>
{3}<details><summary>Passed</summary><ul>{4}</ul></details>
<script>{5}</script>
</html>
)",
                     failed, results.size() - failed, report_style, failures, passes,
                     report_script);
}

}  // namespace vaquita::cli
