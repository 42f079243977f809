// Stands in for the kernel behind a drill or a prediction. book_player.py puts
// `import player from ...` and unpack.js above, and _static/store.js keeps the predictions.

async function start(host) {
  const state = await unpack(host);
  const key = `prediction/${state.items[0].question}`;
  state.chosen = store.get(key) ?? -1;
  const set = (name, value) => name === "chosen" && store.set(key, value);
  host.replaceChildren();
  player.render({ model: { get: (name) => state[name], set, on() {} }, el: host });
}

document.querySelectorAll(".book-questions").forEach(start);
