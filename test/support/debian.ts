import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

export const isDebian = () => existsSync('/etc/debian_version') && !existsSync('/etc/lsb-release');
export const canUseApt = () => process.getuid?.() === 0 && isDebian();

export function installPackages(...names) {
  const options = { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  execFileSync('apt-get', ['update', '-qq'], options);
  execFileSync('apt-get', ['install', '-y', '-qq', ...names], options);
}
