/** A fragment is part of the route only where an app uses it as one, as in `#/inbox`. */
function currentRoute(): string {
  return location.href.replace(/#(?![/!]).*/s, '');
}

/** Calls back when a single-page app moves to another route. */
export function watchRoute(onChange: () => void): void {
  let route = currentRoute();
  navigation.addEventListener('currententrychange', () => {
    if (route === currentRoute()) return;
    route = currentRoute();
    onChange();
  });
}
