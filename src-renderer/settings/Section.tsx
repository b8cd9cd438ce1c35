import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatBytes } from '../../src-main/contract/wording'
import { say, t } from '../preferences'
import { useStatus } from '../state/status'
import { IconButton } from '../ui/IconButton'

export function Section({ title, help, children }: { title: string; help?: string; children: ReactNode }) {
  return (
    <section className="stack setting">
      <h3>{title}</h3>
      {help && <p className="muted">{help}</p>}
      {children}
    </section>
  )
}

/** A job's progress while it runs, and `children` when it does not. */
export function Job({ name, inBytes, children }: { name: string; inBytes?: boolean; children: ReactNode }) {
  const job = useStatus(({ jobs }) => jobs[name])
  if (!job?.stop) return children
  return (
    <span className="job">
      <progress aria-label={t('Progress')} value={job.total > 0 ? job.done / job.total : undefined} />
      {inBytes && job.total > 0 && (
        <span className="muted">
          {formatBytes(job.done)} / {formatBytes(job.total)}
        </span>
      )}
      {!inBytes && <span className="muted">{say(job.label)}</span>}
      <IconButton icon={X} label={t('Cancel')} onClick={job.stop} />
    </span>
  )
}
