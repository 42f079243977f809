// Stands in for the kernel: it looks up the scenes that book_scenes.py packed, and hands them to
// the course's own script. book_player.py puts `import player from ...` and unpack.js above.

function addUp(steps) {
  let pen = 0;
  return steps.map((step) => (step === null ? null : (pen += step)));
}

function sceneAt({ stage, scenes, parts, words }, stops) {
  const place = stops.reduce((n, stop, i) => n * stage.sliders[i].stops.length + stop, 0);
  const marks = scenes[place].marks.map(([x, y, windows, style]) => ({
    x: addUp(parts[x]),
    y: addUp(parts[y]),
    windows: parts[windows],
    style: parts[style],
  }));
  const columns = scenes[place].words.map((column) => words[column]);
  const caption = (_, frame) => columns.flatMap((column) => column[frame] ?? []).join(" ");
  return JSON.stringify({ marks, captions: columns[0].map(caption), stops });
}

// As much of a widget's model as the course's script uses.
function makeModel(packed) {
  const state = { stage: packed.stage, scene: sceneAt(packed, packed.stops) };
  let redraw;
  return {
    get: (name) => state[name],
    on: (_event, listener) => (redraw = listener),
    send: (stops) => {
      state.scene = sceneAt(packed, stops);
      redraw();
    },
  };
}

async function start(host) {
  const model = makeModel(await unpack(host));
  host.replaceChildren(); // the still picture has done its job
  player.render({ model, el: host });
}

document.querySelectorAll(".book-explorable").forEach(start);
