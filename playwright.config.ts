import { defineConfig } from '@playwright/test'

export default defineConfig({
  testDir: process.env.TEST_FOLDER ?? 'test/e2e',
  globalSetup: './test/support/screen.ts',
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: 'list',
})
