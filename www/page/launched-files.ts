// The saves and replays that the system opens with the installed app, as the manifest's `file_handlers` offers.

interface LaunchQueue {
  setConsumer(consume: (launch: { files: readonly FileSystemFileHandle[] }) => void): void;
}

/** `open` gets the files of each launch that has any. */
export function takeLaunchedFiles(open: (files: File[]) => unknown, fail: (error: Error) => void): void {
  const { launchQueue } = window as { launchQueue?: LaunchQueue };
  launchQueue?.setConsumer(({ files }) => {
    if (files.length === 0) return;
    Promise.all(files.map((handle) => handle.getFile())).then(open, (cause: unknown) =>
      fail(new Error(`${files.map(({ name }) => name).join(", ")} could not be read.`, { cause })),
    );
  });
}
