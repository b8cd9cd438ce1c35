import { CircleAlert, Clock, CopyCheck, LoaderCircle, RotateCw, X } from 'lucide-react'
import { wantsPassword } from '../../src-main/contract/errors'
import { fileName } from '../core'
import { say, t } from '../preferences'
import { type Incoming, setIncoming } from '../state/library'
import { IconButton } from '../ui/IconButton'
import { PasswordForm } from '../ui/PasswordForm'

const ICONS = { waiting: Clock, reading: LoaderCircle, copy: CopyCheck, failed: CircleAlert }

function describe(entry: Incoming): string {
  if (entry.state === 'failed') return say(entry.error.message)
  if (entry.state === 'copy') return t('Already in the library as {}', entry.of)
  if (entry.state === 'waiting') return t('Waiting')
  return entry.pageCount ? t('Reading page {} of {}', entry.pagesDone, entry.pageCount) : t('Reading')
}

export function IncomingRow({ path, entry, isLasting }: { path: string; entry: Incoming; isLasting?: boolean }) {
  const Icon = ICONS[entry.state]
  const isLocked = entry.state === 'failed' && wantsPassword(entry.error)
  return (
    <li className={`library-row incoming ${entry.state}`}>
      <Icon className={entry.state === 'reading' ? 'spin' : undefined} />
      <div className="library-entry" title={path}>
        <span className="truncate library-name">{fileName(path)}</span>
        <span className="muted" role={entry.state === 'failed' ? 'alert' : undefined}>
          {describe(entry)}
          {isLocked && ` ${t('The password is not stored; the text is kept unencrypted.')}`}
        </span>
        {entry.state === 'reading' && (
          <progress aria-label={t('Reading')} value={entry.pagesDone} max={entry.pageCount ?? 1} />
        )}
        {isLocked && <PasswordForm onSubmit={entry.retry} />}
      </div>
      {(entry.state === 'failed' || entry.state === 'copy') && (
        <div className="incoming-actions">
          {!isLasting && <IconButton icon={X} label={t('Dismiss')} onClick={() => setIncoming([path], null)} />}
          {entry.state === 'failed' && !isLocked && (
            <IconButton icon={RotateCw} label={t('Try again')} onClick={() => entry.retry()} />
          )}
        </div>
      )}
    </li>
  )
}
