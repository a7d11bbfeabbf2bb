// SDL would take every key and every turn of the wheel. This leaves the browser its own shortcuts,
// such as those that reload, zoom and go back. It has to listen before SDL does.
'use strict';

function shareInputWithBrowser() {
  const viewersWithCtrl = /^(Control|Shift|Arrow.*|Backspace|[acsxyz])$/i;
  const leaveToBrowser = (type, test) => addEventListener(type, event => {
    if (test(event)) event.stopImmediatePropagation();
  }, true);
  leaveToBrowser('keydown', event =>
    event.metaKey || event.altKey || (event.ctrlKey && !viewersWithCtrl.test(event.key)));
  leaveToBrowser('keypress', event => event.metaKey || (event.ctrlKey && !event.altKey));
  leaveToBrowser('wheel', event => event.ctrlKey);
  document.getElementById('canvas').addEventListener('contextmenu', event => event.preventDefault());
}
