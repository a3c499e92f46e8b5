const RELEASE_MS = 60_000;

/** Hands a text to the browser as a download, which needs no permission. */
export function saveFile(name: string, text: string): void {
  // With a text type, browsers would add their own ending to a name such as `story.ax.md`.
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), RELEASE_MS);
}
