// What a click needs once it has its answer: the content, the rules and the other signals.
export { inspectAddress, ofPage } from '../../engine/report/address';
export { buildReport } from '../../engine/report/build';
export { readSurroundings } from '../../engine/report/surroundings';
export { readDeployment, withContent } from '../../engine/resolve/compared';
