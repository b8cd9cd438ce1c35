import { Component, type ReactNode } from 'react'
import { textOfError } from '../../src-main/contract/errors'
import { t } from '../preferences'
import { Button } from './Button'

/** Keeps a fault in one pane from blanking the whole window. */
export class Boundary extends Component<{ children: ReactNode }, { message: string | null }> {
  override state = { message: null }

  static getDerivedStateFromError = (error: unknown) => ({ message: textOfError(error) })

  override render() {
    if (this.state.message === null) return this.props.children
    return (
      <div className="empty" role="alert">
        <p>
          {t('This could not be shown.')} {this.state.message}
        </p>
        <Button onClick={() => this.setState({ message: null })}>{t('Try again')}</Button>
      </div>
    )
  }
}
