// Files come as classic scripts, which hand their content to the element that asked for them.

// The page asked for the engine with the version of its content, which no cache can mistake for an older one.
const VERSION = new URL(document.currentScript.src).search;

export class Loader {
  constructor(root, unavailable) {
    Object.assign(this, { root, unavailable, loaded: new Map() });
  }

  // Each file is fetched and unpacked once. One that failed is asked for again the next time.
  load(path, unpack = (content) => content) {
    if (this.loaded.has(path)) return this.loaded.get(path);
    const script = document.createElement("script");
    const content = new Promise((deliver, reject) => {
      // A host may answer with a page of its own, which loads and delivers nothing.
      Object.assign(script, { src: this.root + path + VERSION, deliver, onload: reject, onerror: reject });
    });
    const failed = (cause) => {
      this.loaded.delete(path);
      throw new Error(this.unavailable, { cause });
    };
    this.loaded.set(path, content.then(unpack).catch(failed).finally(() => script.remove()));
    document.head.append(script);
    return this.loaded.get(path);
  }

  // A part of the engine that most searches do without. `modules` is the table that bundling.py keeps.
  part(name) {
    return this.load(`search/${name}.js`, (link) => link(modules));
  }
}
