import { say } from '../preferences'

export type Work = { label: string; done: number; total: number }

export function Progress({ label, done, total }: Work) {
  return (
    <label className="muted">
      {say(label)} <progress value={done} max={total} />
    </label>
  )
}
