// The page's side of python/worker.mjs. Nothing is fetched until `wake` or `judge` is called.
const python = {
  SECONDS: 15, // for one answer
  STEPS: 4, // in starting: three files arrive, and then the course is imported
  lesson: document.querySelector("[data-notebook]")?.dataset.notebook,
  worker: null,
  ready: null,
  steps: 0,
  onstep() {},
  queue: Promise.resolve(),

  ask(message) {
    return new Promise((resolve, reject) => {
      this.worker.onerror = () => reject(new Error("a file of the book could not be loaded"));
      this.worker.onmessage = ({ data }) => {
        if (data.step) this.onstep(++this.steps);
        else if (data.failure) reject(new Error(data.failure));
        else resolve(data);
      };
      this.worker.postMessage(message);
    });
  },

  wake() {
    if (!this.worker) {
      this.worker = new Worker(new URL("python/worker.mjs", BOOK), { type: "module" });
      this.steps = 0;
      this.ready = this.ask({ lesson: this.lesson }).then(() => (this.steps = this.STEPS));
      this.ready.catch(() => this.stop());
    }
    return this.ready;
  },

  stop() {
    this.worker?.terminate();
    this.worker = null;
    this.steps = 0;
  },

  // One at a time. `request` is called when its turn comes, so it sees the verdicts before it.
  judge(request, onstep) {
    const turn = this.queue.then(async () => {
      this.onstep = onstep;
      await this.wake();
      onstep(this.STEPS);
      let timer;
      const tooLong = new Promise((resolve) => (timer = setTimeout(resolve, 1000 * this.SECONDS)));
      let verdict;
      try {
        return (verdict = await Promise.race([this.ask(request()), tooLong]));
      } finally {
        clearTimeout(timer);
        this.onstep = () => {};
        if (!verdict) this.stop();
      }
    });
    this.queue = turn.catch(() => {});
    return turn;
  },
};
