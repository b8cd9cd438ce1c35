// The entry point of a reader: a child process that can be killed without harm to the library.
import { type Problem, toProblem } from '../../contract/errors'
import type { Document } from '../document/document'
import { guardSockets } from '../models/socket-guard'
import { readDocument } from './read-document'
import type { ReadRequest } from './reading'

export type ReaderMessage =
  | { type: 'pages'; pagesDone: number; pageCount: number }
  | { type: 'document'; document: Document }
  | { type: 'error'; error: Problem }

const send = (message: ReaderMessage) => process.send?.(message)

guardSockets()
process.on('disconnect', () => process.exit())
process.on('message', (request: ReadRequest) => {
  readDocument(request, (pagesDone, pageCount) => send({ type: 'pages', pagesDone, pageCount })).then(
    (document) => send({ type: 'document', document }),
    (error) => send({ type: 'error', error: toProblem(error) }),
  )
})
