// The sliders, the film's clock and the words around the picture. picture.js goes above this line.

const FIRST_FRAME = 730; // ms. A film speeds up as it goes: frame 4 comes after twice this time.
const PATIENCE = 1500; // ms to wait for Python, before saying that the picture is out of date
const IN_FLIGHT = 3; // scenes asked for at once, so that a drag does not wait out each round trip

function addSlider(parent, label) {
  const row = add(parent, "label");
  add(row, "span").textContent = label;
  const input = add(row, "input", { type: "range", "aria-label": label, autocomplete: "off" });
  add(row, "span", { "aria-hidden": "true" });
  input.addEventListener("keydown", (event) => {
    // JupyterLab has its own uses for these keys.
    if (/^(Arrow|Page|Home|End)/.test(event.key)) event.stopPropagation();
  });
  return input;
}

// Shift+Enter moves on to the next cell before the picture exists, and would leave it off screen.
// It goes to the foot of the window, as the words after it give the answer away.
function stayInView(el) {
  const cell = el.closest(".jp-Cell");
  if (cell?.nextElementSibling?.matches(".jp-mod-active")) el.scrollIntoView({ block: "end" });
}

function render({ model, el }) {
  const stage = model.get("stage");
  el.classList.add("bestline-explorable");
  const controls = add(el, "div", { class: "bestline-controls" });
  const sliders = stage.sliders.map(({ label }) => addSlider(controls, label));
  const scrubber = addSlider(controls, "Scrub");
  add(el, "p", { class: "bestline-notice", role: "alert" }).textContent = model.get("notice");
  const row = add(el, "div", { class: "bestline-panels", role: "img", "aria-label": stage.alt });
  const footer = add(el, "div", { class: "bestline-footer" });
  const button = add(footer, "button", { type: "button" });
  const caption = add(footer, "p", { class: "bestline-caption" });

  let narrow = false;
  let layers = buildPanels(row, stage, narrow);
  let scene, paths;
  let position = Infinity; // in frames; Infinity is the end of any film, however long
  let playing = null;
  let waiting = null;
  let asked, unanswered = 0;
  const last = () => scene.captions.length - 1;
  const stops = () => sliders.map((slider) => slider.valueAsNumber);

  function draw() {
    const now = Math.min(position, last());
    for (const [path, mark] of paths) path.setAttribute("d", outline(mark, now));
    caption.textContent = scene.captions[Math.floor(now)];
    scrubber.value = Math.floor(now);
  }

  function cast() {
    scene = JSON.parse(model.get("scene"));
    for (const layer of layers) layer.replaceChildren();
    paths = scene.marks.map((mark) => [add(layers[mark.style.panel], "path", paint(mark.style)), mark]);
    for (const mark of scene.marks.filter(({ style }) => style.drags.length)) {
      paths.push([addGrip(layers[mark.style.panel], mark.style, sliders), mark]);
    }
    button.hidden = scrubber.parentNode.hidden = last() === 0;
    scrubber.max = last();
    draw();
    clearTimeout(waiting);
    waiting = null;
    el.classList.remove("bestline-stale");
    watch();
  }

  function receive() {
    unanswered = Math.max(unanswered - 1, 0);
    cast();
    ask();
  }

  function watch() {
    if (String(stops()) === String(scene.stops)) return;
    waiting ??= setTimeout(() => {
      waiting = null;
      el.classList.toggle("bestline-stale", String(stops()) !== String(scene.stops));
    }, PATIENCE);
  }

  function showStops() {
    sliders.forEach((slider, i) => {
      const words = stage.sliders[i].stops[slider.value];
      slider.nextSibling.textContent = words;
      slider.setAttribute("aria-valuetext", words);
    });
  }

  function setSliders() {
    sliders.forEach((slider, i) => {
      slider.max = stage.sliders[i].stops.length - 1;
      slider.value = JSON.parse(model.get("scene")).stops[i];
    });
    asked = String(stops());
    showStops();
  }

  function ask() {
    showStops();
    watch(); // first, since sending to a kernel that has gone throws
    if (String(stops()) !== asked && unanswered < IN_FLIGHT) {
      asked = String(stops());
      unanswered++;
      model.send(stops());
    }
  }

  // At rest the picture shows a whole frame, and never a glide between two.
  function restAt(frame) {
    cancelAnimationFrame(playing);
    playing = null;
    position = frame < last() ? Math.floor(frame) : Infinity;
    button.textContent = "Play";
    caption.setAttribute("aria-live", "polite");
    draw();
  }

  function play() {
    button.textContent = "Pause";
    caption.setAttribute("aria-live", "off"); // sixty announcements a second would help nobody
    let clock = position < last() ? Math.sqrt(position) : 0;
    let before = null;
    const tick = (now) => {
      clock += Math.min(now - (before ?? now), 100) / FIRST_FRAME;
      before = now;
      position = clock ** 2;
      if (position >= last()) return restAt(position);
      draw();
      playing = requestAnimationFrame(tick);
    };
    playing = requestAnimationFrame(tick);
  }

  const resizing = new ResizeObserver(() => {
    if (!el.clientWidth || narrow === el.clientWidth < NARROW) return;
    narrow = !narrow;
    requestAnimationFrame(() => {
      layers = buildPanels(row, stage, narrow);
      cast();
    });
  });

  for (const slider of sliders) slider.addEventListener("input", ask);
  scrubber.addEventListener("input", () => restAt(scrubber.valueAsNumber));
  button.addEventListener("click", () => (playing === null ? play() : restAt(position)));
  model.on("change:scene", receive);
  setSliders();
  cast();
  restAt(position);
  resizing.observe(el);
  setTimeout(() => stayInView(el), 100);
  return () => {
    resizing.disconnect();
    cancelAnimationFrame(playing);
  };
}

export default { render };
