import tailwindcss from '@tailwindcss/vite';
import { defineConfig } from 'wxt';
import { collectLicences } from './lib/bundling/licences';
import { buildWorkers } from './lib/bundling/workers';

const licences = collectLicences();

export default defineConfig({
  modules: ['@wxt-dev/module-react'],
  manifestVersion: 3,
  imports: false,
  manifest: ({ browser }) => ({
    name: 'AMES Inspector',
    permissions: ['activeTab', 'scripting', 'storage'],
    optional_host_permissions: ['*://*/*'],
    // Firefox's default would upgrade requests to https, so that a site on plain http could not be read.
    content_security_policy: { extension_pages: "script-src 'self'; object-src 'none'; frame-src 'none'" },
    // Every key is in use by some page, editor or input method, so the user chooses.
    commands: {
      _execute_action: {},
      'toggle-overlay': { description: 'Show or hide the zones on the page' },
    },
    ...(browser === 'firefox'
      ? {
          browser_specific_settings: {
            gecko: {
              id: '{7b1f0c52-6a3e-4d0b-9a57-2f4c8e1d93a6}',
              strict_min_version: '153.0',
              data_collection_permissions: { required: ['none'] },
            },
          },
        }
      : {
          minimum_chrome_version: '128',
          // Private windows get a background of their own, with their own cookies. Firefox has no such mode.
          incognito: 'split',
        }),
  }),
  zip: { excludeSources: ['docs/images/**', 'dist/**'] },
  hooks: {
    'build:publicAssets': async (_, files) => {
      files.push(...(await buildWorkers({ plugins: [licences.plugin()] })));
      files.push({ relativeDest: 'licences.txt', contents: licences.notices() });
    },
  },
  vite: () => ({
    plugins: [tailwindcss(), licences.plugin()],
  }),
});
