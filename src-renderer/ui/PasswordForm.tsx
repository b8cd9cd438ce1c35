import { useState } from 'react'
import { t } from '../preferences'

export function PasswordForm({ onSubmit }: { onSubmit(password: string): void }) {
  const [password, setPassword] = useState('')
  return (
    <form
      className="row password-form"
      onSubmit={(event) => {
        event.preventDefault()
        onSubmit(password)
      }}
    >
      <input
        className="field"
        type="password"
        aria-label={t('Password')}
        placeholder={t('Password')}
        value={password}
        onChange={(event) => setPassword(event.target.value)}
      />
      <button type="submit" className="button" disabled={!password}>
        {t('Unlock')}
      </button>
    </form>
  )
}
