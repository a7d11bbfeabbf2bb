// Adds a wipe slider and a magnifier to every mismatch whose two images have the same size.
"use strict";

const reach = 8; // How many pixels the magnifier shows on each side of the chosen one.
const cell = 16;

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function addFigure(parent, caption) {
  const figure = add(parent, "figure");
  add(figure, "figcaption", { textContent: caption });
  return figure;
}

function pixelsOf(image) {
  const { naturalWidth: width, naturalHeight: height } = image;
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, width, height).data;
}

function addWipe(parent, expected, actual) {
  const figure = addFigure(parent, "Wipe: expected on the left, actual on the right");
  const wipe = add(figure, "div", { className: "wipe" });
  add(wipe, "img", { src: actual.src, alt: "Actual" });
  add(wipe, "img", { src: expected.src, alt: "Expected", className: "top" });
  const slider = add(figure, "input", { type: "range", step: 0.1, value: 50, ariaLabel: "Wipe" });
  slider.oninput = () => wipe.style.setProperty("--at", `${slider.value}%`);
  slider.oninput();
}

// Returns a function that moves it to a pixel.
function addMagnifier(parent, image, pixels) {
  const figure = addFigure(parent, `${image.alt}, magnified`);
  const side = 2 * reach + 1;
  const canvas = add(figure, "canvas", { width: side * cell, height: side * cell, tabIndex: 0 });
  const readout = add(figure, "output");
  const context = canvas.getContext("2d");
  context.imageSmoothingEnabled = false;
  return (x, y) => {
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.drawImage(image, x - reach, y - reach, side, side, 0, 0, canvas.width, canvas.height);
    for (const [colour, gap] of [["#000", 1.5], ["#fff", 0.5]]) {
      context.strokeStyle = colour;
      context.strokeRect(reach * cell - gap, reach * cell - gap, cell + 2 * gap, cell + 2 * gap);
    }
    const start = 4 * (y * image.naturalWidth + x);
    readout.value = `(${x}, ${y}) = ${pixels.slice(start, start + 4).join(" ")}`;
  };
}

function worstPixel(first, second) {
  let worst = 0;
  const error = (index) => Math.abs(first[index] - second[index]);
  for (let index = 0; index < first.length; ++index) {
    if (error(index) > error(worst)) worst = index;
  }
  return worst >> 2;
}

function addTools(article) {
  const images = [".expected", ".actual"].map((kind) => article.querySelector(kind));
  const { naturalWidth: width, naturalHeight: height } = images[0];
  const pixels = images.map(pixelsOf);
  const tools = add(article, "div", { className: "tools" });
  addWipe(tools, ...images);
  const magnifiers = images.map((image, index) => addMagnifier(tools, image, pixels[index]));

  let x = 0, y = 0, pinned = false;
  const moveTo = (column, row) => {
    x = Math.min(Math.max(Math.floor(column), 0), width - 1);
    y = Math.min(Math.max(Math.floor(row), 0), height - 1);
    for (const magnify of magnifiers) magnify(x, y);
  };
  const follow = ({ target, offsetX, offsetY }) =>
    moveTo((offsetX * width) / target.clientWidth, (offsetY * height) / target.clientHeight);
  for (const image of article.querySelectorAll("img")) {
    image.title = "Point to magnify; click to hold or release";
    image.onpointermove = (event) => pinned || follow(event);
    image.onclick = (event) => {
      pinned = !pinned;
      follow(event);
    };
  }
  for (const canvas of tools.querySelectorAll("canvas")) {
    canvas.title = "Click, then move with the arrow keys";
    canvas.onkeydown = (event) => {
      const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
      if (!step) return;
      event.preventDefault();
      moveTo(x + step[0], y + step[1]);
    };
  }
  const worst = worstPixel(...pixels);
  moveTo(worst % width, worst / width);
}

addEventListener("load", () => {
  for (const heatMap of document.querySelectorAll(".heat")) addTools(heatMap.closest("article"));
});
