import './compare.css'
import { ArrowLeftRight, ChevronDown, ChevronUp, FileDown } from 'lucide-react'
import { useState } from 'react'
import type { Output } from '../../src-main/contract/methods'
import { call, shell } from '../core'
import { show, useLayout } from '../layout'
import { t } from '../preferences'
import { useLibrary } from '../state/library'
import { report } from '../ui/Alerts'
import { Button } from '../ui/Button'
import { Messages } from '../ui/Callout'
import { Dialog } from '../ui/Dialog'
import { IconButton } from '../ui/IconButton'
import { useCall } from '../ui/useCall'
import { ChangeList } from './ChangeList'
import { SideBySide } from './SideBySide'

type Versions = { before: string; after: string }

const exportRedline = (versions: Versions, name: string) =>
  call('compare.redline', versions)
    .then(({ base64 }) =>
      shell({
        action: 'save',
        kind: 'docx',
        name,
        content: Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
      }),
    )
    .catch(report)

function Comparison({ versions, compared }: { versions: Versions; compared: Output<'compare.view'> }) {
  const { related, changes, rows, notices } = compared
  const [chosen, choose] = useState(0)
  const documents = useLibrary((library) => library.documents)
  const nameOf = (id: string) => documents?.find(({ docId }) => docId === id)?.doc ?? ''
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
  if (!versions) return null
  return (
    <Dialog title={t('Compare versions')} className="compare" onClose={() => show({ versions: null })}>
      <Loading key={versions.before} versions={versions} />
    </Dialog>
  )
}
