// Prints how long one thread takes to split a folder's transcripts on 0x0A and call `JSON.parse`, in milliseconds.
import { readFileSync } from 'node:fs';
import { transcriptsUnder } from './measure.ts';

const files = transcriptsUnder(process.argv[2] ?? '');
const start = performance.now();
for (const { path } of files) {
  const bytes = readFileSync(path);
  for (let at = 0; at < bytes.length;) {
    const newline = bytes.indexOf(0x0a, at);
    const end = newline < 0 ? bytes.length : newline;
    try {
      JSON.parse(bytes.toString('utf8', at, end));
    } catch {
      // A damaged line has cost its time all the same.
    }
    at = end + 1;
  }
}
console.log(performance.now() - start);
