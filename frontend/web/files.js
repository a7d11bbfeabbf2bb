// Carries files into the program's file system, which lies in the page's memory, and out again.
'use strict';

class Files {
  // Of several files, the first of these kinds is opened. The rest may be what it needs.
  static kinds = ['.dol', '.dff', '.gxs', '.glb', '.gltf', '.obj', '.elf'];
  static mostBytes = 2 ** 30;
  static mostFiles = 10000;

  constructor(fileSystem, call) {
    this.fs = fileSystem;
    this.call = call;
    this.count = 0;
    this.fs.chdir(this.makeFolder());

    this.picker = document.getElementById('picker');
    this.picker.addEventListener('change', () => {
      this.open([...this.picker.files]);
      this.picker.value = '';
    });
    addEventListener('dragover', event => event.preventDefault());
    addEventListener('drop', event => {
      event.preventDefault();
      const items = [...event.dataTransfer.items].filter(item => item.kind === 'file');
      this.open(items.map(item => item.webkitGetAsEntry() ?? item.getAsFile()));
    });
  }

  pick() {
    this.picker.click();
  }

  download(path) {
    const link = document.createElement('a');
    link.href = URL.createObjectURL(new Blob([this.fs.readFile(path)], {type: 'application/octet-stream'}));
    link.download = path.split('/').pop();
    link.click();
    this.fs.unlink(path);
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  }

  // Takes files, and entries for files or folders.
  async open(sources) {
    if (sources.length === 0) return;
    let contents, main;
    try {
      const files = new Map();
      for (const source of sources) await Files.gather(source, '', files);
      main = Files.choose([...files.keys()]);
      contents = await Files.read(files);
    } catch (error) {
      this.call('warn', `${sources[0].name}: ${error.message}`);
      return;
    }
    // They get a folder of their own, so that what is playing keeps its files if they are refused.
    const before = this.fs.cwd();
    const folder = this.makeFolder();
    this.fs.chdir(folder);
    for (const [path, bytes] of contents) {
      this.fs.mkdirTree(`${folder}/${path}`.replace(/[^/]*$/, ''));
      this.fs.writeFile(path, bytes, {canOwn: true});
    }
    const opened = this.call('open_file', main);
    if (!opened) this.fs.chdir(before);
    this.remove(opened ? before : folder);
  }

  // Adds a file, or all those under a folder, to a map from paths to files.
  static async gather(source, folder, files) {
    const ask = (object, method) => new Promise((resolve, reject) => object[method](resolve, reject));
    const path = folder + source.name;
    if (files.size === Files.mostFiles) throw new Error(`a page can take ${Files.mostFiles} files at most`);
    if (!source.isDirectory) {
      files.set(path, source.isFile ? await ask(source, 'file') : source);
      return;
    }
    const reader = source.createReader();
    for (let entries; (entries = await ask(reader, 'readEntries')).length > 0;) {
      for (const entry of entries) await Files.gather(entry, `${path}/`, files);
    }
  }

  static choose(paths) {
    // macOS leaves a ._NAME beside each file that it has copied to a card or an archive.
    const visible = paths.filter(path => !/(^|\/)\._/.test(path)).sort();
    for (const kind of Files.kinds) {
      const found = visible.find(path => path.toLowerCase().endsWith(kind));
      if (found) return found;
    }
    throw new Error(`expected one of these kinds of file: ${Files.kinds.join(' ')}`);
  }

  static async read(files) {
    if ([...files.values()].reduce((sum, file) => sum + file.size, 0) > Files.mostBytes)
      throw new Error('a page can take 1 GiB at most');
    const contents = new Map();
    for (const [path, file] of files) contents.set(path, new Uint8Array(await file.arrayBuffer()));
    return contents;
  }

  makeFolder() {
    const folder = `/files/${++this.count}`;
    this.fs.mkdirTree(folder);
    return folder;
  }

  remove(path) {
    if (!this.fs.isDir(this.fs.lstat(path).mode)) return this.fs.unlink(path);
    for (const name of this.fs.readdir(path)) {
      if (name !== '.' && name !== '..') this.remove(`${path}/${name}`);
    }
    this.fs.rmdir(path);
  }
}
