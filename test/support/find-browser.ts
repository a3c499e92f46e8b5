import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { detectBrowserPlatform, getInstalledBrowsers, install, resolveBuildId } from '@puppeteer/browsers';
import which from 'which';
import { canUseApt, installPackages } from './debian';

const CACHE = resolve('.cache/browsers');

const BROWSERS = {
  chromium: {
    setting: 'CHROME_PATH',
    commands: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'],
    paths: [
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      '/Applications/Chromium.app/Contents/MacOS/Chromium',
      'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    ],
    debianPackage: 'chromium',
    download: 'chrome',
  },
  firefox: {
    setting: 'FIREFOX_PATH',
    commands: ['firefox', 'firefox-esr'],
    paths: ['/Applications/Firefox.app/Contents/MacOS/firefox', 'C:\\Program Files\\Mozilla Firefox\\firefox.exe'],
    debianPackage: 'firefox-esr',
    download: 'firefox',
  },
};

async function installed({ setting, commands, paths, download }) {
  return (
    process.env[setting] ||
    commands.map((command) => which.sync(command, { nothrow: true })).find(Boolean) ||
    paths.find((path) => existsSync(path)) ||
    (await getInstalledBrowsers({ cacheDir: CACHE })).find(({ browser }) => browser === download)?.executablePath
  );
}

/** The browser's executable. One that is missing is installed: from Debian as root there, else from its maker. */
export async function findBrowser(name) {
  const browser = BROWSERS[name];
  const found = await installed(browser);
  if (found) return found;
  console.log(`No ${name} found, so it is being installed. Set ${browser.setting} to use your own.`);
  if (canUseApt()) {
    installPackages(browser.debianPackage, 'fonts-liberation');
  } else {
    const buildId = await resolveBuildId(browser.download, detectBrowserPlatform(), 'stable');
    await install({ browser: browser.download, buildId, cacheDir: CACHE });
  }
  return installed(browser);
}
