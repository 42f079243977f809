// What is passed: on a lesson's page, and beside each lesson of a route. And the file of answers.
const statusOf = (name) => store.get(`answer/${name}`)?.status ?? "blank";
const passedOf = (names) => `${names.filter((name) => statusOf(name) === "right").length} of ${names.length}`;

// In the form that `bestline progress` reads.
function saveAnswers() {
  const exercises = {};
  for (const [name, { answer, status, mistake }] of Object.entries(store.all("answer/"))) {
    exercises[name] = { answer, status, mistake };
  }
  for (const [name, draft] of Object.entries(store.all("draft/"))) {
    exercises[name] ??= { answer: draft, status: "blank", mistake: "" };
    if (draft !== exercises[name].answer) exercises[name].draft = draft;
  }
  const file = { format: "bestline-answers", version: 1, exercises };
  saveFile("bestline-answers.json", JSON.stringify(file, null, 1));
}

// The file's answers fill only the exercises that have no work in this browser.
async function loadAnswers(file) {
  const { format, exercises } = JSON.parse(await file.text());
  if (format !== "bestline-answers") throw new Error("another kind of file");
  const entries = Object.entries(exercises);
  const fresh = entries.filter(([name]) => !store.get(`answer/${name}`) && !store.get(`draft/${name}`));
  for (const [name, { answer, status, mistake, draft }] of fresh) {
    const checked = ["right", "wrong"].includes(status);
    if (checked) store.set(`answer/${name}`, { answer, status, mistake });
    if (draft || !checked) store.set(`draft/${name}`, draft ?? answer);
  }
  const kept = fresh.length < entries.length ? " For the others, the work in this browser was kept." : "";
  return `Answers loaded: ${fresh.length} of ${entries.length}.${kept}`;
}

function setUpLoading(button) {
  const picker = Object.assign(document.createElement("input"), { type: "file" });
  button.onclick = () => picker.click();
  picker.onchange = async () => {
    const refusal = () => "That is not a file from “Save my answers”.";
    button.nextElementSibling.textContent = await loadAnswers(picker.files[0]).catch(refusal);
    picker.value = "";
  };
}

function addScore(place, names) {
  const score = Object.assign(document.createElement("div"), { className: "book-score" });
  const links = names.map((name) => `<a href="#exercise-${name}"></a>`).join("");
  score.innerHTML = `<b></b><span>${links}</span><button type="button" class="book-link" data-save>Save my answers</button>
    <p hidden>This browser is not keeping your answers. Save them before you leave the page.</p>`;
  place(score);
}

function showProgress() {
  const words = { right: "passed", wrong: "not yet", blank: "not tried" };
  const signs = { right: "✓", wrong: "✗", blank: "·" };
  for (const score of document.querySelectorAll(".book-score")) {
    score.querySelector("b").textContent = `Passed here: ${passedOf(namesHere)}`;
    score.querySelector("p").hidden = !store.unsaved.size;
    score.querySelectorAll("a").forEach((link, i) => {
      const status = (link.dataset.status = statusOf(namesHere[i]));
      link.textContent = signs[status];
      link.title = link.ariaLabel = `${namesHere[i]}: ${words[status]}`;
    });
  }
  for (const label of document.querySelectorAll(".book-passed")) {
    const names = label.dataset.names.split(" ");
    const begun = names.some((name) => statusOf(name) !== "blank");
    label.textContent = begun ? `${passedOf(names)} passed` : "";
  }
}

const namesHere = [...document.querySelectorAll(".book-exercise")].map(({ dataset }) => dataset.name);
if (namesHere.length) {
  addScore((score) => document.querySelector(".book-download").after(score), namesHere);
  addScore((score) => document.querySelector("article").append(score), namesHere);
}
for (const button of document.querySelectorAll("[data-save]")) button.onclick = saveAnswers;
document.querySelectorAll("[data-load]").forEach(setUpLoading);
addEventListener("storage", showProgress);
addEventListener("pageshow", showProgress);
showProgress();
