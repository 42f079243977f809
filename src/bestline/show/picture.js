// Moves marks over a backdrop. Python has already turned every number into pixels.

const NARROW = 480; // px. Below this width, the backdrop that was drawn for phones is used.

function add(parent, tag, attributes = {}) {
  const node = ["svg", "image", "g", "path"].includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return parent.appendChild(node);
}

// Each panel shows its own strip of the one backdrop, so a narrow window can stack them.
// Returns a layer for each panel's marks, in the wide backdrop's pixels and with y upwards.
function buildPanels(row, stage, narrow) {
  const { url, width, height, panels } = (narrow && stage.narrow) || stage.wide;
  row.replaceChildren();
  row.style.maxWidth = `${width / 2}px`;
  let pair; // panels wrap in twos, so that four never leave one alone in its row
  return panels.map(({ strip, plot }, i) => {
    if (i % 2 === 0) pair = add(row, "div", { class: panels.length === 4 ? "pair" : "loose" });
    const svg = add(pair, "svg", { viewBox: strip.join(" ") });
    svg.style.setProperty("--strip", strip[2]);
    add(svg, "image", { href: url, width, height });
    const frame = add(add(svg, "g", { transform: `matrix(1 0 0 -1 0 ${height})` }), "svg", {
      x: plot[0],
      y: plot[1],
      width: plot[2],
      height: plot[3],
      viewBox: stage.wide.panels[i].plot.join(" "),
      preserveAspectRatio: "none",
    });
    return add(frame, "g");
  });
}

function paint({ kind, colour, size, opacity, dashed }) {
  const stroke = { class: "bestline-mark", stroke: colour, "stroke-width": size / 2 };
  if (kind === "area") return { ...stroke, fill: colour, "fill-opacity": opacity };
  return {
    ...stroke,
    fill: "none",
    opacity,
    "stroke-linejoin": "bevel", // no arc to paint at each corner of a jagged trail
    "stroke-linecap": kind === "dots" ? "round" : "butt",
    "stroke-dasharray": dashed ? `${1.85 * size} ${0.8 * size}` : "none",
  };
}

function pointsShown({ windows }, frame) {
  const i = Math.min(2 * frame, windows.length - 2); // a mark with fewer frames stays at its last
  return [windows[i], windows[i + 1]];
}

// A dot is a stroke of no length with round ends. A null lifts the pen.
// While a film plays, `position` falls between frames, and each point glides from where it was.
function outline(mark, position) {
  const [start, stop] = pointsShown(mark, Math.ceil(position));
  const [oldStart, oldStop] = pointsShown(mark, Math.floor(position));
  const toGo = Math.ceil(position) - position;
  let d = "";
  let pen = "M";
  for (let i = start; i < stop; i++) {
    if (mark.x[i] === null) {
      pen = "M";
      continue;
    }
    const old = oldStop > oldStart ? Math.min(oldStart + i - start, oldStop - 1) : i;
    const glide = (values) => values[i] + toGo * ((values[old] ?? values[i]) - values[i]);
    const place = `${glide(mark.x)} ${glide(mark.y)}`;
    d += mark.style.kind === "dots" ? `M${place}h0` : pen + place;
    pen = "L";
  }
  return d;
}

// A wide stroke over a mark. Dragging it moves each of its sliders to the stop nearest the hand.
function addGrip(layer, { kind, colour, drags }, sliders) {
  const grip = add(layer, "path", { class: `bestline-grip ${kind}`, stroke: colour });
  const row = layer.closest(".bestline-panels"); // unlike the grip, it outlives each scene
  const hand = (event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(layer.getScreenCTM().inverse());

  grip.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  grip.addEventListener("pointerdown", (down) => {
    down.preventDefault();
    const offsets = drags.map(({ slider, axis, at }) => at[sliders[slider].value] - hand(down)[axis]);
    row.setPointerCapture(down.pointerId);
    row.classList.add("dragging");
    row.onpointermove = (move) => {
      drags.forEach(({ slider, axis, at }, i) => {
        const gaps = at.map((place) => Math.abs(place - offsets[i] - hand(move)[axis]));
        sliders[slider].value = gaps.indexOf(Math.min(...gaps));
      });
      sliders[drags[0].slider].dispatchEvent(new Event("input"));
    };
    row.onlostpointercapture = () => {
      row.onpointermove = null;
      row.classList.remove("dragging");
    };
  });
  return grip;
}
