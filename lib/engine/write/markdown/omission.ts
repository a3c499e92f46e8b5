/** Content that flat markers would have put under a wider tuple than its own. */
export interface Omission {
  /** The zone that holds it, or -1 for the page. */
  zone: number;
  /** The zone whose marker it would have followed. */
  under: number;
}
