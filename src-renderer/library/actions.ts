import {
  BookMarked,
  Copy,
  FolderInput,
  FolderMinus,
  FolderOpen,
  FolderPlus,
  GitCompareArrows,
  Highlighter,
  Info,
  Pencil,
  RotateCw,
  Trash2,
} from 'lucide-react'
import { isShownAsPdf } from '../../src-main/contract/document'
import { toProblem } from '../../src-main/contract/errors'
import type { CallEvent } from '../../src-main/contract/events'
import type { Listed } from '../../src-main/contract/library'
import { call, shell } from '../core'
import { show } from '../layout'
import { t, timeFormat } from '../preferences'
import { labelOf } from '../state/labels'
import { collectionsIn, setIncoming, useLibrary } from '../state/library'
import { report } from '../ui/Alerts'
import type { MenuItem } from '../ui/Menu'
import { askName, askUser } from '../ui/Questions'
import { reloadDocument } from '../viewer/store'
import { copyBibliography } from './references'
import { saveHighlighted } from './save-highlighted'

const MOST_NAMED = 12

/** A filter may hide some of those that are ticked, so they are named. */
function namesOf(documents: readonly Pick<Listed, 'docId' | 'doc'>[]): string {
  const names = documents.slice(0, MOST_NAMED).map(labelOf)
  const more = documents.length > MOST_NAMED ? ` ${t('and {} more', documents.length - MOST_NAMED)}` : ''
  return documents.length > 1 ? `${names.join(', ')}${more}. ` : ''
}

/** False if the user thought better of it. */
export async function remove(documents: readonly Pick<Listed, 'docId' | 'doc'>[]): Promise<boolean> {
  const reply = await askUser({
    title:
      documents.length === 1 ? t('Remove {}?', documents.map(labelOf)[0]) : t('Remove {} documents?', documents.length),
    text: `${namesOf(documents)}${t('Pincite deletes its own copy and the index. Your original file stays where it is.')}`,
    option: t('Also delete the chats and notes that quote it, and automatic backups'),
    action: t('Remove'),
    danger: true,
  })
  if (!reply) return false
  for (const { docId } of documents)
    await call('library.remove', { doc: docId, purge: reply.ticked, more: true }).catch(report)
  await call('library.finishRemoving', {}).catch(report)
  return true
}

export async function reread(
  document: Pick<Listed, 'docId' | 'doc'>,
  options: { encoding?: string; password?: string } = {},
): Promise<void> {
  const { docId, doc } = document
  const onEvent = (event: CallEvent) => event.type === 'reading' && setIncoming([doc], { state: 'reading', ...event })
  try {
    await call('library.reread', { doc: docId, ...options }, { onEvent })
    setIncoming([doc], null)
    reloadDocument(docId)
  } catch (error) {
    setIncoming([doc], {
      state: 'failed',
      error: toProblem(error),
      retry: (password) => reread(document, { ...options, password }),
    })
  }
}

async function rename({ docId, doc }: Listed): Promise<void> {
  const name = await askName(t('Rename'), doc)
  if (name) await call('library.rename', { doc: docId, name }).then(() => reloadDocument(docId), report)
}

function collectionItems(documents: readonly Listed[]): MenuItem[] {
  const docIds = documents.map(({ docId }) => docId)
  const set = (name: string | null, member: boolean) =>
    name && call('collections.set', { name, docIds, member }).catch(report)
  const existing = collectionsIn(useLibrary.getState().documents).map((name) => {
    const isIn = documents.every(({ collections }) => collections.includes(name))
    return {
      label: isIn ? t('Take out of {}', name) : t('Add to {}', name),
      icon: isIn ? FolderMinus : FolderInput,
      onSelect: () => set(name, !isIn),
    }
  })
  return [
    ...existing,
    {
      label: t('New collection…'),
      icon: FolderPlus,
      onSelect: async () => set(await askName(t('New collection…')), true),
    },
  ]
}

function comparing(documents: readonly Listed[]): MenuItem[] {
  const [before, after, ...more] = documents.toSorted((a, b) => a.addedAt - b.addedAt).map(({ docId }) => docId)
  if (!before || !after || more.length > 0) return []
  return [
    { label: t('Compare versions'), icon: GitCompareArrows, onSelect: () => show({ versions: { before, after } }) },
  ]
}

const earlierVersions = ({ docId: after, versions }: Listed): MenuItem[] =>
  versions.map(({ docId: before, addedAt }) => ({
    key: before,
    label: t('Compare with the version of {}', timeFormat().format(addedAt)),
    icon: GitCompareArrows,
    onSelect: () => show({ versions: { before, after } }),
  }))

function citingItems(documents: readonly Listed[], only: Listed | undefined): MenuItem[] {
  const items = [
    only && { label: t('Edit reference…'), icon: BookMarked, onSelect: () => show({ reference: only.docId }) },
    { label: t('Copy bibliography'), icon: Copy, onSelect: () => copyBibliography(documents) },
    only &&
      isShownAsPdf(only.format) && {
        label: t('Save with highlights…'),
        icon: Highlighter,
        onSelect: () => saveHighlighted(only),
      },
  ]
  return items.flatMap((item) => item || [])
}

/** What can be done with one document or several. */
export function actionsFor(documents: readonly Listed[]): MenuItem[][] {
  const [only] = documents.length === 1 ? documents : []
  const own = only && [
    { label: t('Details and index'), icon: Info, onSelect: () => show({ details: only.docId }) },
    { label: t('Rename'), icon: Pencil, onSelect: () => rename(only) },
    ...(only.path
      ? [
          {
            label: t('Show the original'),
            icon: FolderOpen,
            onSelect: () => shell({ action: 'reveal', docId: only.docId }).catch(report),
          },
        ]
      : []),
  ]
  async function rereadAll() {
    for (const document of documents) await reread(document)
  }
  return [
    own ?? comparing(documents),
    only ? earlierVersions(only) : [],
    citingItems(documents, only),
    collectionItems(documents),
    [
      { label: t('Read and index again'), icon: RotateCw, onSelect: rereadAll },
      { label: t('Remove'), icon: Trash2, onSelect: () => remove(documents) },
    ],
  ]
}
