// A browser reads a chosen file only for as long as it is unchanged on disk.

export const CHOOSE_AGAIN = "The file has changed on disk, or cannot be read. Choose it again.";

/** @param {unknown} body Of a request that failed. */
export async function isUnreadableFile(body) {
  try {
    if (body instanceof Blob) await body.slice(0, 1).arrayBuffer();
    return false;
  } catch {
    return true;
  }
}
