// What a native file's own tables say: the libraries that it imports, and the oldest system that it runs on.

const stringAt = (bytes, at) => bytes.toString('latin1', at, bytes.indexOf(0, at))
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i))

export const compareVersions = (a, b) => a.localeCompare(b, 'en', { numeric: true })

/** Libraries that are loaded only when first called are left out: that is how an addon reaches Node itself. */
function readPe(bytes) {
  const header = bytes.readUInt32LE(0x3c)
  const sectionsAt = header + 24 + bytes.readUInt16LE(header + 20)
  const sections = times(bytes.readUInt16LE(header + 6), (i) => ({
    address: bytes.readUInt32LE(sectionsAt + 40 * i + 12),
    offset: bytes.readUInt32LE(sectionsAt + 40 * i + 20),
  }))
  function offsetOf(address) {
    const section = sections.findLast((one) => one.address <= address)
    return address - section.address + section.offset
  }
  const table = bytes.readUInt32LE(header + 24 + 120)
  const imports = []
  for (let entry = table && offsetOf(table); entry && bytes.readUInt32LE(entry + 12); entry += 20)
    imports.push(stringAt(bytes, offsetOf(bytes.readUInt32LE(entry + 12))))
  return { imports, oldest: null }
}

const ELF = { dynamicSection: 6, needed: 1n }

/** The oldest system is given as a version of glibc. */
function readElf(bytes) {
  const number = (at) => Number(bytes.readBigUInt64LE(at))
  const sections = times(bytes.readUInt16LE(0x3c), (i) => number(0x28) + 64 * i).map((at) => ({
    type: bytes.readUInt32LE(at + 4),
    data: bytes.subarray(number(at + 24), number(at + 24) + number(at + 32)),
    link: bytes.readUInt32LE(at + 40),
  }))
  const dynamic = sections.find(({ type }) => type === ELF.dynamicSection)
  if (!dynamic) return { imports: [], oldest: null }
  const strings = sections[dynamic.link].data
  const imports = times(dynamic.data.length / 16, (i) => 16 * i)
    .filter((at) => dynamic.data.readBigUInt64LE(at) === ELF.needed)
    .map((at) => stringAt(strings, Number(dynamic.data.readBigUInt64LE(at + 8))))
  const versions = strings.toString('latin1').match(/(?<=\0GLIBC_)[\d.]+/g) ?? []
  return { imports, oldest: versions.sort(compareVersions).at(-1) ?? null }
}

/** Load commands. The last two give the place of the system's version in theirs. */
const MACH_O = { loadLibrary: 0x0c, oldestAt: { 36: 8, 50: 12 } }

function readMachO(bytes) {
  const found = { imports: [], oldest: null }
  let at = 32
  for (let left = bytes.readUInt32LE(16); left > 0; left--) {
    const command = bytes.readUInt32LE(at)
    if (command === MACH_O.loadLibrary) found.imports.push(stringAt(bytes, at + bytes.readUInt32LE(at + 8)))
    const version = MACH_O.oldestAt[command] && bytes.readUInt32LE(at + MACH_O.oldestAt[command])
    if (version) found.oldest = `${version >> 16}.${(version >> 8) & 0xff}`
    at += bytes.readUInt32LE(at + 4)
  }
  return found
}

/** For 64-bit files. */
export const needsOf = (bytes, os) => ({ win32: readPe, linux: readElf, darwin: readMachO })[os](bytes)
