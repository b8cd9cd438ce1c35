import type { z } from 'zod'
import { PinciteError } from './errors'
import { isNoticeCode, type Notice, notice } from './notice'

function reasonOfIssue(issue: z.core.$ZodIssue): Notice {
  const limit = 'maximum' in issue ? Number(issue.maximum) : 0
  if (isNoticeCode(issue.message)) return { code: issue.message, values: { limit } }
  if (issue.code === 'too_big') return notice('request.tooBig', { kind: issue.origin, limit })
  if (issue.code === 'too_small')
    return notice('request.tooSmall', { kind: issue.origin, limit: Number(issue.minimum) })
  if (issue.code === 'invalid_value') return notice('request.notOneOf', { values: issue.values.map(String).join(', ') })
  if (issue.code === 'invalid_type') return notice('request.wrongType', { type: issue.expected })
  if (issue.code === 'unrecognized_keys') return notice('request.unknownFields', { fields: issue.keys.join(', ') })
  return notice('request.notValid')
}

/** Throws a usage error in Pincite's own words. */
export function validated<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input)
  if (parsed.success) return parsed.data
  const reasons = parsed.error.issues.map((issue) => {
    const reason = reasonOfIssue(issue)
    return issue.path.length > 0 ? notice('about', { name: issue.path.join('.'), reason }) : reason
  })
  throw new PinciteError(
    'usage',
    reasons.reduce((first, next) => notice('request.and', { first, next })),
  )
}
