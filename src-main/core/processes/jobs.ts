import { readDocument } from '../formats/read-document'
import { INDEX_JOB, READ_JOB, REINDEX_JOB } from '../ingest/jobs'
import { SWAP_JOB } from '../library/data/swap-job'
import { EMBED_JOB, TRIAL_JOB } from '../models/onnx/jobs'
import { ANNOTATE_JOB } from '../notes/annotate-job'
import type { Job, OnSteps } from '../workers/job'

type Code<Input, Output> = (input: Input, onSteps: OnSteps) => Promise<Output>

const doing = <Input, Output>({ name }: Job<Input, Output>, code: NoInfer<Code<Input, Output>>) => ({ [name]: code })

const indexing = () => import('../text/document/indexed')
const encoding = () => import('../models/onnx/in-worker')

/** What a worker can be asked to do. Each job's libraries load when it turns up. */
export const jobs: Record<string, Code<never, unknown>> = {
  ...doing(READ_JOB, readDocument),
  ...doing(INDEX_JOB, async (request, onSteps) => {
    const document = await readDocument(request, onSteps)
    return (await indexing()).indexDocument(document, request.name)
  }),
  ...doing(REINDEX_JOB, async ({ document, name }) => (await indexing()).indexDocument(document, name)),
  ...doing(SWAP_JOB, async (request, onSteps) => (await import('../library/data/swap')).swapLibrary(request, onSteps)),
  ...doing(ANNOTATE_JOB, async (request) => (await import('../formats/pdf/annotate')).annotate(request)),
  ...doing(EMBED_JOB, async (request) => (await encoding()).embedInWorker(request)),
  ...doing(TRIAL_JOB, async (encoder) => (await encoding()).tryEncoder(encoder)),
}
