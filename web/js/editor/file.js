/** The scenario's file, whose text keeps its line endings and its first mark. */

const BYTE_ORDER_MARK = "\ufeff";

/**
 * A plain `text` with the line endings and the mark of `model`.
 * @type {(text: string, model: string) => string}
 */
export const like = (text, model) =>
  (model.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "") +
  (model.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);
