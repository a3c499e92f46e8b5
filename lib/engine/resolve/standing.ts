// Apart from alone.ts, so that the public types do not reach the parsers'.

/** How a `.ax.md` stands to the page that it names. With `no-source` it names none on its own host. */
export type Standing = 'linked' | 'page-gone' | 'page-silent' | 'not-linked' | 'page-unread' | 'no-source';
