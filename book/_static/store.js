// What the reader has answered, kept in this browser. Each book on a site has its own.
const BOOK = new URL("..", document.currentScript.src);

const store = {
  prefix: `bestline:${BOOK.pathname}`,
  unsaved: new Map(), // what the browser refused to keep: it lasts until the page is closed

  get(key) {
    try {
      return this.unsaved.get(key) ?? JSON.parse(localStorage.getItem(this.prefix + key));
    } catch {
      return null;
    }
  },

  set(key, value) {
    try {
      localStorage.setItem(this.prefix + key, JSON.stringify(value));
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, value);
    }
    dispatchEvent(new Event("storage"));
  },

  // All that is kept in a folder such as "answer/", by the rest of its key.
  all(folder) {
    const keys = [...this.unsaved.keys()];
    try {
      const ours = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
      keys.push(...ours.map((key) => key.slice(this.prefix.length)));
    } catch {}
    const inside = keys.filter((key) => key.startsWith(folder)).sort();
    return Object.fromEntries(inside.map((key) => [key.slice(folder.length), this.get(key)]));
  },
};
