import type { SwapRequest } from '../data/swap'
import { indexDocument } from '../document/indexed'
import { readDocument } from '../formats/read-document'
import type { OnPages, ReadRequest } from '../formats/reading'
import type { Bert } from '../models/onnx'

const berts = new Map<string, Bert>()

/** What a worker can be asked to do. */
export const jobs = {
  read: readDocument,

  index: async (request: ReadRequest, onPages: OnPages) =>
    indexDocument(await readDocument(request, onPages), request.name),

  swap: async (request: SwapRequest, onPages: OnPages) => (await import('../data/swap')).swapLibrary(request, onPages),

  async embed({ folder, texts }: { folder: string; texts: string[] }): Promise<number[][]> {
    const [{ openBert }, { embedWith }] = await Promise.all([
      import('../models/onnx'),
      import('../models/bert-embedding'),
    ])
    // There is a worker for each core, which is faster than one model on several threads.
    const bert = berts.get(folder) ?? (await openBert(folder, { threads: 1 }))
    berts.set(folder, bert)
    return embedWith(bert, texts)
  },
}

export type JobName = keyof typeof jobs
export type JobInput<J extends JobName> = Parameters<(typeof jobs)[J]>[0]
export type JobOutput<J extends JobName> = Awaited<ReturnType<(typeof jobs)[J]>>
