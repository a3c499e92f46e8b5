// Stands in for domutils, which css-select imports for a kind of tree that we never give it.
export {};
