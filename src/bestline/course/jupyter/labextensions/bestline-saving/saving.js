// JupyterLab lets two saves of a document overlap, as when Ctrl+S meets an autosave. The second
// then takes the first one's writing for somebody else's, and asks "File Changed... Overwrite?".
{
  function takeTurns(context, contents) {
    const save = context.save.bind(context);
    // After a failure, which the student has been told of, fail quietly until the server is back.
    const askServer = () => contents.get("", { content: false });
    let latest = Promise.resolve();
    let waiting = false;
    context.save = () => {
      if (!waiting) {
        waiting = true;
        latest = latest.catch(askServer).finally(() => (waiting = false)).then(save);
      }
      return latest;
    };
  }

  const plugin = {
    id: "bestline-saving:plugin",
    autoStart: true,
    activate({ docRegistry, serviceManager }) {
      const createNew = (_, context) => takeTurns(context, serviceManager.contents);
      docRegistry.addWidgetExtension("Notebook", { createNew });
      docRegistry.addWidgetExtension("Editor", { createNew });
    },
  };

  // The form in which JupyterLab loads a prebuilt extension. This one imports nothing.
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["bestline-saving"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
}
