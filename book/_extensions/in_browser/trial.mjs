// node trial.mjs FOLDER LESSON...: the same Pyodide as the pages use. One line of JSON a lesson.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, ...lessons] = process.argv.slice(2);
const read = async (file) => new Uint8Array(await readFile(join(folder, file)));
const { start } = await import(pathToFileURL(join(folder, "python.mjs")));
const python = await start(read);
const trial = python.pyimport("in_browser.trial");
for (const lesson of lessons) {
  python.FS.writeFile("/lesson.pickle", await read(`${lesson}.pickle`));
  console.log(trial.try_lesson("/lesson.pickle"));
}
