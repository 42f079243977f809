// The little that a text box needs for Python: it indents, it grows, and Shift+Enter checks.
function fitToText(box) {
  box.rows = box.value.split("\n").length;
}

function makeEditor(box, check, leave) {
  const lineSoFar = () => box.value.slice(0, box.selectionStart).split("\n").at(-1);
  const type = (text) => document.execCommand("insertText", false, text); // so that Undo works

  box.addEventListener("keydown", (event) => {
    const { key, shiftKey, ctrlKey, metaKey, isComposing } = event;
    const line = lineSoFar();
    const atIndent = box.selectionStart === box.selectionEnd && box.selectionStart > 0 && !line.trim();
    if (isComposing) return;
    if (key === "Enter" && (shiftKey || ctrlKey || metaKey)) check();
    else if (key === "Enter") type(`\n${line.match(/^ */)[0]}${/^[^#]*:\s*(#.*)?$/.test(line) ? "    " : ""}`);
    else if (key === "Escape") leave();
    else if (key === "Tab" && !shiftKey && atIndent) type("    ");
    else if (key === "Backspace" && atIndent && line && line.length % 4 === 0) {
      box.selectionStart -= 4;
      document.execCommand("delete");
    } else return;
    event.preventDefault();
  });

  // In a box that is still blank, the first thing typed replaces the dots.
  const selectDots = () => {
    const dots = /\.\.\.( +# your code)?/.exec(box.value);
    if (dots && box.value === box.defaultValue && box.selectionStart === box.selectionEnd) {
      box.setSelectionRange(dots.index, dots.index + dots[0].length);
    }
  };
  box.addEventListener("focus", () => setTimeout(selectDots), { once: true });
  box.addEventListener("click", selectDots, { once: true });
  box.addEventListener("input", () => fitToText(box));
  box.addEventListener("blur", () => (box.scrollLeft = 0)); // or a phone shows only the ends of the lines
  fitToText(box);
}
