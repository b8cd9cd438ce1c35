import { type Command, InvalidArgumentError, Option } from 'commander'
import { AskMode } from '../contract/answer'
import { PinciteError } from '../contract/errors'
import type { Scope } from '../contract/library'
import { verbatim } from '../contract/notice'
import { CitationStyle } from '../contract/reference'

export type ScopeOptions = { doc?: string[]; collection?: string }

export const repeatable = (value: string, earlier: string[] = []) => [...earlier, value]

export function positiveInteger(value: string): number {
  if (/^[1-9]\d*$/.test(value)) return Number(value)
  throw new InvalidArgumentError('It must be a whole number from 1.')
}

export function lineRange(value: string): [first: number, last: number] {
  const [first = '', last = first] = value.split(/[-–]/, 2)
  return [positiveInteger(first), positiveInteger(last)]
}

export const modeOption = () =>
  new Option('--mode <mode>', 'how to read and answer').choices(AskMode.options).default('auto')

export const styleOption = () =>
  new Option('--style <style>', "how to cite, in place of the library's style").choices(CitationStyle.options)

export const withScope = (command: Command) =>
  command
    .option('--doc <doc>', 'only this document: an id, a file name or a path (repeatable)', repeatable)
    .option('--collection <name>', 'only this collection')

export const withBatch = (command: Command) =>
  command.option('--batch <file>', 'read JSON Lines of {id, text, docs?, history?}; "-" is standard input')

export const scopeOf = ({ doc, collection }: ScopeOptions): Scope => ({ docs: doc, collection })

/** The words of the command line as one text, for a command that takes either that or a batch. */
export function textOf(words: readonly string[], batch: string | undefined, what: string): string {
  if (words.length > 0 === (batch === undefined)) return words.join(' ')
  throw new PinciteError('usage', verbatim(`Give either ${what} or --batch.`))
}
