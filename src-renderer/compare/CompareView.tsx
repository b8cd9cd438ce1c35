import './compare.css'
import { ArrowLeftRight, ChevronDown, ChevronUp, FileDown, Sparkles } from 'lucide-react'
import { useEffect, useState } from 'react'
import type { Listed } from '../../src-main/contract/library'
import type { Output } from '../../src-main/contract/methods'
import { CitedText } from '../chat/CitedText'
import { call, saveAs } from '../core'
import { show, useLayout } from '../layout'
import { localeOf, t, timeFormat } from '../preferences'
import { labelsOf } from '../state/labels'
import { useLibrary } from '../state/library'
import { useStatus } from '../state/status'
import { report } from '../ui/Alerts'
import { Button } from '../ui/Button'
import { Messages } from '../ui/Callout'
import { Dialog } from '../ui/Dialog'
import { IconButton } from '../ui/IconButton'
import { useCall } from '../ui/useCall'
import { useViewer } from '../viewer/store'
import { ChangeList } from './ChangeList'
import { SideBySide } from './SideBySide'

type Versions = { before: string; after: string }

const exportRedline = (versions: Versions, name: string) =>
  call('compare.redline', versions)
    .then((file) => saveAs({ kind: 'docx', name }, file))
    .catch(report)

function nameOfVersion(documents: readonly Listed[] | null, id: string): string {
  const earlier = documents?.flatMap(({ versions }) => versions).find(({ docId }) => docId === id)
  return earlier ? t('Version of {}', timeFormat().format(earlier.addedAt)) : (labelsOf(documents).get(id) ?? '')
}

function Summary({ versions }: { versions: Versions }) {
  const summary = useCall('compare.summary', { ...versions, language: localeOf() })
  return (
    <section className="change-summary" aria-label={t('Summary')}>
      {summary ? <CitedText {...summary} /> : <p className="muted">{t('The model is writing a summary…')}</p>}
      <Messages messages={summary?.notices ?? []} />
    </section>
  )
}

function Comparison({ versions, compared }: { versions: Versions; compared: Output<'compare.view'> }) {
  const { related, changes, rows, notices } = compared
  const [chosen, choose] = useState(0)
  const documents = useLibrary((library) => library.documents)
  const nameOf = (id: string) => nameOfVersion(documents, id)
  const [isSummarised, setSummarised] = useState(false)
  const hasModel = useStatus(({ status }) => Boolean(status?.models.chat))
  const step = (by: number) => choose((chosen + by + changes.length) % changes.length)
  if (!related) return <Messages kind="warning" messages={notices} />
  return (
    <>
      <div className="row">
        <span className="fill" role="status">
          {changes.length > 0 ? t('Change {} of {}', chosen + 1, changes.length) : t('The wording is the same.')}
        </span>
        <IconButton
          icon={ChevronUp}
          label={t('Previous change')}
          disabled={changes.length === 0}
          onClick={() => step(-1)}
        />
        <IconButton
          icon={ChevronDown}
          label={t('Next change')}
          disabled={changes.length === 0}
          onClick={() => step(1)}
        />
        {hasModel && changes.length > 0 && (
          <Button icon={Sparkles} aria-pressed={isSummarised} onClick={() => setSummarised(!isSummarised)}>
            {t('Summary')}
          </Button>
        )}
        <Button
          icon={ArrowLeftRight}
          onClick={() => show({ versions: { before: versions.after, after: versions.before } })}
        >
          {t('Swap sides')}
        </Button>
        <Button
          icon={FileDown}
          onClick={() => exportRedline(versions, t('{} (redline)', nameOf(versions.after).replace(/\.\w+$/, '')))}
        >
          {t('Export as Word…')}
        </Button>
      </div>
      <Messages kind="warning" messages={notices} />
      {isSummarised && <Summary versions={versions} />}
      <div className="compare-body">
        <ChangeList changes={changes} chosen={chosen} onChoose={choose} />
        <SideBySide
          rows={rows}
          changes={changes}
          chosen={chosen}
          names={[nameOf(versions.before), nameOf(versions.after)]}
        />
      </div>
    </>
  )
}

function Loading({ versions }: { versions: Versions }) {
  const compared = useCall('compare.view', versions)
  return compared ? (
    <Comparison versions={versions} compared={compared} />
  ) : (
    <p className="empty muted">{t('Comparing…')}</p>
  )
}

export function CompareView() {
  const versions = useLayout((layout) => layout.versions)
  // A citation in the summary opens its document behind this dialog.
  useEffect(
    () =>
      useViewer.subscribe(
        ({ followed }, before) => followed && followed !== before.followed && show({ versions: null }),
      ),
    [],
  )
  if (!versions) return null
  return (
    <Dialog title={t('Compare versions')} className="compare" onClose={() => show({ versions: null })}>
      <Loading key={versions.before} versions={versions} />
    </Dialog>
  )
}
