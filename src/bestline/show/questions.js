// Asks questions that are plain data. With no kernel to deal more, it shuffles those that it has.

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function render({ model, el }) {
  const box = add(el, "div", { className: "bestline-questions", tabIndex: 0, role: "group" });
  const [score, question, pictures, options, reason] = ["p", "p", "div", "div", "p"].map((tag) => add(box, tag));
  const next = add(box, "button", { className: "next", onclick: () => (ask(), box.focus()) });
  question.ariaLive = reason.ariaLive = "polite";
  const round = model.get("round"); // 0 for a drill that never ends
  let waiting = [], item, marks = [], answered;

  function tell(name, value) {
    model.set(name, value);
    model.save_changes?.();
  }

  function ask() {
    if (marks.length === round) marks = [];
    if (!waiting.length) waiting = [...model.get("items")];
    [item] = waiting.splice(Math.random() * waiting.length, 1);
    if (waiting.length === 3) tell("deals", model.get("deals") + 1); // early, so nobody waits
    question.textContent = box.ariaLabel = item.question;
    for (const part of [pictures, options, reason]) part.replaceChildren();
    for (const { url, alt } of item.pictures) add(pictures, "img", { src: url, alt });
    item.options.forEach((words, i) => {
      const button = add(options, "button", { onclick: () => choose(i) });
      button.append(add(button, "b", { textContent: i + 1 }), words);
    });
    reason.append("Click an answer.");
    add(reason, "span", { className: "keys", textContent: " Or press its number." });
    answered = false;
    keepScore();
  }

  function keepScore() {
    const place = `Question ${marks.length + !answered}${round ? ` of ${round}` : ""}.`;
    const total = marks.length ? ` Score: ${marks.filter(Boolean).length} of ${marks.length}.` : "";
    score.textContent = item.right === null ? "Predict first." : place + total;
    next.textContent = marks.length === round && answered ? "Another round (Enter)" : "Next (Enter)";
    next.hidden = !answered;
  }

  function choose(i) {
    const buttons = [...options.children];
    if (item.right === null) {
      buttons.forEach((button, j) => (button.ariaPressed = i === j));
      reason.textContent = "Now go on, and see whether you are right.";
      return tell("chosen", i);
    }
    if (answered) return;
    answered = true;
    marks.push(i === item.right);
    for (const button of buttons) button.ariaDisabled = true;
    Object.assign(buttons[i], { className: "wrong" }).firstChild.textContent = "✗";
    Object.assign(buttons[item.right], { className: "right" }).firstChild.textContent = "✓";
    const correction = `No. ${item.reasons[i]}\nThe answer: ${item.options[item.right]}.`;
    reason.textContent = `${i === item.right ? "Right." : correction} ${item.reasons[item.right]}`;
    keepScore();
    next.focus();
  }

  box.addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    if (ctrlKey || metaKey || altKey || (shiftKey && key === "Enter")) return;
    event.stopPropagation(); // to JupyterLab, "1" means "turn this cell into a heading"
    if (item.options[key - 1] && !event.repeat) choose(key - 1);
    else if (key === "Enter" && answered && event.target !== next) next.focus();
  });
  model.on("change:items", () => waiting.push(...model.get("items")));
  ask();
  if (item.right === null && model.get("chosen") >= 0) choose(model.get("chosen"));
}

export default { render };
