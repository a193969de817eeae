// The least that a one-thread Node program can do with these files: parse them, keep nothing, and say so.
const { createReadStream, openSync, readFileSync, readSync } = require('node:fs');

function parseLines(bytes) {
  let start = 0;
  for (let end; (end = bytes.indexOf(10, start)) >= 0; start = end + 1)
    JSON.parse(bytes.toString('utf8', start, end));
  return start;
}

function jsonLines(file) {
  const descriptor = openSync(file);
  const buffer = Buffer.allocUnsafe(1 << 22);
  for (let kept = 0, read; (read = readSync(descriptor, buffer, kept, buffer.length - kept)) > 0;) {
    const filled = buffer.subarray(0, kept + read);
    kept = filled.copy(buffer, 0, parseLines(filled));
  }
}

async function gzippedLines(file) {
  let kept = Buffer.alloc(0);
  for await (const chunk of createReadStream(file).pipe(
    require('node:zlib').createGunzip({ chunkSize: 1 << 18 }),
  )) {
    const filled = Buffer.concat([kept, chunk]);
    kept = filled.subarray(parseLines(filled));
  }
}

function csv(file) {
  return new Promise((complete) =>
    require('papaparse').parse(createReadStream(file, 'utf8'), { chunk: () => {}, complete }),
  );
}

async function archive(file) {
  const bytes = readFileSync(file);
  const zip = await require('yauzl').fromBufferPromise(bytes);
  for await (const entry of zip.eachEntry()) {
    const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    JSON.parse(
      require('node:zlib').inflateRawSync(
        bytes.subarray(fileDataStart, fileDataStart + entry.compressedSize),
      ),
    );
  }
}

const PARSERS = { jsonl: jsonLines, gz: gzippedLines, csv, eval: archive };

(async () => {
  for (const file of process.argv.slice(2)) {
    await (PARSERS[file.split('.').at(-1)] ?? ((name) => JSON.parse(readFileSync(name, 'utf8'))))(file);
  }
  console.log('parsed');
})();
