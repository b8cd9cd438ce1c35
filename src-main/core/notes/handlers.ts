import { readFile } from 'node:fs/promises'
import { isShownAsPdf } from '../../contract/document'
import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import { isSetUpAdvice } from '../../contract/wording'
import type { Handlers } from '../base/calls'
import type { ImportNeeds } from '../ingest/needs'
import { copyPath, displayPath, requireCopy } from '../ingest/stored-copies'
import { deleteUncitedCopies } from '../library/removal'
import { resolveVersion } from '../library/scope'
import { getChat } from '../store/chats'
import type { Db } from '../store/connection'
import { requireDocument } from '../store/documents'
import { changeNote, deleteNote, getNote, insertNote } from '../store/notes'
import { ANNOTATE_JOB } from './annotate-job'
import { highlightOf, placedIn } from './highlights'
import { listNotes } from './list'
import { notesTranscript } from './transcript'

function requireNote(db: Db, id: number) {
  const note = getNote(db, id)
  if (note) return note
  throw new PinciteError('not_found', notice('note.deleted'))
}

export const noteHandlers = {
  'notes.highlight'({ db }, { colour, note, ...selection }) {
    const highlight = highlightOf(db, resolveVersion(db, selection.doc), selection)
    return requireNote(db, insertNote(db, { colour, text: note, highlight, kept: null }))
  },

  'notes.keep'({ db }, { chat, turn, colour, note }) {
    const found = getChat(db, chat)?.turns.findLast(({ id, answer }) => answer && id === (turn ?? id))
    if (!found?.answer) throw new PinciteError('not_found', notice('note.noAnswer'))
    const { coverage, notices } = found.answer
    const answer = {
      ...found.answer,
      coverage: coverage && { ...coverage, ranking: [] },
      notices: notices.filter((said) => !isSetUpAdvice(said)),
    }
    const kept = { question: found.question, answer }
    return requireNote(db, insertNote(db, { colour, text: note, highlight: null, kept }))
  },

  'notes.change'({ db }, { id, colour, note }) {
    changeNote(db, id, colour, note)
    return requireNote(db, id)
  },

  'notes.remove'({ db, config }, { id }) {
    deleteNote(db, requireNote(db, id).id)
    deleteUncitedCopies(db, config.home)
    return null
  },

  'notes.get': ({ db }, { id }) => requireNote(db, id),
  'notes.list': ({ db }, filter) => listNotes(db, filter),
  'notes.placed': ({ db }, { docId }) => placedIn(db, docId),

  async 'notes.export'({ db }, { format, style, language, ...filter }) {
    const { exportTranscript } = await import('../interchange/chat-export')
    const transcript = await notesTranscript(db, listNotes(db, filter), { style, language })
    return { base64: (await exportTranscript(transcript, format)).toString('base64') }
  },

  async 'notes.pdf'({ db, config, workers }, { doc, password }, { signal }) {
    const { id, format } = requireDocument(db, resolveVersion(db, doc))
    if (!isShownAsPdf(format)) throw new PinciteError('not_found', notice('document.notPdf'))
    const highlights = placedIn(db, id)
    if (highlights.length === 0) throw new PinciteError('not_found', notice('note.noHighlights'))
    const bytes = await readFile(requireCopy((format === 'pdf' ? copyPath : displayPath)(config.home, id)))
    const annotated = await workers.run(ANNOTATE_JOB, { bytes, password, highlights }, { signal })
    return { base64: Buffer.from(annotated).toString('base64') }
  },
} satisfies Handlers<ImportNeeds>
