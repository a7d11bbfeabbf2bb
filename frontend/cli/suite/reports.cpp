// Results as text, as JSON, as JUnit XML and as a page.
#include <fmt/format.h>

#include <locale>

#include "base/names.hpp"
#include "cli/output/json.hpp"
#include "cli/suite/suite.hpp"
#include "report_assets.hpp"

namespace vaquita::cli {
namespace {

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

void write_html_failure(const StreamResult& result, const WriteText& write) {
  write("<section><h2>" + escape_markup(result.stream.string()) + "</h2>\n");
  for (const Mismatch& mismatch : result.mismatches) write(html_mismatch(mismatch));
  if (result.further_mismatches != 0)
    write(fmt::format("<p>and {} more</p>", result.further_mismatches));
  write("</section>\n");
}

void write_html_warnings(std::span<const StreamResult> results, const WriteText& write) {
  const auto is_quiet = [](const StreamResult& result) { return result.warnings.empty(); };
  if (std::ranges::all_of(results, is_quiet)) return;
  write("<details open><summary>Warnings</summary><ul>");
  for (const StreamResult& result : results) {
    for (const std::string& warning : result.warnings)
      write("<li>" + escape_markup(warning) + "</li>\n");
  }
  write("</ul></details>\n");
}

std::string junit_case(const StreamResult& result) {
  const auto as_lines = [](const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines) text += escape_markup(line) + '\n';
    return text;
  };
  std::string xml = fmt::format(R"(    <testcase classname="vaquita" name="{}" time="{:.3f}">)",
                                escape_markup(result.stream.string()), result.seconds);
  if (!result.passed()) {
    xml += fmt::format(R"(<failure message="{}">{}</failure>)",
                       escape_markup(result.mismatches.front().summary()),
                       as_lines(describe_mismatches(result, StreamResult::most_described)));
  }
  if (!result.warnings.empty()) xml += "<system-err>" + as_lines(result.warnings) + "</system-err>";
  return xml + "</testcase>\n";
}

Json result_as_json(const StreamResult& result) {
  Json mismatches = Json::array();
  for (const Mismatch& mismatch : result.mismatches) {
    Json object = Json::object();
    if (mismatch.golden) {
      object["golden"] = result.path_of(*mismatch.golden).string();
      object["frame"] = mismatch.golden->frame;
    }
    object["cause"] = mismatch.cause;
    if (mismatch.pixels != 0) object["pixels"] = mismatch.pixels;
    if (!mismatch.draws.empty()) object["draws"] = mismatch.draws;
    if (!mismatch.printed.empty()) object["printed"] = mismatch.printed;
    mismatches.push_back(std::move(object));
  }
  Json changes = Json::array();
  for (const auto& [kind, golden] : result.changes)
    changes.push_back({{"golden", result.path_of(golden).string()}, {"change", name_of(kind)}});
  return {{"name", result.stream.string()},
          {"passed", result.passed()},
          {"frames", result.frames},
          {"seconds", result.seconds},
          {"mismatch_count", result.mismatches.size() + result.further_mismatches},
          {"mismatches", std::move(mismatches)},
          {"changes", std::move(changes)},
          {"warnings", result.warnings}};
}

}  // namespace

std::string Mismatch::summary() const {
  return golden ? golden->file_name() + ": " + cause : cause;
}

std::vector<std::string> describe_mismatches(const StreamResult& result, std::size_t limit) {
  std::vector<std::string> lines;
  std::size_t left_out = result.further_mismatches;
  for (std::size_t index = 0; const Mismatch& mismatch : result.mismatches) {
    // A stream's fault is always told.
    if (index++ >= limit && mismatch.golden) {
      ++left_out;
      continue;
    }
    lines.push_back(mismatch.summary());
    for (const std::string& draw : mismatch.draws) lines.push_back("  " + draw);
    for (const std::string& line : mismatch.printed) lines.push_back("  > " + line);
  }
  if (left_out != 0) lines.push_back(fmt::format("and {} more", left_out));
  return lines;
}

void write_json_report(std::span<const StreamResult> results, const WriteText& write) {
  const std::size_t failed = count_failures(results);
  write(
      fmt::format(R"({{"passed": {}, "failed": {}, "tests": [)", results.size() - failed, failed));
  for (std::string_view comma; const StreamResult& result : results)
    write(fmt::format("{}\n{}", std::exchange(comma, ","), one_line(result_as_json(result))));
  write("\n]}\n");
}

void write_junit_report(std::span<const StreamResult> results, const WriteText& write) {
  double seconds = 0;
  for (const StreamResult& result : results) seconds += result.seconds;
  write(fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="{0}" failures="{1}" time="{2:.3f}">
  <testsuite name="vaquita" tests="{0}" failures="{1}" errors="0" time="{2:.3f}">
)",
                    results.size(), count_failures(results), seconds));
  for (const StreamResult& result : results) write(junit_case(result));
  write("  </testsuite>\n</testsuites>\n");
}

void write_html_report(std::span<const StreamResult> results, const WriteText& write) {
  const std::size_t failed = count_failures(results);
  write(fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Vaquita: {0} failed, {1} passed</title>
<style>{2}</style>
<h1><span class="failed">{0} failed</span>, <span class="passed">{1} passed</span></h1>
)",
                    failed, results.size() - failed, report_style));
  for (const StreamResult& result : results) {
    if (!result.passed()) write_html_failure(result, write);
  }
  write_html_warnings(results, write);
  write("<details><summary>Passed</summary><ul>");
  for (const StreamResult& result : results) {
    if (result.passed()) write("<li>" + escape_markup(result.stream.string()) + "</li>\n");
  }
  write(fmt::format("</ul></details>\n<script>{}</script>\n</html>\n", report_script));
}

}  // namespace vaquita::cli
