// Runs before the popup's own code has loaded, so that a sleeping background starts in the meantime.
chrome.runtime.sendMessage({}).catch(() => undefined);
