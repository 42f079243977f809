// The exercises. `answer/NAME` is the last answer that was checked, and `draft/NAME` is the box's text.
const NEEDS_SERVER =
  "Checking code needs the book to come from a web server, and this page was opened from a file. " +
  "In the book's folder, run “python -m http.server --bind 127.0.0.1”, and open the address that it prints.";
const ENDLESS = "Your code did not finish, so it was stopped. Can its loop ever end?";
const exercises = [...document.querySelectorAll(".book-exercise")];
const served = location.protocol !== "file:";

function showVerdict(exercise, { status, html }) {
  exercise.querySelector(".book-verdict").innerHTML = html;
  exercise.dataset.status = status;
}

function setUpChoice(exercise) {
  const key = `answer/${exercise.dataset.name}`;
  const buttons = [...exercise.querySelectorAll("[data-verdict]")];
  const asCode = (button) => `answer = "${button.value}"`;
  const choose = (chosen) => {
    const verdict = JSON.parse(chosen.dataset.verdict);
    for (const button of buttons) button.ariaPressed = button === chosen;
    showVerdict(exercise, verdict);
    store.set(key, { answer: asCode(chosen), status: verdict.status, mistake: verdict.mistake });
  };
  for (const button of buttons) {
    button.onclick = () => choose(button);
    if (asCode(button) === store.get(key)?.answer) choose(button);
  }
}

// As in a notebook: what was last run in each cell above, or else the blank. Not what never ended.
function answersAbove(exercise) {
  return exercises.slice(0, exercises.indexOf(exercise)).flatMap((above) => {
    const box = above.querySelector("textarea");
    const saved = store.get(`answer/${above.dataset.name}`);
    const code = saved && saved.mistake !== ENDLESS ? saved.answer : box?.defaultValue;
    return box ? [[above.dataset.name, code]] : [];
  });
}

// A right answer fails if it calls a wrong one, or one that was corrected but not checked.
function warnOfAnswersAbove(exercise, code) {
  const doubtful = answersAbove(exercise).filter(([name, checked]) => {
    const passed = store.get(`answer/${name}`)?.status === "right";
    const edited = (store.get(`draft/${name}`) ?? checked) !== checked;
    return new RegExp(`\\b${name}\\(`).test(code.replaceAll(/\.\w+/g, "")) && (edited || !passed);
  });
  const names = doubtful.map(([name]) => name).join(" and ");
  return names && `This code calls your ${names}. Go back and check that first, until it passes.`;
}

function setUpBox(exercise) {
  const { name } = exercise.dataset;
  const part = (selector) => exercise.querySelector(selector);
  const [box, button, reset] = ["textarea", ".book-check", ".book-reset"].map(part);
  const [waiting, printed] = [".book-waiting", ".book-printed"].map(part);
  const hints = part(".book-verdict").innerHTML;
  const stopped = {
    status: "wrong",
    mistake: ENDLESS,
    html: hints.replace("#888888", "#D55E00").replace("<details", `<b>Not yet.</b> ${ENDLESS}<details`),
  };

  function showWaiting(steps) {
    const bar = `<progress aria-label="Starting Python" max="${python.STEPS + 1}" value="${steps + 1}"></progress>`;
    const starting = `${bar} Starting Python. The first time, this downloads 17 MB.`;
    waiting.innerHTML = steps < python.STEPS ? starting : "Checking…";
  }

  // After Shift+Enter the reply may be below the edge of the screen. Not if the reader has moved on.
  function bringIntoView(reply) {
    const { top, bottom } = box.getBoundingClientRect();
    const here = exercise.contains(document.activeElement) && bottom > 0 && top < innerHeight;
    if (here) reply.scrollIntoView({ block: "nearest" });
  }

  async function check() {
    if (!served) return void (waiting.textContent = NEEDS_SERVER);
    if (exercise.ariaBusy === "true") return;
    exercise.ariaBusy = true;
    showWaiting(python.steps);
    bringIntoView(waiting);
    const code = box.value;
    try {
      const request = () => ({ name, code, earlier: answersAbove(exercise) });
      const { status, mistake, html, printed: text } = (await python.judge(request, showWaiting)) ?? stopped;
      store.set(`answer/${name}`, { answer: code, status, mistake, html });
      showVerdict(exercise, { status, html });
      Object.assign(printed, { textContent: text ?? "", hidden: !text });
      waiting.textContent = status === "right" ? "" : warnOfAnswersAbove(exercise, code);
    } catch (error) {
      const reason = error.message.trim().split("\n").at(-1);
      waiting.textContent = `Python could not run (${reason}). Your answer is kept. Press Check to try again.`;
    }
    exercise.ariaBusy = false;
    bringIntoView(part(".book-verdict"));
  }

  // Typed over, not assigned, so that Undo brings the answer back.
  reset.onclick = () => {
    box.focus();
    box.select();
    document.execCommand("insertText", false, box.defaultValue);
  };
  button.onclick = check;
  box.addEventListener("input", () => {
    store.set(`draft/${name}`, box.value);
    if (served) python.wake(); // while the rest of the answer is typed
  });
  const saved = store.get(`answer/${name}`);
  box.value = store.get(`draft/${name}`) ?? saved?.answer ?? box.defaultValue;
  if (saved?.html) showVerdict(exercise, saved);
  makeEditor(box, check, () => button.focus());
}

for (const exercise of exercises) {
  (exercise.querySelector("textarea") ? setUpBox : setUpChoice)(exercise);
}
