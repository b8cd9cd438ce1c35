import { buildCore, buildWindow, install } from './steps.mjs'

install()
buildCore()
buildWindow()
