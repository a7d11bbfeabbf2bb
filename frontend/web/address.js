// Keeps the address and the viewer in step. A lesson is #NAME?CONTROL=VALUE&CONTROL=VALUE, and a
// browser sends none of that to the server.
'use strict';

class Address {
  constructor(call) {
    this.call = call;
    // A lesson's name, 'gallery' or 'file'. Each change of view is an entry in the history.
    this.view = null;
    this.fragment = '';
    // Whether the next view needs a new entry. One that the address has asked for has its own.
    this.pushes = false;
    addEventListener('popstate', () => this.visit());
    // Browsers refuse to change the address as often as a slider moves.
    setInterval(() => this.write(), 400);
    this.visit();
  }

  // Anyone can have written the address. It reaches the viewer only as names and values to look up.
  visit() {
    const longest = 2000;
    const [, name, query] = location.hash.slice(1).match(/^([^?]*)\??(.*)$/s);
    const settings = [...new URLSearchParams(query)].map(pair => pair.join('='));
    const tooLong = location.hash.length > longest;
    const went = tooLong ? this.call('visit', '', '')
                         : this.call('visit', name.toLowerCase(), settings.join('\n'));
    if (tooLong) this.call('warn', 'The address is too long to be that of a lesson.');
    // If the viewer has stayed where it was, it gets back its entry in the history.
    this.pushes = !went;
    this.view = null;
  }

  // The settings are NAME=VALUE, one to a line.
  show(lesson, settings, isFile) {
    const view = lesson || (isFile ? 'file' : 'gallery');
    const encode = text => encodeURIComponent(text).replace(/%2C/g, ',');
    const query = settings.split('\n').map(line => line.split('=').map(encode).join('=')).join('&');
    const moved = view !== this.view;
    if (moved && this.pushes) {
      this.write();
      history.pushState(null, '');
    }
    this.view = view;
    this.fragment = lesson && `#${lesson}${query && '?'}${query}`;
    this.pushes = true;
    if (moved) this.write();
  }

  write() {
    if (this.view !== null && this.fragment !== location.hash)
      history.replaceState(null, '', this.fragment || location.pathname + location.search);
  }
}
