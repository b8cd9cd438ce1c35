import { plugins } from '@citation-js/core'
import '@citation-js/plugin-bibtex'
import '@citation-js/plugin-ris'
import { z } from 'zod'
import { PinciteError, textOfError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import { ReferenceItem } from '../store/references'

/** `files` is the entry's field for its attachments, which CSL-JSON has no place for. */
export type Entry = { item: ReferenceItem; files: string }

const Files = z.union([z.string(), z.array(z.string())]).catch('')
const BibtexEntry = z.looseObject({ properties: z.looseObject({ file: Files }) })
const RisRecord = z.looseObject({ L1: Files })

/** With the type forced, Citation.js never takes the text for an address to look up. */
const toItem = (entry: unknown, forceType: string) =>
  ReferenceItem.parse(plugins.input.chain(entry, { forceType, generateGraph: false, strict: false })[0])

function entriesIn(text: string): Entry[] {
  if (/^\s*[[{]/.test(text))
    return z
      .array(ReferenceItem)
      .parse([JSON.parse(text)].flat())
      .map((item) => ({ item, files: '' }))
  if (/^TY {1,2}- /m.test(text))
    return plugins.input
      .data(text.slice(text.search(/^TY /m)), '@ris/file')
      .map((record) => ({ item: toItem(record, '@ris/record'), files: String(RisRecord.parse(record).L1) }))
  return plugins.input.data(text, '@biblatex/text').map((entry) => ({
    item: toItem(entry, '@biblatex/entry+object'),
    files: String(BibtexEntry.parse(entry).properties.file),
  }))
}

export function readEntries(text: string): Entry[] {
  let entries: Entry[]
  try {
    entries = entriesIn(text).filter(({ item }) => item.title || item.DOI)
  } catch (error) {
    const [detail = ''] = textOfError(error).split('\n')
    throw new PinciteError('file_corrupt', notice('reference.unreadable', { detail }))
  }
  if (entries.length === 0) throw new PinciteError('file_unsupported', notice('reference.noEntries'))
  return entries
}
