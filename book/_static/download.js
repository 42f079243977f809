// Saving files. Only the browser knows the book's address, so it is filled in here.
const withAddress = (text) => text.replaceAll("THE-BOOKS-ADDRESS/", () => BOOK.href);

function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

// Each script in downloads/ calls this.
function saveNotebook(name, text) {
  saveFile(name, withAddress(text));
}

for (const button of document.querySelectorAll("[data-notebook]")) {
  button.onclick = () => {
    const src = new URL(`downloads/${button.dataset.notebook}.js`, BOOK);
    const onerror = () => (button.textContent = "The download failed. Try again");
    document.head.append(Object.assign(document.createElement("script"), { src, onerror }));
  };
}
for (const code of document.querySelectorAll(".book-address pre")) {
  code.textContent = withAddress(code.textContent);
}
