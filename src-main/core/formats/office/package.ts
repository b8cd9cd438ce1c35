import { posix } from 'node:path'
import { unescape as unescapePath } from 'node:querystring'
import { PinciteError } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import type { ZipMember } from '../containers/zip'
import { decodeText } from '../decode'
import type { Embedded } from '../flow/flow'
import { children, parseXml, type Xml } from './xml'

/** A link from one part to another. `type` is the last word of its address, such as "footnotes". */
export type Link = { id: string; type: string; path: string }

const TEXT_PART = /\.(?:xml|rels|opf|css|x?html?)$/i

const keyOf = (path: string) => path.toLowerCase().replace(/^\//, '')

/** The parts of an Office file, an OpenDocument file or an e-book. Those that hold text are unpacked at once. */
export class Package {
  readonly #members: Map<string, ZipMember>
  readonly #texts = new Map<string, Buffer>()
  readonly #links = new Map<string, Link[]>()

  private constructor(members: readonly ZipMember[]) {
    this.#members = new Map(members.map((member) => [keyOf(member.name), member]))
  }

  static async open(
    members: readonly ZipMember[],
    isWanted = (name: string) => TEXT_PART.test(name),
  ): Promise<Package> {
    const opened = new Package(members)
    for (const { name, read } of members) if (isWanted(name)) opened.#texts.set(keyOf(name), await read())
    return opened
  }

  has(path: string): boolean {
    return this.#members.has(keyOf(path))
  }

  text(path: string | undefined): string | undefined {
    const bytes = this.#texts.get(keyOf(path ?? ''))
    return bytes?.length ? decodeText(bytes).text : undefined
  }

  xml(path: string | undefined): Xml | undefined {
    const text = this.text(path)
    return text === undefined ? undefined : parseXml(text)
  }

  /** A part without which the file means nothing. */
  required(path: string | undefined): Xml {
    const part = this.xml(path)
    if (!part) throw new PinciteError('file_corrupt', notice('office.damaged'))
    return part
  }

  embedded(kind: Embedded['kind'], path: string | undefined): Embedded | undefined {
    const member = this.#members.get(keyOf(path ?? ''))
    return member && { kind, name: member.name, read: member.read }
  }

  /** The path that an address inside the part `from` leads to. */
  resolve(from: string, address: string): string {
    const path = posix.join(address.startsWith('/') ? '.' : posix.dirname(from), address.replace(/#.*/, ''))
    return this.has(path) ? path : unescapePath(path)
  }

  /** The links of a part, or with '' those of the package itself. */
  links(from: string): Link[] {
    const known = this.#links.get(from)
    if (known) return known
    const list = this.xml(posix.join(posix.dirname(from), '_rels', `${posix.basename(from)}.rels`))
    const links = children(list).flatMap(({ attrs: { Id = '', Type = '', Target = '', TargetMode } }) =>
      TargetMode === 'External' ? [] : { id: Id, type: posix.basename(Type), path: this.resolve(from, Target) },
    )
    this.#links.set(from, links)
    return links
  }

  linkedAs(from: string, type: string): string | undefined {
    return this.links(from).find((link) => link.type === type)?.path
  }

  linkedBy(from: string, id: string | undefined): string | undefined {
    return this.links(from).find((link) => link.id === id)?.path
  }
}
