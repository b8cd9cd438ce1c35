import type { ReactNode } from 'react'

/** A field of a form, under its name. */
export function Labelled({ label, help, children }: { label: string; help?: string; children: ReactNode }) {
  return (
    <div className="labelled">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is the child */}
      <label>
        <span className="eyebrow">{label}</span>
        {children}
      </label>
      {help && <p className="muted">{help}</p>}
    </div>
  )
}
