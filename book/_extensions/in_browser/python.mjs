// Start Pyodide with NumPy and the course. `read` gives a file of this folder, as bytes.
import { loadPyodide } from "./pyodide.mjs";

export async function start(read, report = () => {}) {
  const [python, numpy, course] = await Promise.all(
    [loadPyodide(), read("numpy.zip"), read("course.zip")].map(async (part) => {
      const arrived = await part;
      report();
      return arrived;
    }),
  );
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const archive of [numpy, course]) python.unpackArchive(archive, "zip", { extractDir });
  return python;
}
