import { copyFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import debian from 'electron-installer-debian'
import { root } from '../steps.mjs'
import { FILE_TYPES, TARGETS } from './targets.mjs'

/** electron-builder's own deb target downloads its tools. This needs only dpkg-deb. */
export async function makeDeb(unpacked, output, electronVersion) {
  // The packer looks for both, and electron-builder has removed Electron's.
  writeFileSync(join(unpacked, 'version'), electronVersion)
  copyFileSync(join(root, 'LICENSE'), join(unpacked, 'LICENSE'))
  await debian({
    src: unpacked,
    dest: output,
    arch: 'amd64',
    rename: (folder) => join(folder, 'Pincite-<%= version %>-linux-<%= arch %>.deb'),
    bin: 'resources/bin/pincite',
    section: 'text',
    productDescription:
      'Reads contracts, filings and papers, and answers from them with models on this machine. Each citation opens the lines behind it in the original.',
    depends: [`libc6 (>= ${TARGETS.find(({ os }) => os === 'linux').oldest})`, 'libasound2t64 | libasound2'],
    recommends: ['fonts-noto-cjk'],
    icon: { scalable: join(root, 'resources', 'icon.svg'), '512x512': join(root, 'resources', 'icon.png') },
    desktopTemplate: join(root, 'resources', 'packaging', 'pincite.desktop.ejs'),
    mimeType: Object.values(FILE_TYPES),
  })
}
