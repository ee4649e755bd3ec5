import type { Params } from '#shared/api.ts';

type Received = Params<'sessions.receive'>['files'];

/** The socket takes 100 MiB in one message. Transcripts shrink to about a fifth. */
const MAX_CHARACTERS = 96 * 2 ** 20;

async function encode(file: File): Promise<string> {
  const packed = await new Response(file.stream().pipeThrough(new CompressionStream('gzip'))).blob();
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = (): void => resolve(String(reader.result).replace(/^[^,]*,/, ''));
    reader.onerror = (): void => reject(reader.error);
    reader.readAsDataURL(packed);
  });
}

async function* transcriptsIn(entry: FileSystemEntry): AsyncGenerator<Received[number]> {
  if (entry.isDirectory) {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = (): Promise<FileSystemEntry[]> =>
      new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    for (let batch = await next(); batch.length > 0; batch = await next()) {
      for (const child of batch) yield* transcriptsIn(child);
    }
  } else if (entry.name.endsWith('.jsonl') && entry.name !== 'history.jsonl') {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    yield { path: entry.fullPath, gzipBase64: await encode(file) };
  }
}

/** The transcripts among the files and folders dropped on a browser. Call it during the event. */
export async function readDropped({ items }: DataTransfer): Promise<Received> {
  const files: Received = [];
  let characters = 0;
  for (const entry of [...items].flatMap((item) => item.webkitGetAsEntry() ?? [])) {
    for await (const file of transcriptsIn(entry)) {
      files.push(file);
      characters += file.gzipBase64.length;
      if (characters > MAX_CHARACTERS) throw new Error('That is too much for one drop. Open it by its path instead.');
    }
  }
  if (files.length === 0) throw new Error('There is no .jsonl in what was dropped.');
  return files;
}
