// Loads the program, and gives it a turn at each refresh of the display. main.cpp is the other side.
'use strict';

const element = id => document.getElementById(id);
const canvas = element('canvas');
let stopped = false;

// Covers the page with the reason why it cannot go on.
function stop(message, mayPass) {
  if (stopped) return;
  stopped = true;
  element('message').textContent = message;
  element('progress').hidden = true;
  element('reload').hidden = !mayPass;
  element('cover').hidden = false;
}

// The name of something that the program needs and this browser lacks, if there is any.
function missingFeature() {
  if (typeof WebAssembly !== 'object') return 'WebAssembly';
  // Each trial is a module of one function, whose instructions are given.
  const knows = (...code) => WebAssembly.validate(new Uint8Array([
    0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0,
    10, code.length + 4, 1, code.length + 2, 0, ...code, 11]));
  if (!knows(0x41, 0, 0xFD, 0x0F, 0x1A)) return 'WebAssembly SIMD';  // i8x16.splat of 0, dropped
  if (!knows(0x06, 0x40, 0x19, 0x0B)) return 'WebAssembly exceptions';  // try, catch_all, end
  return null;
}

function hasGpu() {
  const gl = document.createElement('canvas').getContext('webgl', {failIfMajorPerformanceCaveat: true});
  // Not every browser counts an imitation of a GPU as a caveat.
  const info = gl?.getExtension('WEBGL_debug_renderer_info');
  const name = info ? gl.getParameter(info.UNMASKED_RENDERER_WEBGL) : '';
  return gl !== null && !/SwiftShader|llvmpipe|Basic Render/.test(name);
}

// The file is compiled while it arrives. A host need not know its type, nor tell its real length.
async function instantiate(imports) {
  const response = await fetch('vaquita.wasm');
  if (!response.ok) throw new Error(`vaquita.wasm: error ${response.status}`);
  const progress = element('progress');
  const length = Number(response.headers.get('Content-Length'));
  // The length is that of the compressed file, and what is counted is about three times as much.
  const expected = response.headers.has('Content-Encoding') ? 3 * length : length;
  let loaded = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      loaded += chunk.length;
      if (expected > 0) progress.value = loaded / expected;
      output.enqueue(chunk);
    },
  });
  const counted = new Response(response.body.pipeThrough(counter), {headers: {'Content-Type': 'application/wasm'}});
  return WebAssembly.instantiateStreaming(counted, imports);
}

function loadProgram() {
  return new Promise((resolve, reject) => loadVaquita({
    canvas,
    instantiateWasm(imports, done) {
      instantiate(imports).then(result => done(result.instance, result.module)).catch(reject);
      return {};
    },
  }).then(resolve, reject));
}

// Returns a function that gives the canvas's size in the screen's own pixels.
function watchSize() {
  let exact = null;
  const observer = new ResizeObserver(([entry]) => exact = entry.devicePixelContentBoxSize[0]);
  if ('devicePixelContentBoxSize' in ResizeObserverEntry.prototype)
    observer.observe(canvas, {box: 'device-pixel-content-box'});
  // Only the browser knows which way it has rounded, but what it last said may be out of date.
  const pixels = (cssPixels, told) => {
    const near = Math.round(cssPixels * devicePixelRatio);
    return Math.max(1, Math.abs(told - near) <= 2 ? told : near);
  };
  return () => {
    const box = canvas.getBoundingClientRect();
    return {width: pixels(box.width, exact?.inlineSize), height: pixels(box.height, exact?.blockSize)};
  };
}

function run(program) {
  // Calls a function of main.cpp with strings. The viewer shows what is wrong with a file by
  // itself, so whatever is thrown this far leaves it in no state to go on.
  const call = (name, ...texts) => {
    try {
      return !stopped && program.ccall(name, 'boolean', texts.map(() => 'string'), texts);
    } catch (error) {
      console.error(error);
      const reason = error instanceof WebAssembly.Exception ? program.getExceptionMessage(error).pop() : error.message;
      stop(`Vaquita has had to stop: ${/bad_alloc/.test(reason) ? 'it has run out of memory' : reason}.`, true);
      return false;
    }
  };

  shareInputWithBrowser();
  const files = new Files(program.FS, call);
  let title = document.title;
  program.page = {
    size: watchSize(),
    scale: () => Math.min(Math.max(devicePixelRatio, 0.5), 6),
    hasGpu,
    setTitle: text => title = text,
    setNotices: text => {
      if (text && element('notices').textContent !== text) element('notices').textContent = text;
    },
    toggleFullscreen: () =>
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.(),
    copy: async text => {
      try {
        await navigator.clipboard.writeText(text);
      } catch {
        call('warn', 'The browser does not let this page use the clipboard.');
      }
    },
    pickFiles: () => files.pick(),
    download: path => files.download(path),
    showPlace: (...place) => address.show(...place),
  };
  const address = new Address(call);

  // The title counts frames, which would make a tab flicker.
  setInterval(() => document.title = title, 250);
  addEventListener('paste', event => call('paste', event.clipboardData.getData('text').slice(0, 1000)));
  addEventListener('beforeunload', event => call('has_unsaved_edits') && event.preventDefault());
  canvas.addEventListener('webglcontextlost', () => stop('The browser has taken its graphics away from this page.', true));

  (function takeTurn() {
    call('take_turn');
    if (stopped) return;
    element('cover').hidden = true;
    requestAnimationFrame(takeTurn);
  })();
}

function start() {
  element('reload').addEventListener('click', () => location.reload());
  const missing = missingFeature();
  if (missing)
    return stop(`This browser lacks ${missing}. Vaquita needs Chrome or Edge 95, Firefox 102 or Safari 16.4, or later.`);
  if (location.protocol === 'file:')
    return stop('A browser runs this page only from a web server. In its folder, run "python3 -m http.server", and open the address that it prints.');
  element('progress').hidden = false;
  loadProgram().then(run).catch(error => stop(`Vaquita could not be loaded: ${error.message}.`, true));
}

start();
