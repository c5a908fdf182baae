// Lists the files in what was picked or dropped.

/** A file from a picker, or a file or folder from a drop. A drop of anything else gives `null`. */
export type Chosen = File | FileSystemEntry | null;

export interface Listed {
  path: string;
  file: () => Promise<File>;
}

async function* list(item: File | FileSystemEntry, folder = ""): AsyncGenerator<Listed> {
  if (item instanceof File) {
    yield { path: item.webkitRelativePath || item.name, file: () => Promise.resolve(item) };
  } else if (item.isFile) {
    const file = () => new Promise<File>((...settle) => (item as FileSystemFileEntry).file(...settle));
    yield { path: folder + item.name, file };
  } else if (item.name !== ".git") {
    const reader = (item as FileSystemDirectoryEntry).createReader();
    // A folder's entries come a hundred at a time.
    for (;;) {
      const entries = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
      if (entries.length === 0) return;
      for (const entry of entries) yield* list(entry, `${folder}${item.name}/`);
    }
  }
}

export async function listAll(chosen: Chosen[], most: number): Promise<Listed[]> {
  const listed: Listed[] = [];
  for (const item of chosen.filter((item) => item !== null)) {
    for await (const file of list(item)) if (listed.push(file) > most) return listed;
  }
  return listed;
}
