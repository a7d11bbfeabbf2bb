// The HTML report, in a real browser.
#include <unistd.h>

#include "frontend/cli/workspace.hpp"

namespace vaquita::test {
namespace {

/// Uses the page, and replaces it with what it saw.
constexpr const char* report_visitor = R"js(<script>
addEventListener("load", () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const readouts = () => all("output").map((output) => output.value).join(" / ");
  const seen = [`images: ${all("img").map((image) => image.naturalWidth)}`, `start: ${readouts()}`];

  const [heat] = all(".heat"), box = heat.getBoundingClientRect(), scale = box.width / 64;
  heat.dispatchEvent(new PointerEvent("pointermove",
      { clientX: box.left + 24.5 * scale, clientY: box.top + 20.5 * scale }));
  seen.push(`pointer: ${readouts()}`);
  const [, canvas] = all("canvas");
  canvas.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
  const centre = canvas.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1);
  seen.push(`magnified: ${centre.data}`);

  const [slider] = all("input");
  slider.value = 25;
  slider.dispatchEvent(new Event("input"));
  seen.push(`wipe: ${getComputedStyle(all(".top")[0]).clipPath}`);
  seen.push(`heading: ${encodeURI(all("h2")[0].textContent).replaceAll("&", "+")}`);
  seen.push(`requests: ${performance.getEntriesByType("resource").length}`);
  document.body.textContent = seen.join("\n");
});
</script>)js";

}  // namespace

TEST_CASE("the report shows a failure, magnifies it and wipes between its images", "[.][browser]") {
  const Workspace here;
  here.put(awkward_name + ".dff", Film{red});
  here.succeed("vaquita test . --source color --update");
  here.put(awkward_name + ".dff", Film{green});
  CHECK(here.shell("vaquita test . --source color --report report.html").code == 1);
  CHECK_THAT(here.text("report.html"), ContainsSubstring("<li>256 pixels: frame 0, draw 1 at"));

  write_file(here / "visit.html", here.text("report.html") + report_visitor);
  const Outcome browser = here.shell(
      fmt::format("'{}' --headless --disable-gpu --disable-quic --no-first-run --disable-sync "
                  "--disable-background-networking --disable-component-update {} "
                  "--user-data-dir=profile --dump-dom \"file://$PWD/visit.html\"",
                  VAQUITA_CHROMIUM, geteuid() == 0 ? "--no-sandbox" : ""));
  INFO(browser.err);
  const std::string seen =
      browser.out.substr(std::min(browser.out.find("<body>"), browser.out.size()));
  for (const char* expected :
       {"images: 64,64,64,64,64\n", "start: (8, 8) = 255 0 0 255 / (8, 8) = 0 255 0 255\n",
        "pointer: (24, 20) = 0 0 255 255 / (24, 20) = 0 0 255 255\n", "magnified: 0,255,0,255\n",
        "wipe: inset(0px 75% 0px 0px)\n", "heading: ./%3Cimg%20src=x%20onerror=alert(1)%3E+%22'",
        "requests: 0"}) {
    CHECK_THAT(seen, ContainsSubstring(expected));
  }
}

}  // namespace vaquita::test
