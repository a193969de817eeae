import { parentPort, workerData } from 'node:worker_threads';
import { Batch, Pool, type RunDraft } from './batch.js';
import { toColumns, type Columns } from './columns.js';
import { claimPieces, readPiece, type PieceEnd, type Workload } from './pieces.js';

export interface PieceMessage extends PieceEnd {
  index: number;
  runs: (Omit<RunDraft, 'readings'> & { columns: Columns; times: number[]; lines: number[] })[];
}

/** The second thread's whole job: read pieces, and send each back as columns. Null says that it is done. */
export async function helpRead(): Promise<void> {
  const workload = workerData as Workload;
  const pool = new Pool();
  for (const index of claimPieces(workload)) {
    const piece = workload.pieces[index];
    const batch = new Batch(pool);
    const end = await readPiece(piece, batch, { file: piece.file, unit: 'line', linesBefore: 0 });
    const runs = batch.drafts.map(({ readings, ...draft }) => ({
      ...draft,
      columns: toColumns(readings),
      times: readings.map(({ time }) => time),
      lines: readings.map(({ line }) => line),
    }));
    parentPort!.postMessage({ ...end, index, runs } satisfies PieceMessage);
  }
  parentPort!.postMessage(null);
}
