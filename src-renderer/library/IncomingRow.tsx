import { CircleAlert, Clock, CopyCheck, LoaderCircle, RotateCw, X } from 'lucide-react'
import { fileName } from '../core'
import { IconButton } from '../ui/IconButton'
import { PasswordForm } from '../ui/PasswordForm'
import { type Incoming, importPaths, setIncoming } from './store'

const ICONS = { waiting: Clock, reading: LoaderCircle, copy: CopyCheck, failed: CircleAlert }

function describe(entry: Incoming): string {
  if (entry.state === 'failed') return entry.error.message
  if (entry.state === 'copy') return `Already in the library as ${entry.of}`
  if (entry.state === 'waiting') return 'Waiting'
  return entry.pageCount ? `Reading page ${entry.pagesDone} of ${entry.pageCount}` : 'Reading'
}

export function IncomingRow({ path, entry }: { path: string; entry: Incoming }) {
  const Icon = ICONS[entry.state]
  const isLocked =
    entry.state === 'failed' && entry.error.code === 'file_locked' && /password/.test(entry.error.message)
  return (
    <li className={`library-row incoming ${entry.state}`}>
      <Icon className={entry.state === 'reading' ? 'spin' : undefined} />
      <div className="library-entry" title={path}>
        <span className="truncate library-name">{fileName(path)}</span>
        <span className="muted" role={entry.state === 'failed' ? 'alert' : undefined}>
          {describe(entry)}
          {isLocked && ' The password is not stored; the text is kept unencrypted.'}
        </span>
        {entry.state === 'reading' && (
          <progress aria-label="Reading" value={entry.pagesDone} max={entry.pageCount ?? 1} />
        )}
        {isLocked && <PasswordForm onSubmit={(password) => importPaths([path], password)} />}
      </div>
      {(entry.state === 'failed' || entry.state === 'copy') && (
        <div className="incoming-actions">
          <IconButton icon={X} label="Dismiss" onClick={() => setIncoming([path], null)} />
          {entry.state === 'failed' && !isLocked && (
            <IconButton icon={RotateCw} label="Try again" onClick={() => importPaths([path])} />
          )}
        </div>
      )}
    </li>
  )
}
