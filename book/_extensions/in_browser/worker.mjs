// Python, off the page's thread, so that the page can end a loop that never does.
import { start } from "./python.mjs";

// If its largest file does not arrive, Pyodide only logs that, and then waits for ever.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...parts) =>
  instantiate(...parts).catch((error) => {
    postMessage({ failure: String(error) });
    throw error;
  });

async function read(file) {
  const response = await fetch(file);
  if (!response.ok) throw new Error(`${file} is missing`);
  return new Uint8Array(await response.arrayBuffer());
}

async function open(lesson) {
  const report = () => postMessage({ step: true });
  const [python, prepared] = await Promise.all([start(read, report), read(`${lesson}.pickle`)]);
  python.FS.writeFile("/lesson.pickle", prepared);
  const answering = python.pyimport("in_browser.answering");
  answering.open_lesson("/lesson.pickle");
  return answering;
}

let answering;
onmessage = async ({ data }) => {
  try {
    answering ??= await open(data.lesson);
    postMessage(data.lesson ? {} : JSON.parse(answering.respond(JSON.stringify(data))));
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
