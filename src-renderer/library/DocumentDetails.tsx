import { notice } from '../../src-main/contract/notice'
import { counted } from '../../src-main/contract/wording'
import './details.css'
import type { PageRecord } from '../../src-main/contract/document'
import type { IndexNode, Listed } from '../../src-main/contract/library'
import { formatBytes, pageList } from '../../src-main/contract/wording'
import { show, useLayout } from '../layout'
import { say, t } from '../preferences'
import { useLibrary } from '../state/library'
import { Messages } from '../ui/Callout'
import { Dialog } from '../ui/Dialog'
import { FORMATS } from '../ui/formats'
import { TEXT_STATES } from '../ui/StyledText'
import { useCall } from '../ui/useCall'
import { VirtualList } from '../ui/VirtualList'
import { openLines } from '../viewer/store'
import { reread } from './actions'

const ENCODINGS = [
  'utf-8',
  'utf-16le',
  'utf-16be',
  'utf-32',
  'gb18030',
  'big5',
  'shift_jis',
  'euc-jp',
  'euc-kr',
  'koi8-r',
  'macintosh',
  'windows-874',
  ...Array.from({ length: 9 }, (_, i) => `windows-${1250 + i}`),
]
const READINGS: Record<PageRecord['read'], string> = {
  text: 'Pages with text',
  ocr: 'Pages read by OCR',
  empty: 'Empty pages',
  unreadable: 'Pages not read',
}
const VECTORS: Record<IndexNode['vector'], string> = {
  made: 'Vector made',
  pending: 'Vector pending',
  none: 'Keywords only',
}

const close = () => show({ details: null })

function Passage({ node: { id, text, lines, metadata, source, previous, next, vector } }: { node: IndexNode }) {
  const open = () => {
    close()
    openLines(source, lines)
  }
  return (
    <button type="button" className="passage" onClick={open}>
      <span className="row muted">
        <strong>{t('Node {}', id)}</strong>
        <span>{t('Lines {}–{}', ...lines)}</span>
        {metadata.page !== null && <span>{say(notice('place.page', { page: metadata.page }))}</span>}
        <span>{metadata.language}</span>
        <span className="chip">{t(VECTORS[vector])}</span>
      </span>
      <span className="muted">{[metadata.title, metadata.context].filter(Boolean).join(' / ')}</span>
      <span className="source-quote" dir="auto">
        {text}
      </span>
      <span className="muted">{t('Source {} · previous {} · next {}', source, previous ?? '–', next ?? '–')}</span>
    </button>
  )
}

function Details({ document }: { document: Listed }) {
  const { docId, doc, path, format, bytes, encoding, warnings, collections, state, paper } = document
  const { pages = [], asides = [] } = useCall('library.view', { docId }, encoding) ?? {}
  const notInForce = asides.flatMap(({ state, count }) =>
    state === 'comment' ? [] : `${t(TEXT_STATES[state])} (${count})`,
  )
  const nodes = useCall('index.show', { doc: docId }, `${encoding} ${state}`) ?? []
  const facts = [
    [t('Title'), paper?.title],
    [t('Authors'), paper?.authors.join(', ')],
    [t('Year'), paper?.year?.toString()],
    ['DOI', paper?.doi],
    [t('Type'), `${t(FORMATS[format].name)}, ${formatBytes(bytes)}`],
    [t('Original'), path],
    [t('Collections'), collections.join(', ')],
    ...Object.entries(READINGS).map(([how, label]) => [
      t(label),
      pageList(pages.filter(({ read }) => read === how).map(({ page }) => page)),
    ]),
    [t('Text never quoted'), notInForce.join(', ')],
    [t('Comments'), asides.find(({ state }) => state === 'comment')?.count.toString()],
  ].filter(([, value]) => value)
  return (
    <Dialog title={doc} className="details" onClose={close}>
      <dl className="facts">
        {facts.map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
        {encoding && (
          <div>
            <dt>{t('Encoding')}</dt>
            <dd>
              <select
                className="field"
                aria-label={t('Encoding')}
                value={encoding}
                onChange={({ target }) => reread(document, { encoding: target.value })}
              >
                {[...new Set([...ENCODINGS, encoding])].map((name) => (
                  <option key={name}>{name}</option>
                ))}
              </select>
            </dd>
          </div>
        )}
      </dl>
      <Messages kind="warning" messages={warnings} />
      <h3 className="eyebrow">{say(counted(nodes.length, 'passage'))}</h3>
      <VirtualList label={t('Passages')} items={nodes} rowHeight={150} keyOf={({ id }) => id}>
        {(node) => <Passage node={node} />}
      </VirtualList>
    </Dialog>
  )
}

/** A document's reading record, and its passages as the index holds them. */
export function DocumentDetails() {
  const docId = useLayout(({ details }) => details)
  const document = useLibrary(({ documents }) =>
    docId ? documents?.find((listed) => listed.docId === docId) : undefined,
  )
  return document && <Details document={document} />
}
