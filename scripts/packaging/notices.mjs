import { globSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { root } from '../steps.mjs'

const read = (...path) => readFileSync(join(...path), 'utf8').trim()

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(read(folder, 'package.json'))
  // sharp's builds of libvips list the licences of their parts in the README.
  const files = globSync(
    ['{LICEN[CS]E,licen[cs]e,NOTICE,COPYING}*', ...(/libvips|win32/.test(name) ? ['README.md'] : [])],
    {
      cwd: folder,
    },
  )
  return [`## ${name} - ${version} (${license})`, ...files.map((file) => read(folder, file))].join('\n\n')
}

/** The licences of all that an app's folder holds: what is bundled into its code, and its packages. */
export function noticesFor(app) {
  const bundled = globSync('out/*/licences.md', { cwd: app }).flatMap((path) =>
    read(app, path)
      .split(/^(?=## \S+ - \d)/m)
      .slice(1),
  )
  const packages = globSync('**/node_modules/{*,@*/*}/package.json', { cwd: app }).map((path) =>
    noticeOf(join(app, dirname(path))),
  )
  const notices = [...new Set([...bundled, ...packages].map((notice) => notice.trim()))].sort()
  return `${[read(root, 'resources/packaging/notices.md'), ...notices].join('\n\n')}\n`
}
