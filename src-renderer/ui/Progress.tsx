import type { Notice } from '../../src-main/contract/notice'
import { say } from '../preferences'

export type Work = { label: Notice; done: number; total: number }

export function Progress({ label, done, total }: Work) {
  return (
    <label className="muted">
      {say(label)} <progress value={done} max={total} />
    </label>
  )
}
